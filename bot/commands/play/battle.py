"""`/battle`: an opening entry, then steps that each follow the one before."""

from dataclasses import replace

from bot.log.entries import Entry, Game, Kind
from bot.log.store import Store
from bot.messages import Refusal, Reply, Request, Show, Tone
from bot.pipeline.context import entry_numbered, roll_number, rules_of
from bot.pipeline.recording import attack_entry, only_press, record, replay
from bot.pipeline.work import effort_of
from bot.views.formatting import matchup
from bot.views.markup import who
from bot.views.rolls import STEPS, report, step_buttons
from engine import Attack, RiskError, Rules, parse_attack
from engine.rules import CLASSIC


def parse_battle(line: str, rules: Rules = CLASSIC) -> Attack:
    attack = parse_attack(line, rules)
    if len(attack.path) > 1:
        raise RiskError("A battle is for one territory. `/attack` rolls a whole path.")
    return attack


async def battle(request: Request, store: Store) -> Reply:
    word, _, step = request.line.strip().lower().partition(" ")
    if word in STEPS:
        number, _, time = step.partition(" at ")
        before = await entry_numbered(request, store, roll_number(number))
        if time and time != str(before.time):
            raise Refusal("That battle has been erased.")
        return await _step(request, store, STEPS[word], before)

    def entry_in(game: Game | None) -> Entry:
        return attack_entry(request, Kind.BATTLE, parse_battle(request.line, rules_of(game)))

    return report(await record(request, store, effort_of(parse_battle(request.line)), entry_in))


async def _step(request: Request, store: Store, kind: Kind, before: Entry) -> Reply:
    number = before.number
    if before.kind is not Kind.BATTLE and before.battle is None:
        raise Refusal(f"#{number} is not a round-by-round battle.")
    if before.player.key != request.player.key:
        raise Refusal(f"Only the attacker can do that, and this battle is {who(before.player)}'s.")

    def entry_in(game: Game | None) -> Entry:
        line = str(before.standing)
        if before.game != (game.id if game else None):
            since = "its game has ended" if before.game else "a game has started"
            raise Refusal(
                f"Since that battle began, {since}. Go on with `/battle {before.standing.line()}`."
            )
        step = Entry(request.place, request.player, kind, line, before.defender)
        return replace(step, battle=before.root, follows=before.number)

    with only_press(request.place, number):
        if stored := await store.answer_to(request.place, request.interaction):
            await request.acknowledge()
            return report(await replay(store, stored))
        latest = await store.latest_step(request.place, number) or before
        if latest.voided_by:
            raise Refusal(f"That battle was struck out by #{latest.voided_by}.")
        if not latest.battle_goes_on:
            raise Refusal(f"That battle is over. `/log {latest.number}` shows how it ended.")
        if latest.number != number:
            return _moved_on(latest)
        entry_in(await store.running_game(request.place))  # refuse while that is still private
        return report(await record(request, store, effort_of(before.attack), entry_in))


def _moved_on(latest: Entry) -> Reply:
    """With live buttons, in case the message that had them never arrived."""
    return Reply(
        f"That round has been rolled. The battle stands at {matchup(latest.standing)}: "
        f"see `/log {latest.number}`.",
        tone=Tone.REFUSED,
        buttons=[button._replace(show=Show.PUBLIC) for button in step_buttons(latest)],
    )
