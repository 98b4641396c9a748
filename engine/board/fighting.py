"""An attack on the board: the engine fights it, and the pieces and cards follow."""

from collections import Counter
from dataclasses import replace

from engine.battle import fight
from engine.board.marching import check_own
from engine.board.moves import Invade
from engine.board.outcome import Elimination, Fight, Outcome
from engine.board.position import Advance, Conquest, Losses, Phase, Position, Seat
from engine.board.turns import check_placed, put_out, with_seat
from engine.board.victory import capital_headway
from engine.dice import Dice
from engine.errors import RiskError
from engine.rules import Attack
from engine.rules.cards import FULL_HAND
from engine.rules.ready import ready_attack


def attack_of(position: Position, move: Invade) -> Attack:
    """The attack that the move would fight, were it that seat's turn to attack.

    Its path is cut short at an elimination that would force a trade, or at a conquest that would
    win by elimination or by capitals. This is public, so it takes no account of a mission: that is
    judged after the whole path, and no later conquest can undo one.
    """
    check_own(position, move.seat, move.source)
    whole = position.attack(*move.path)
    rules = whole.rules
    if move.dice is not None:
        if move.dice > rules.attack_dice:
            raise RiskError(f"In this game the attacker throws at most {rules.attack_dice} dice.")
        rules = replace(rules, attack_dice=move.dice)
    path = whole.path[: _reach(position, move)]
    if move.stop and len(move.targets) > 1:
        raise RiskError(f"`{move.stop}` is for one territory, not a path.")
    return ready_attack(Attack(whole.armies, path, rules, move.keep, stop=move.stop))


def invade(position: Position, move: Invade, dice: Dice | None) -> tuple[Position, Outcome]:
    check_placed(position)
    attack = attack_of(position, move)
    if dice is None:
        raise RiskError("An attack needs dice.")
    targets = move.targets[: len(attack.path)]
    defenders = tuple(position.owners[name] for name in targets)
    result = fight(attack, dice, move.rounds)
    fought = Fight(attack, move.rounds, result, move.source, targets, defenders)
    after = _with_pieces_moved(position, fought)
    conquests = after.turn.conquests[len(position.turn.conquests) :]
    after, eliminations = with_eliminations(after, conquests)
    return after, Outcome(fought, conquests, eliminations)


def _reach(position: Position, move: Invade) -> int:
    """How many of the targets can be attacked in one go."""
    if len(move.targets) == 1:
        return 1
    held = Counter(position.owners.values())
    cards = len(position.hand(move.seat))
    rivals = sum(not position.friends(move.seat, seat) for seat in position.playing)
    for reach, name in enumerate(move.targets, 1):
        if name in position.capitals and _wins_capitals(position, move.seat, move.targets[:reach]):
            return reach
        owner = position.owners[name]
        held[owner] -= 1
        if owner is not None and not held[owner]:
            cards += len(position.hand(owner))
            rivals -= 1
            if cards > FULL_HAND or not rivals:
                return reach
    return len(move.targets)


def _wins_capitals(position: Position, seat: int, taken: tuple[str, ...]) -> bool:
    owners = {**position.owners, **dict.fromkeys(taken, seat)}
    return not capital_headway(replace(position, owners=owners), seat).missing


def _with_pieces_moved(position: Position, fought: Fight) -> Position:
    owners, armies, seats = dict(position.owners), dict(position.armies), list(position.seats)
    seat, here = position.turn.seat, fought.source
    conquests, advance = position.turn.conquests, None
    for battle, target in zip(fought.result.battles, fought.targets, strict=False):
        loser = owners[target]
        armies[here] -= battle.fighters - battle.fighters_left
        armies[target] = battle.defenders_left
        taken: tuple[Conquest, ...] = ()
        advance = None
        if not battle.defenders_left:
            taken = (Conquest(here, target, seat, loser),)
            advance = Advance(here, target, battle.last_dice, armies[here] - 1)
            owners[target] = seat
            armies[target] = battle.fighters_left
            armies[here] -= battle.fighters_left
        if loser is not None:
            seats[loser] = _having_lost(
                seats[loser], battle.defenders - battle.defenders_left, taken
            )
        conquests += taken
        here = target
    turn = replace(position.turn, attacked=True, conquests=conquests, advance=advance)
    return replace(
        position, owners=owners, armies=armies, seats=tuple(seats), turn=turn, previous=None
    )


def _having_lost(seat: Seat, armies: int, territories: tuple[Conquest, ...]) -> Seat:
    losses = Losses(seat.losses.armies + armies, seat.losses.territories + territories)
    return replace(seat, losses=losses)


def with_eliminations(
    position: Position, conquests: tuple[Conquest, ...]
) -> tuple[Position, tuple[Elimination, ...]]:
    """Put out whoever has lost their last territory, in the order that they fell."""
    last_losses = {each.loser: place for place, each in enumerate(conquests)}
    losers = sorted(last_losses, key=last_losses.__getitem__)
    beaten = [seat for seat in losers if seat is not None and seat not in position.owners.values()]
    if not beaten:
        return position, ()
    after, victor = position, position.turn.seat
    for seat in beaten:
        richer = replace(after.seats[victor], hand=after.hand(victor) + after.hand(seat))
        after = put_out(replace(after, seats=with_seat(after.seats, victor, richer)), seat, victor)
    if len(after.hand(victor)) > FULL_HAND:
        after = replace(after, turn=replace(after.turn, phase=Phase.PLACE))
    return after, tuple(Elimination(seat, len(position.hand(seat))) for seat in beaten)
