"""What a plan does for a player's game. These chances are estimates, and read as such."""

from bot.views.board.words import listed
from engine.players import TurnPlan
from engine.players.stakes import IN_DANGER


def roughly(chance: float, bold: bool = False) -> str:
    """`about 31%`, or at either end `under 1%` and `over 99%`."""
    word = "under" if chance < 0.01 else "over" if chance > 0.99 else "about"
    figure = f"{min(max(chance, 0.01), 0.99):.0%}"
    return f"{word} **{figure}**" if bold else f"{word} {figure}"


def judgement(plan: TurnPlan, quiet: TurnPlan) -> list[str]:
    """`quiet` is the plan that attacks nothing, and may be this one."""
    game = f"To win the game: {roughly(plan.win_overall, bold=True)}"
    lines = [
        f"{game}, or {roughly(quiet.win_overall)} with no attack." if plan.steps else f"{game}."
    ]
    if plan.win_after > 0.999:
        return lines
    if plan.keeps:
        keeps = [f"{name} {roughly(chance, bold=True)}" for name, chance in plan.keeps.items()]
        lines.insert(0, f"To keep for a round: {listed(keeps)}.")
    if plan.out >= IN_DANGER:
        lines.append(f"To be put out before your next turn: {roughly(plan.out, bold=True)}.")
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
