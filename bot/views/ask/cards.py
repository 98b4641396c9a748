"""How the chances of cards read, for a game that the bot does not keep."""

from dataclasses import replace

from bot.messages import Reply
from bot.views.ask.chances import chance, lead
from bot.views.ask.glances import at_a_glance
from bot.views.formatting import about, counted, dotted, table
from engine.grammar.cards import NthSet
from engine.grammar.glances import FOR_A_SET, FOR_SETS
from engine.odds.cards import Hand, HandOdds, hand_odds
from engine.rules.cards import FIXED_ALIKE, FULL_HAND, Symbol, fixed_worth, rising_worth
from engine.text import listed

_SETS_SHOWN = 4  # after the one asked about
_WORTHS_SHOWN = 6  # rows; the hands with more are large, and get the average alone


def of_cards(asked: Hand | NthSet) -> Reply:
    return _of_hand(hand_odds(asked)) if isinstance(asked, Hand) else _of_set(asked.number)


def cards_at_a_glance(hand: Hand) -> str:
    phrase = FOR_A_SET if hand.most_sets == 1 else FOR_SETS.format(hand.most_sets)
    return at_a_glance(hand_odds(hand).chance, True, phrase)


def _of_hand(odds: HandOdds) -> Reply:
    hand = odds.hand
    body = [*_other_sets(odds), _what_follows(hand), *(_worth(odds) if hand.fixed else [])]
    return Reply(
        lead(chance(odds.chance, exact=True), _goal(hand), balanced=False),
        body,
        dotted("14 of each symbol", "2 wilds" if hand.wilds else "no wilds", _assumed(hand)),
        data={
            "line": str(hand),
            "chance": odds.chance,
            "sets": hand.most_sets,
            "at_least": odds.at_least,
            **({"worths": odds.worths} if hand.fixed else {}),
        },
    )


def _of_set(number: int) -> Reply:
    """What the set with this number is worth, counted over all players."""
    worth, *later = (rising_worth(number - 1 + more) for more in range(_SETS_SHOWN + 1))
    alike = [f"{symbol} {worth}" for symbol, worth in FIXED_ALIKE.items()]
    mixed = fixed_worth(list(FIXED_ALIKE))
    last = [f"The one before was worth {rising_worth(number - 2):,}."] if number > 1 else []
    return Reply(
        f"Set {number:,} is worth **{counted(worth, 'army')}**",
        [f"The next are worth {listed([f'{each:,}' for each in later])}.", *last],
        f"With fixed sets: {', '.join(alike)}, one of each {mixed}",
        data={"line": f"set {number}", "worth": worth, "next": later},
    )


def _some_sets(count: int) -> str:
    return "a set" if count == 1 else f"{count} sets"


def _goal(hand: Hand) -> str:
    sets = _some_sets(hand.most_sets)
    if not hand.known:
        return f"that {counted(hand.hidden, 'card')} hold{'s' * (hand.hidden == 1)} {sets}"
    more = f" and {counted(hand.hidden, 'more card')}" if hand.hidden else ""
    return f"for {sets} from {_named(hand.known)}{more}"


def _named(symbols: tuple[Symbol, ...]) -> str:
    return ", ".join(f"{symbols.count(one)} {one}" for one in dict.fromkeys(symbols))


def _other_sets(odds: HandOdds) -> list[str]:
    hand = odds.hand
    if odds.chance == 1:
        return []
    if hand.most_sets > 1:  # however the cards fall, only the last set is in doubt
        sure = hand.most_sets - 1
        return [f"{_some_sets(sure).capitalize()} {'is' if sure == 1 else 'are'} certain."]
    later = hand_odds(replace(hand, hidden=hand.hidden + 1))
    return [f"With one card more: **{chance(later.chance, exact=True)}**."]


def _what_follows(hand: Hand) -> str:
    if hand.size < FULL_HAND:
        return f"Nobody has to trade before they hold {FULL_HAND}."
    if hand.size == FULL_HAND:
        return f"Whoever starts a turn with {FULL_HAND} must trade."
    return (
        f"Whoever comes to {hand.size} by putting a player out must trade at once, "
        f"down to {FULL_HAND - 1} or fewer."
    )


def _worth(odds: HandOdds) -> list[str]:
    worths = odds.worths
    if len(worths) == 1:
        return [f"With fixed sets it is worth **{counted(min(worths), 'army')}**."]
    mean = sum(worth * share for worth, share in worths.items())
    lines = [f"With fixed sets it is worth **{about(mean)} armies** on average."]
    if len(worths) <= _WORTHS_SHOWN:
        rows = ((str(worth), chance(share, exact=True)) for worth, share in worths.items())
        return [*lines, table(("armies", "chance"), *rows)]
    likeliest = max(worths, key=lambda worth: worths[worth])
    return [*lines, f"The likeliest is {likeliest}, at {chance(worths[likeliest], exact=True)}."]


def _assumed(hand: Hand) -> str:
    return "any unseen card is as likely as any other" if hand.hidden else ""
