"""`/odds`: of a battle, a campaign or a plan, or else of dice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.commands.ask import _searches as searches
from bot.commands.ask._balanced import switch, worth_comparing
from bot.commands.ask._usual_dice import ALWAYS, with_usual_dice
from bot.commands.board import odds_on_board, without_board
from bot.messages import Button, Reply, Show
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.labels import territory_named
from bot.pipeline.pace import has_few_dice, is_everyday
from bot.views.ask.cards import of_cards
from bot.views.ask.glances import at_a_glance
from bot.views.ask.keeping import of_keeping
from bot.views.ask.odds import Beside, as_armies, of_attack, retreat_gains
from bot.views.ask.plans import is_exact, of_plan, riskiest
from bot.views.ask.remarks import remarked
from bot.views.ask.rounds import as_dice, many_rounds, one_round
from bot.views.ask.totals import odds_from_totals
from bot.views.lines import attack_line, dice_line
from engine import Attack, Odds, RiskError, Rules, attack_odds
from engine.grammar.cards import NthSet, mentions_cards, parse_cards
from engine.grammar.glances import TO_STAY_YOURS, TO_WIN
from engine.grammar.plans.notation import parse_plan
from engine.grammar.questions import AskedKeeping, AskedTotals, OddsQuestion, Readings, parse_odds
from engine.grammar.remarks import Remark, odds_remarks
from engine.odds.cards import Hand
from engine.odds.keeping import keeping_odds
from engine.odds.totals import MAX_BALANCED_TOTAL, odds_range
from engine.plans import Plan, plan_odds
from engine.text import spaced

_EVERYDAY_ROUNDS = 2_000
_MOST_COMPARED_TOTAL = 60  # defenders. Past that, Balanced Blitz is left to its button


class Question(NamedTuple):
    about: OddsQuestion | Hand | NthSet
    remarks: Sequence[Remark] = ()


async def read(line: str, context: Context) -> Question:
    if mentions_cards(line):
        with suppress(RiskError):  # or else the cards are a loose word in a line of armies
            return Question(parse_cards(line))
    rules = await context.rules()
    asked = parse_odds(line, rules, territory_named)
    if isinstance(asked, Readings):
        return Question(asked, odds_remarks(line, rules, territory_named))
    if isinstance(asked, Plan) and asked.campaign:
        return Question(Readings(asked.campaign, None))
    return Question(asked)


async def run(question: Question, context: Context) -> Reply:
    asked = question.about
    if isinstance(asked, Hand | NthSet):
        return replace(of_cards(asked), buttons=context.share(context.request.line))
    if isinstance(asked, AskedTotals):
        job, everyday = partial(_of_totals, asked, context), False
    elif isinstance(asked, AskedKeeping):
        job, everyday = (
            partial(_of_keeping, asked, context),
            is_everyday(asked.counter, asked.armies),
        )
    elif isinstance(asked, Plan):
        job, everyday = partial(_of_plan, asked, context), is_everyday(asked)
    elif asked.dice_first:
        assert asked.round
        everyday = has_few_dice(asked.round) and (asked.rounds or 0) < _EVERYDAY_ROUNDS
        job = partial(_of_dice, asked, context)
    else:
        assert asked.attack
        job, everyday = partial(_of_armies, asked, context), is_everyday(asked.attack)
    reply = await context.work.compute(job, everyday)
    return remarked(reply, question.remarks, context.request)


def _of_armies(asked: Readings, context: Context) -> Reply:
    attack = asked.attack
    assert attack
    odds, other_dice = attack_odds(attack), replace(attack, balanced=not attack.balanced)
    beside = Beside(
        balanced=attack_odds(other_dice) if worth_comparing(attack, context) else None,
        retreating=_retreating(odds),
        certain_with=searches.to_win(attack.defence, [1]).counts[1] if attack.balanced else None,
    )
    reply = of_attack(odds, beside)
    if asked.round:
        other = [as_dice(asked.round)] if asked.show_other else []
        data = {**reply.data, **one_round(asked.round).data}
        reply = replace(reply, body=[*reply.body, *other], data=data)

    buttons = _roll("Attack", attack)
    parse = partial(parse_odds, rules=attack.rules)
    buttons += switch(context, other_dice.line(), attack.balanced, parse)
    if beside.retreating:
        label, line = f"Retreat at {attack.keep:,}", beside.retreating.attack.line()
        buttons.append(Button(label, "odds", line, Show.REPLACE))
    return replace(reply, buttons=context.share(attack.line(), *buttons))


def _retreating(odds: Odds) -> Odds | None:
    """Those who say `keep` often mean `retreat`. Its odds, if they are better enough to tell."""
    attack = odds.attack
    if attack.keep <= 1 or len(attack.path) > 1:
        return None
    other = attack_odds(replace(attack, keep=1, stop=replace(attack.stop, retreat=attack.keep)))
    return other if retreat_gains(odds, other) else None


def _of_dice(asked: Readings, context: Context) -> Reply:
    round_, attack = asked.round, asked.attack
    assert round_
    if asked.rounds:
        line = f"{round_} rounds {asked.rounds}"
        return replace(many_rounds(round_, asked.rounds), buttons=context.share(line))
    reply, line = one_round(round_), dice_line(round_)
    buttons = [Button("Roll", "roll", str(round_), Show.PUBLIC, "primary")]
    if attack:
        odds = attack_odds(attack)
        data = {**of_attack(odds, Beside(None, None, None)).data, **reply.data}
        reply = replace(reply, body=[*reply.body, as_armies(odds)], data=data)
        buttons.append(Button("As armies", "odds", attack.line(), Show.REPLACE))
        if not round_.gear:  # `3v2` has both readings, in this order
            line = f"{round_} {attack.rules}"
    return replace(reply, buttons=context.share(line, *buttons))


def _of_plan(plan: Plan, context: Context) -> Reply:
    odds, other_dice = plan_odds(plan), replace(plan, balanced=not plan.balanced)
    reply = of_plan(odds, plan_odds(other_dice) if worth_comparing(plan, context) else None)
    first = riskiest(odds).first_attack
    buttons = _roll(f"Attack {first.armies:,} v {first.defenders:,}", first) if odds.win else []
    buttons += switch(context, other_dice.line(), plan.balanced, parse_plan)
    return replace(reply, buttons=context.share(plan.line(), *buttons))


def _of_totals(asked: AskedTotals, context: Context) -> Reply:
    totals, armies, defence = asked.totals, asked.armies, asked.totals.defence
    balanced, buttons = None, []
    if totals.defenders <= MAX_BALANCED_TOTAL:
        other = replace(totals, defence=replace(defence, balanced=not defence.balanced))
        parse = partial(parse_odds, rules=defence.rules)
        buttons = switch(context, other.line(armies), defence.balanced, parse)
        if (
            worth_comparing(defence.against(armies), context)
            and totals.defenders <= _MOST_COMPARED_TOTAL
        ):
            balanced = odds_range(other, armies)
    reply = odds_from_totals(totals, armies, odds_range(totals, armies), balanced)
    return replace(reply, buttons=context.share(totals.line(armies), *buttons))


def _of_keeping(asked: AskedKeeping, context: Context) -> Reply:
    counter, armies, defence = asked.counter, asked.armies, asked.counter.defence
    attack = defence.against(armies)
    other = replace(counter, defence=replace(defence, balanced=not defence.balanced))
    compared = (
        worth_comparing(attack, context) and not counter.gear and is_everyday(counter, armies)
    )
    reply = of_keeping(
        keeping_odds(counter, armies), keeping_odds(other, armies) if compared else None
    )
    buttons = _roll("Attack", attack)
    parse = partial(parse_odds, rules=defence.rules)
    buttons += switch(context, other.line(armies), defence.balanced, parse)
    return replace(reply, buttons=context.share(counter.line(armies), *buttons))


def _roll(label: str, attack: Attack) -> list[Button]:
    """The bot throws only fair dice, so a Balanced Blitz answer has nothing to roll."""
    if attack.balanced:
        return []
    return [Button(label, "attack", attack.line(), Show.PUBLIC, "primary")]


def spell(question: Question, rules: Rules) -> str:
    asked = question.about
    if isinstance(asked, Hand | NthSet):
        return ""
    if isinstance(asked, AskedKeeping):
        return asked.counter.line(asked.armies, rules)
    if isinstance(asked, AskedTotals):
        return asked.totals.line(asked.armies, rules)
    if isinstance(asked, Plan):
        return asked.line(rules)
    if question.remarks or (asked.attack and asked.round):  # tidying would lose a reading
        return ""
    if asked.attack:
        return attack_line(asked.attack, rules)
    assert asked.round
    return spaced(str(asked.round), f"rounds {asked.rounds}") if asked.rounds else ""


def glance(question: Question) -> str:
    asked = question.about
    if isinstance(asked, AskedKeeping) and is_everyday(asked.counter, asked.armies):
        win = keeping_odds(asked.counter, asked.armies).win
        return at_a_glance(win, asked.counter.defence.balanced, TO_STAY_YOURS)
    if isinstance(asked, Plan) and is_everyday(asked):
        return at_a_glance(plan_odds(asked).win, is_exact(asked), TO_WIN)
    attack = asked.attack if isinstance(asked, Readings) and not asked.dice_first else None
    if attack and is_everyday(attack):
        odds = attack_odds(attack)
        return at_a_glance(odds.win, odds.certain or odds.hopeless, TO_WIN)
    return ""


WITH_NUMBERS = with_usual_dice(Action(read, run, spell, glance=glance))

COMMAND = Command(
    "odds",
    Group.ASK,
    "exact chance",
    "The exact chance of a battle, a path, a plan or one round of dice.",
    {
        "20 15": "the chance to win, and what is left",
        "20 15 balanced": "with Global Domination's Balanced Blitz",
        "always balanced": "makes those your dice; `always fair` undoes it",
        "30 v 12 hold 20": "take it, and keep it against 20",
        "30 v 12 move 10 hold 8": "the same, if only 10 move in",
        "20 5,3,1,4": "the chance at each territory",
        "30 v five 1s, 6": "repeats, also as `1x5`",
        "38 v 21 on 9 territories": "can I kill him? Add `capital` if he has one",
        "12+8 v 15": "two stacks, and which goes first",
        "25+14 v 8,3,2": "two stacks, and on from there",
        "25 4,3,(2,5),(1,1)": "branches, and how many to move in",
        "20 5,3,2 end 6": "and stand there with 6 or more",
        "20 4,3,2; 9 5,1": "separate fronts",
        "3v2": "one round of dice",
        "3v2 rounds 10": "the losses over ten rounds",
        "siam indonesia": "on a board, names do for numbers",
        "australia": "on a board, the best way to a continent, a `@player` or a list",
    },
    without_board(WITH_NUMBERS),
    {"always": ALWAYS},
    recent="armies",
    on_board=odds_on_board(WITH_NUMBERS),
)
