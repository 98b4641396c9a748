"""The menus and buttons of a turn. They offer only legal moves, and tell nothing of a hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.log.boards import Board
from bot.log.pins import for_this_move
from bot.messages import Button, Menu, Option, Reply, Show
from bot.views.board.chances import OpenAttack, ranked
from bot.views.board.lines import move_button, typed_as
from bot.views.board.maps import map_picture
from bot.views.board.words import listed, plain_name
from bot.views.formatting import dotted, percent
from bot.views.map import look
from engine.board import (
    CARDS_IN_A_SET,
    Done,
    MoveIn,
    Phase,
    Position,
    Undo,
    attacks,
    placements,
)
from engine.text import spaced

MENU = 25  # options
_MORE, _GIVE = "(more)", "Give your partner some on…"
_HINTS = 3  # moves of a kind that the terminal suggests
_FOLLOW_ON = 2  # attacks that an attack's message offers
_HOPELESS, _WORTH_A_BUTTON, _NEAR_CERTAIN = 0.1, 0.5, 0.995  # chances of an attack


class Controls(NamedTuple):
    menus: Sequence[Menu] = ()
    buttons: Sequence[Button] = ()

    def on(self, reply: Reply) -> Reply:
        return replace(reply, menus=self.menus, buttons=[*self.buttons, *reply.buttons])


def controls(board: Board) -> Controls:
    """All that the player whose turn it is can do: at most four menus and four buttons."""
    if not board.in_play:
        return Controls()
    position, seat = board.position, board.position.turn.seat
    if position.turn.phase is Phase.PLACE:
        menus, buttons = _placing(board)
    else:
        menus, buttons = _attacking(board)
    extras = []
    if position.previous:
        extras.append(move_button(board, Undo(seat), "Undo", show=Show.REPLACE))
    if position.options.advice:
        extras.append(Button("Plan", "plan", "", Show.PRIVATE))
    return Controls(menus, [*buttons, *board.venue.shortcuts(*extras)])


def with_controls(reply: Reply, board: Board, offered: Controls) -> Reply:
    """The reply with these controls. Those that are tapped come with the map as it now stands."""
    if board.venue.typed_controls or not board.in_play:
        return offered.on(reply)
    picture = map_picture(board, since=board.position.turn.seat, part=True)
    picture = picture._replace(instead=["`/map` shows the board."], fleeting=True)
    return offered.on(replace(reply, picture=picture))


def follow_on(board: Board, spearhead: str) -> Controls:
    """The controls of an attack's message. Likely attacks from where it ended come first."""
    position, seat, typed = board.position, board.position.turn.seat, board.venue.typed_controls
    if not board.in_play or position.turn.phase is Phase.PLACE:
        return controls(board)
    open_attacks = ranked(position, attacks(position))
    likely = [attack for attack in open_attacks if attack.chance >= _WORTH_A_BUTTON]
    likely.sort(key=lambda attack: attack.move.source != spearhead)
    buttons = [
        _attack_button(board, attack, named=typed or attack.move.source != spearhead)
        for attack in likely[:_FOLLOW_ON]
    ]
    advance = position.turn.advance
    if advance and advance.least < position.armies[advance.target]:
        fewest = MoveIn(seat, advance.least)
        buttons.append(move_button(board, fewest, f"Move in {advance.least}", show=Show.REPLACE))
    if typed:
        to_the_map = Button("Map", "map", "", Show.PRIVATE)
        return Controls((), [*buttons, to_the_map, move_button(board, Done(seat), "End turn")])
    menus, others = controls(board)
    # One menu of attacks is enough here, which leaves two rows for the buttons.
    return Controls(
        [menu for menu in menus if not menu.prompt.endswith(_MORE)], [*buttons, *others]
    )


