"""What a plan does for a player's game. These chances are estimates, and read as such."""

from bot.views.board.estimates import in_points, in_words, whole_points
from bot.views.board.words import listed
from engine.players import TurnPlan
from engine.players.stakes import IN_DANGER


def judgement(plan: TurnPlan, quiet: TurnPlan) -> list[str]:
    """`quiet` is the plan that attacks nothing, and may be this one."""
    game = f"Winning the game is **{in_words(plan.win_overall)}**."
    lines = [f"{game} This attack {_compared(plan, quiet)}." if plan.steps else game]
    if plan.win_after > 0.999:
        return lines
    if plan.keeps:
        keeps = [f"{name} is **{in_words(chance)}**" for name, chance in plan.keeps.items()]
        lines.insert(0, f"For a round, keeping {listed(keeps)}.")
    if plan.out >= IN_DANGER:
        lines.append(f"Being put out before your next turn is **{in_words(plan.out)}**.")
    return lines


def _compared(plan: TurnPlan, quiet: TurnPlan) -> str:
    gain = plan.win_overall - quiet.win_overall
    if not whole_points(gain):
        return "hardly changes that chance"
    points = f"**{in_points(gain)}**"
    return f"adds {points} to that chance" if gain > 0 else f"takes {points} off that chance"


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
