"""One front's pieces → its stacks, and its tree of targets."""

from collections import deque
from dataclasses import dataclass, field
from itertools import pairwise

from engine.errors import Mendable, RiskError
from engine.grammar.counts import counts_in
from engine.grammar.plans.pieces import Piece
from engine.grammar.tokens import Token
from engine.grammar.words import Role
from engine.plans.values import MAX_BRANCHES, Stack, Target
from engine.rules import Territory


@dataclass
class _Branch:
    """A path, and the branches from its last territory."""

    path: list[Territory] = field(default_factory=list)
    branches: list["_Branch"] = field(default_factory=list)
    end: int | None = None
    end_mark: Token | None = None

    def targets(self, end: int) -> tuple[Target, ...]:
        """`end` is for every last territory that has none of its own."""
        end = self.end or end
        targets = tuple(target for branch in self.branches for target in branch.targets(end))
        if len(targets) > MAX_BRANCHES:
            raise RiskError(f"A fork has at most {MAX_BRANCHES} branches, not {len(targets)}.")
        for territory in reversed(self.path):
            targets = (Target(territory, targets, 1 if targets else end),)
        return targets


def stacks_of(front: list[Piece]) -> tuple[tuple[Stack, ...], list[Piece]]:
    """The stacks, and the pieces from that of the last stack on."""
    first = next(at for at, piece in enumerate(front) if piece.found.counts)
    last = max([first, *(at for at, piece in enumerate(front) if piece.role is Role.PLUS)])
    for piece in front[: last + 1]:
        if piece.mark and piece.role is Role.END:
            raise _end_too_soon(front, piece.mark)
        if piece.role is Role.OPEN and piece is front[first]:
            raise _stack_in_brackets(front)
        if piece.role is Role.CLOSE:
            raise _plus_out_of_place(front) if last > first else _not_opened(front, piece)
    for before, piece in pairwise(front[: last + 1]):
        if piece.mark and not (before.found.counts and piece.found.counts):
            raise Mendable("`+` goes between two stacks.", piece.line.without([piece.mark]))
    for piece in front[:first]:  # before `12 on`
        _check_terrain(front, piece)
    joined = front[first : last + 1]
    for piece in joined[:-1]:
        if len(piece.found.counts) > 1:
            raise _plus_out_of_place(front)
        _check_terrain(front, piece)
    if last > first and _typed_counts(joined[-1]) != joined[-1].found.counts:
        raise _plus_out_of_place(front)  # `12+8 attacked by 15`
    stacks = (Stack(piece.found.counts[0], piece.found.terrain_after(1)) for piece in joined)
    return tuple(stacks), front[last:]


class TreeReader:
    """Reads the territories of these pieces, by recursive descent."""

    def __init__(self, pieces: list[Piece], attacker: bool, mentions: bool = False) -> None:
        """With `attacker`, the first count is a stack. With `mentions`, territories keep theirs."""
        self._pieces, self._ahead = pieces, deque(pieces)
        self._line, self._attacker, self._mentions = pieces[0].line, attacker, mentions

    def targets(self) -> tuple[Target, ...]:
        targets = self._branch(None).targets(end=1)
        if not targets:
            plus = self._pieces[0].mark  # `12+8+15`
            offers = [self._line.replaced(plus, plus, "v")] if plus else []
            raise Mendable("The defender's count is missing.", *offers)
        return targets

    def _branch(self, opened: Piece | None) -> _Branch:
        """Up to the bracket that closes `opened`, or else to the end of the front."""
        branch = _Branch()
        self._extend(branch, self._ahead.popleft(), opened)
        while self._ahead:
            piece = self._ahead[0]
            if piece.role is Role.CLOSE:
                if opened:
                    return branch
                raise _not_opened(self._pieces, piece)
            if piece.role is Role.OPEN:
                self._check_not_ended(branch)
                branch.branches.append(self._branch(piece))
            elif piece.mark and piece.role is Role.END:
                self._set_end(branch, piece.mark)
            elif piece.role is Role.PLUS:
                raise RiskError("This command works out the attacker's stack, so it takes no `+`.")
            self._extend(branch, self._ahead.popleft(), opened)
        if opened:
            offers = (one.rewritten(f"{one.text})") for one in (opened, self._pieces[-1]))
            raise Mendable("A bracket is opened and never closed.", *offers)
        return branch

    def _extend(self, branch: _Branch, piece: Piece, opened: Piece | None) -> None:
        found, is_first = piece.found, piece is self._pieces[0]
        if opened and found.keep is not None:
            raise Mendable(
                "`keep` is for the stack. `end` says how many must stand at a branch's end.",
                piece.rewritten(found.without("keep", ending=f"end {found.keep}")),
                piece.with_keep_last(),
            )
        _check_terrain(self._pieces, piece, may_lead=is_first)
        skip = int(is_first and self._attacker)
        for place, count in enumerate(found.counts[skip:], skip + 1):
            self._check_not_ended(branch)
            if branch.branches:
                raise _after_a_fork(self._pieces, piece)
            mention = found.defenders.get(place, found.defender or "") if self._mentions else ""
            branch.path.append(Territory(count, found.terrain_after(place), mention))

    def _set_end(self, branch: _Branch, mark: Token) -> None:
        end, *others = counts_in(self._line, mark)
        if others or end < 1:
            raise RiskError("`end` needs one number, 1 or more, as in `end 6`.")
        if branch.end_mark and branch.end != end:
            offers = (self._line.without([one]) for one in (branch.end_mark, mark))
            raise Mendable("The line gives `end` twice, in different ways.", *offers)
        branch.end, branch.end_mark = end, mark

    def _check_not_ended(self, branch: _Branch) -> None:
        if branch.end_mark:
            raise _end_too_soon(self._pieces, branch.end_mark)