def counts(least: int, most: int, room: int = MENU) -> list[int]:
    """Largest first. Of more than there is room for, the smallest and an even spread of others."""
    if most - least < room:
        return list(range(most, least - 1, -1))
    small = room // 3
    steps = room - small
    span = most - least - small
    spread = (most - span * step // (steps - 1) for step in range(steps))
    return [*spread, *range(least + small - 1, least - 1, -1)]


def territory_option(position: Position, name: str) -> Option:
    """One of the player's own or a partner's, with what it faces."""
    labels, armies = position.map.labels, position.armies
    enemies = sorted(facing(position, name), key=lambda enemy: -armies[enemy])
    faces = [f"{look(position.owners[e]).emoji} {labels[e]} {armies[e]:,}" for e in enemies]
    beside = f"beside {', '.join(faces)}" if faces else "behind your lines"
    label = spaced(partners_mark(position, name), f"{name} ({armies[name]:,})")
    return Option(label, name.lower(), beside)


def facing(position: Position, name: str) -> list[str]:
    """The enemies that a territory can attack, or be attacked by."""
    return list(dict.fromkeys([*position.enemies(name), *position.attackers(name)]))


def partners_mark(position: Position, name: str) -> str:
    """The symbol of a territory's owner, unless that is the player whose turn it is."""
    owner = position.owners[name]
    return "" if owner == position.turn.seat else look(owner).emoji


def _placing(board: Board) -> Controls:
    position, due = board.position, board.position.turn.to_place
    moves, cards = placements(position), _card_buttons(board)
    if board.venue.typed_controls:
        hints = [move_button(board, move, f"All on {move.armies[0][0]}") for move in moves[:_HINTS]]
        return Controls((), [*hints, *cards])
    own: list[Option] = []
    partners: list[Option] = []
    for ((name, _),) in (move.armies for move in moves):
        (partners if partners_mark(position, name) else own).append(
            territory_option(position, name)
        )
    prompt = f"Place all {due:,} on…" if due > 1 else "Place 1 on…"
    at_once = Menu(prompt, "place", "", Show.REPLACE, own[:MENU] if partners else own)
    menus = _menus(for_this_move(board, at_once))
    for prompt, options in ("Place some on…", own if due > 1 else []), (_GIVE, partners):
        some = Menu(prompt, "place", "", Show.PRIVATE, options[:MENU])
        menus += _menus(for_this_move(board, some, "choose"))
    return Controls(menus, cards)


def _card_buttons(board: Board) -> list[Button]:
    """Cards and Trade. Trade is there for any three cards, since a set is the player's secret."""
    position = board.position
    held = len(position.hand(position.turn.seat))
    label = "Cards" if held else "Mission" if position.options.missions else ""
    buttons = [Button(label, "cards", "", Show.PRIVATE)] if label else []
    if held >= CARDS_IN_A_SET and position.may_trade:
        trade = for_this_move(board, Button("Trade a set", "cards", "", Show.REPLACE), "trade")
        buttons.insert(0, trade._replace(style="primary") if position.must_trade else trade)
    return buttons


def _attacking(board: Board) -> Controls:
    position, seat = board.position, board.position.turn.seat
    open_attacks = _worth_offering(position)
    done = move_button(board, Done(seat), "End turn", "secondary" if open_attacks else "primary")
    if board.venue.typed_controls:
        return Controls(
            (), [*(_attack_button(board, each) for each in open_attacks[:_HINTS]), done]
        )
    options = [_attack_option(board, attack) for attack in open_attacks]
    menus = _menus(for_this_move(board, Menu("Attack…", "attack", "", Show.PUBLIC, options)))
    if (advance := position.turn.advance) and advance.least < advance.most:
        moved = position.armies[advance.target]
        others = [
            Option(
                f"{count:,}", str(count), f"leaves {advance.most + 1 - count:,} in {advance.source}"
            )
            for count in counts(advance.least, advance.most)
            if count != moved
        ]
        prompt = f"{moved:,} moved into {advance.target}. Make it…"
        menus.append(for_this_move(board, Menu(prompt, "move", "", Show.REPLACE, others)))
    if sources := _fortifying_stacks(position):
        stacks = [territory_option(position, name) for name in sources[:MENU]]
        choose = Menu("Fortify from…", "move", "", Show.PRIVATE, stacks)
        menus.append(for_this_move(board, choose, "choose"))
    return Controls(menus, [done])


def _menus(menu: Menu) -> list[Menu]:
    """None for no options, and a second for those that the first can't hold."""
    first, second = menu.options[:MENU], menu.options[MENU : 2 * MENU]
    more = menu._replace(prompt=f"{menu.prompt} {_MORE}", options=second)
    return [each for each in (menu._replace(options=first), more) if each.options]


def _worth_offering(position: Position) -> list[OpenAttack]:
    """All but hopeless attacks: the likely ones by what is at stake, and then all by chance.

    If one menu can't hold them, every target's best attack comes before any second best.
    """

    def stakes(attack: OpenAttack) -> list[bool]:
        completes, breaks, finishes = _stakes(position, attack.move.targets[0]).values()
        return [finishes, completes, breaks] if attack.chance >= _WORTH_A_BUTTON else [False] * 3

    hopeful = [each for each in ranked(position, attacks(position)) if each.chance >= _HOPELESS]
    hopeful.sort(key=stakes, reverse=True)
    if len(hopeful) > MENU:
        best = {attack.move.targets: attack for attack in reversed(hopeful)}
        hopeful.sort(key=lambda attack: best[attack.move.targets] is not attack)
    return hopeful[: 2 * MENU]


def _fortifying_stacks(position: Position) -> list[str]:
    """Those that can fortify, the largest first. Armies idle behind the lines count double."""
    armies, stacks = position.armies, position.territories(position.turn.seat)
    able = [name for name in stacks if armies[name] > 1 and _has_a_friend(position, name)]
    return sorted(able, key=lambda name: -armies[name] * (1 if facing(position, name) else 2))


def _has_a_friend(position: Position, name: str) -> bool:
    return len(position.enemies(name)) < len(position.map.neighbours[name])


def _attack_button(board: Board, attack: OpenAttack, named: bool = True) -> Button:
    """`named`: the label says where the attack comes from. Without, two fit across a phone."""
    position, (move, chance) = board.position, attack
    labels, armies, target = position.map.labels, position.armies, move.targets[0]
    source = f"{labels[move.source]} {armies[move.source]:,} →" if named else ""
    defence = f"{look(position.owners[target]).emoji} {labels[target]} {armies[target]:,}"
    label = dotted(
        spaced(source, defence), ">99%" if chance > _NEAR_CERTAIN else percent(chance, 0)
    )
    return move_button(board, move, label, "primary" if chance >= _WORTH_A_BUTTON else "secondary")


def _attack_option(board: Board, attack: OpenAttack) -> Option:
    position, (move, chance) = board.position, attack
    labels, armies, target = position.map.labels, position.armies, move.targets[0]
    owner = position.owners[target]
    label = f"{labels[move.source]} {armies[move.source]:,} → {labels[target]} {armies[target]:,}"
    whose = f"{look(owner).emoji} {plain_name(board, owner)}"
    return Option(
        dotted(label, percent(chance, 0)),
        typed_as(move).line,
        dotted(
            whose, listed([words for words, holds in _stakes(position, target).items() if holds])
        ),
    )


def _stakes(position: Position, target: str) -> dict[str, bool]:
    """What taking a territory might do, in words, and whether it would."""
    continent, owner = position.map.continent_of[target], position.owners[target]
    others = {position.owners[name] for name in continent.territories if name != target}
    ours = all(position.friends(position.turn.seat, other) for other in others)
    theirs = all(position.friends(owner, other) for other in others)
    return {
        f"completes {continent.name}": ours,
        f"breaks {continent.name}": owner is not None and theirs and not ours,
        "puts them out": owner is not None and position.territories(owner) == (target,),
    }
