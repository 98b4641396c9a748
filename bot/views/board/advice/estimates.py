"""What a plan does for a player's game. These chances are estimates, and read as such."""

from bot.views.board.words import listed
from engine.players import TurnPlan
from engine.players.stakes import IN_DANGER

_WORDS = {0.85: "very likely", 0.6: "likely", 0.4: "a toss-up", 0.1: "possible", 0: "unlikely"}


def roughly(chance: float, bold: bool = False) -> str:
    """`about 31%`, or at either end `under 1%` and `over 99%`."""
    word = "under" if chance < 0.01 else "over" if chance > 0.99 else "about"
    figure = f"{min(max(chance, 0.01), 0.99):.0%}"
    return f"{word} **{figure}**" if bold else f"{word} {figure}"


def in_words(chance: float) -> str:
    """For keeping a continent and being put out, whose estimates are too rough for a figure."""
    return next(words for least, words in _WORDS.items() if chance >= least)


def judgement(plan: TurnPlan, quiet: TurnPlan) -> list[str]:
    """`quiet` is the plan that attacks nothing, and may be this one."""
    game = f"To win the game: {roughly(plan.win_overall, bold=True)}"
    lines = [
        f"{game}, or {roughly(quiet.win_overall)} with no attack." if plan.steps else f"{game}."
    ]
    if plan.win_after > 0.999:
        return lines
    if plan.keeps:
        keeps = [f"{name} is **{in_words(chance)}**" for name, chance in plan.keeps.items()]
        lines.insert(0, f"For a round, keeping {listed(keeps)}.")
    if plan.out >= IN_DANGER:
        lines.append(f"Being put out before your next turn is **{in_words(plan.out)}**.")
    return lines


def figures(plan: TurnPlan | None, quiet: TurnPlan) -> dict[str, object]:
    """For `--json`."""
    return {
        "estimates": {
            "game": plan.win_overall if plan else None,
            "game_without_attack": quiet.win_overall,
            "keeps": dict(plan.keeps) if plan else {},
            "put_out": plan.out if plan else None,
        }
    }
