"""How plain dice, a shuffle and a pick read."""

from textwrap import shorten

from bot.log.entries import Entry
from bot.log.events import Drew, Tossed
from bot.messages import Reply
from bot.views.formatting import number
from bot.views.markup import face, quote
from engine.text import spaced

_IN_A_LINE = 3  # items, in a list of entries
_LONGEST = 30  # characters of each there


def dice_thrown(event: Tossed) -> Reply:
    dice, headline = event.dice, f"rolls {event.line} · **{number(event.total)}**"
    if dice.sides == 6:
        faces = " ".join(map(face, event.faces))
    else:
        faces = ", ".join(map(str, event.faces)) if dice.count > 1 or dice.plus else ""
    added = f"({number(dice.plus, sign='+')})" if dice.plus else ""
    return Reply(headline, [spaced(faces, added)] if faces else [], data={"total": event.total})


def items_drawn(entry: Entry, event: Drew) -> Reply:
    items, drawn = entry.sealed.items, _drawn(entry, event)
    data = {"drawn": drawn if items else []}
    erased = [] if items else ["The items have been erased."]
    if event.draw.only_one:
        among = [f"Out of {', '.join(map(quote, items))}."] if items else erased
        return Reply(f"picks {quote(drawn[0])}", among, data=data)
    places = [f"**{place}.** {quote(item)}" for place, item in enumerate(drawn, 1)]
    return Reply(f"shuffles {len(drawn)}", [*places, *erased], data=data)


def draw_in_brief(entry: Entry, event: Drew) -> str:
    drawn = _drawn(entry, event)
    first = [quote(shorten(item, _LONGEST, placeholder="…")) for item in drawn[:_IN_A_LINE]]
    if event.draw.only_one:
        return f"picks 1 of {event.draw.items}: {first[0]}"
    return f"shuffles {len(drawn)}: {', '.join(first)}{'…' * (len(drawn) > _IN_A_LINE)}"


def _drawn(entry: Entry, event: Drew) -> list[str]:
    """In the order drawn. Once the items have been erased, only their places are known."""
    items = entry.sealed.items
    return [items[place - 1] if items else f"item {place}" for place in event.faces]
