"""The counts in an attack's line on a board, as in `siam 12 > india 3`.

The board knows the armies, so a count only confirms them. Each belongs to the name or the word
beside it, and one that does not agree with the board is never passed over.
"""

from engine.board.position import Position
from engine.errors import Mendable, RiskError
from engine.grammar.board.scanning import Scanned
from engine.grammar.mending import whose_are_left
from engine.grammar.tokens import Token
from engine.grammar.words import IDLE, ONWARD, Role
from engine.text import listed, spaced

_GLUE = {"(", "[", ":", "=", "-", "has"}  # between a name and its own count
_OWNING = (Role.THEIRS, Role.MENTION)
_SENDING = {Role.MINE, Role.MOVE, Role.ATTACKER, Role.BY}


def check_counts(found: Scanned, path: list[str], position: Position) -> None:
    counts, armies = found.having(Role.NUMBER), position.armies
    for word in found.saying("left", "back"):
        raise _left(found, word)
    for count in counts:
        if (after := found.after(count)) and after.word == "max":  # `india 3 max` is a limit
            raise Mendable(
                f"Is {count.word} the most that attack?",
                found.line.replaced(count, after, f"with {count.word}"),
            )
        _check_not_a_multiplier(found, count)
        if (after := found.after(count)) and after.word == "in" and after == found.tokens[-1]:
            raise Mendable(
                f"Do {count.word} move in after a win?",
                found.line.replaced(count, after, f"move {count.word}"),
            )
    shown = [armies[name] for name in path]
    board = listed([f"{count:,} on {name}" for count, name in zip(shown, path, strict=True)])
    cause = f"The board has {board}."
    plain = spaced(" ".join(path).lower(), found.terms_as_typed)
    if found.saying("half"):
        kept = (shown[0] + 1) // 2
        raise Mendable(f"{cause} To attack with half, keep {kept:,}.", f"{plain} keep {kept}")

    if len(counts) >= len(path):
        together = not any(
            token.role is Role.LABEL for token in found.between(counts[0], counts[-1])
        )
        as_named = [armies[label.word] for label in found.labels]
        if [int(count.word) for count in counts] != (shown if together else as_named):
            raise Mendable(f"{cause} To hold some back, add `keep` and how many.", plain)
        return
    for count in counts:
        number, whose = int(count.word), _whose(found, count, path)
        if whose == [path[0]] and number in (shown[0], shown[0] - 1):  # one always stays
            continue
        if len(whose) == 1 and number == armies[whose[0]]:
            continue
        offers = [f"{plain} keep {shown[0] - number}"] if 0 < number < shown[0] else []
        if offers and (path[0] in whose or len(counts) == 1):
            cause += f" To attack with {number:,}, keep {shown[0] - number:,}."
        else:
            offers = []
        if whose == [path[0]] and number > shown[0]:
            cause += f" For other armies, ask `/odds {number} v {', '.join(map(str, shown[1:]))}`."
        if set(whose) - {path[0]}:
            offers.append(plain)
        raise Mendable(cause, *offers)


def _whose(found: Scanned, count: Token, path: list[str]) -> list[str]:
    """Whose armies these are: one territory's, or in doubt the attacker's or another's."""
    line, source = found.line, path[0]
    before, after = found.before(count), found.after(count)
    if before and line.said(before) in _GLUE:
        before = found.before(before)
    lead, onward = found.before(count, IDLE), found.after(count, IDLE)
    if before and before.role is Role.LABEL and not _counts_lead(found):
        of_armies = bool(after and after.word == "armies") or line.said(count).isalpha()
        return [source, before.word] if of_armies and before.word != source else [before.word]
    limited = before is not None and line.said(before).endswith(("only", "just"))
    if limited or (lead and lead.role in _SENDING):
        return [source]
    theirs = bool(lead and lead.role in (*_OWNING, Role.DEFENDER, *ONWARD))
    if onward and onward.role is Role.LABEL:
        # `3 on india` may be the 3 that stand there, or 3 that are to attack it.
        there = (
            onward is after or (after and after.word == "in") or (before and before.word == "the")
        )
        sure = theirs or there or onward.word == source
        return [onward.word] if sure else [source, onward.word]
    if (onward and onward.role is Role.DEFENDER) or (lead and lead.role in _OWNING):
        return [path[1]]
    sent = onward and onward.role in {*ONWARD, Role.ATTACKS, Role.ATTACKER, Role.MINE}
    if sent or (before and line.said(before) == "all"):
        return [source]
    raise found.stray(before or count, count)


def _counts_lead(found: Scanned) -> bool:
    """Does the line put each count before its name, as `12 siam 3 india china` does?"""
    return found.having(Role.NUMBER, Role.LABEL)[0].role is Role.NUMBER


def _check_not_a_multiplier(found: Scanned, count: Token) -> None:
    """`x3` may be three rolls, dice or armies. `x` is `versus` only between two counts."""
    numbers = found.having(Role.NUMBER)
    for sign in filter(None, (found.before(count), found.after(count))):
        if found.line.said(sign) in ("x", "*"):
            either_side = numbers[0].start < sign.start < numbers[-1].start
            glued = sign.end == count.start or count.end == sign.start
            between_counts = {found.before(sign), found.after(sign)} <= set(numbers)
            if not (between_counts or (either_side and not glued and count != found.tokens[-1])):
                raise found.stray(*sorted([sign, count], key=lambda token: token.start))


def _left(found: Scanned, word: Token) -> RiskError:
    """`3 left` does not say whose they are."""
    count = found.before(word, IDLE)
    if count is None or count.role is not Role.NUMBER:
        return found.stray(word)
    first = found.before(count)
    first = first if first and first.word == "with" else count
    return whose_are_left(found.line, first, word, int(count.word))