def _typed_counts(piece: Piece) -> list[int]:
    return [int(token.word) for token in piece.found.tokens if token.role is Role.NUMBER]


def _check_terrain(front: list[Piece], piece: Piece, may_lead: bool = False) -> None:
    """Each word needs a count in its own piece. Only a goal's gear may lead, with none."""
    for place, word in piece.found.terrain:
        if place > len(piece.found.counts) or not (place or may_lead):
            later = (token for token in piece.line.tokens if token.start >= piece.span.start)
            token = next(token for token in later if token.word == word)
            homes = [one.span for one in front if one.found.counts and one is not piece]
            raise Mendable(
                f"`{word}` goes right after the defender's count that it applies to.",
                *(piece.line.moved(token, home).replace(" )", ")") for home in reversed(homes)),
            )


def _stack_in_brackets(front: list[Piece]) -> Mendable:
    line = front[0].line
    opened, closed, *_ = (one.mark for one in front if one.mark and one.role is not Role.PLUS)
    return Mendable(
        "Brackets go round branches, and `;` parts separate fronts.",
        line.written(f"{line.body[: closed.end]}; {line.body[closed.end :].lstrip(' ,')}"),
        line.without([opened, closed]),
    )


def _end_too_soon(front: list[Piece], mark: Token) -> Mendable:
    cause = "`end` goes after the last territory of its path."
    return Mendable(cause, front[0].line.moved(mark, front[-1].span))


def _plus_out_of_place(front: list[Piece]) -> Mendable:
    first, line = front[0], front[0].line
    plus = next(piece.mark for piece in front if piece.mark and piece.role is Role.PLUS)
    offers = [line.replaced(plus, plus, ",")]
    numbers = [token for token in first.found.tokens if token.role is Role.NUMBER]
    if len(numbers) == 2:  # `15 attacked by 12+8`
        parting = [t for t in first.found.tokens if t.role in (Role.VERSUS, Role.BY)]
        defender = first.found.line.body[: (parting or numbers[1:])[0].start]
        stacks = line.body[first.span.start + numbers[1].start : front[-1].span.end]
        swapped = line.replaced(first.span, front[-1].span, f"{stacks} v {defender}")
        offers.insert(0 if parting and parting[0].role is Role.BY else 1, swapped)
    return Mendable("`+` joins the attacker's stacks, which come first: `12+8 v 15`.", *offers)


def _after_a_fork(front: list[Piece], piece: Piece) -> Mendable:
    line, start = piece.line, front[0].span.start
    before, after = line.body[: piece.span.start], line.body[piece.span.end :]
    if piece.found.tokens[0].role in (Role.MINE, Role.BY):  # `4,(2),(1) with 25`
        first = f"{before[:start]} {piece.text} v {before[start:]}{after}"
        return Mendable("The attacker's count comes first.", line.written(first))
    return Mendable(
        "A territory follows a closing bracket. Is it a branch of its own, or part of the last?",
        piece.rewritten(f"({piece.text})"),
        line.written(f"{before.rstrip(' ,')[:-1]},{piece.text}){after}"),
    )


def _not_opened(front: list[Piece], piece: Piece) -> Mendable:
    more_to_come = any(later.found.counts for later in front[front.index(piece) :])
    offers = [piece.line.without([piece.mark])] if piece.mark and not more_to_come else []
    return Mendable("A bracket is closed that was never opened.", *offers)
