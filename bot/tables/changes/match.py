"""A match of several holes, from one hole's end to the scorecard."""

from bot.games.contract import HoleResult
from bot.tables.draft import Draft

LAST_REVEAL_SECONDS = 12


def score_hole(draft: Draft, result: HoleResult) -> None:
    """A hole that the computer finished for someone who left is one that they missed."""
    table = draft.table
    scores = {
        table.at(seat).id: score
        for seat, score in enumerate(result.scores)
        if not table.at(seat).gone
    }
    ranked = draft.match.ranked or draft.play.ranked
    draft.change_match(scores=(*draft.match.scores, scores), ranked=ranked)


def after_hole(draft: Draft) -> None:
    draft.restart_clock()
    if draft.match.is_complete and not draft.match.has_scorecard:
        finish(draft)


def finish(draft: Draft) -> None:
    draft.change_match(over=True, count_off=None)
    # The way on is now a rematch, so a Next hole button that is still in flight must go stale.
    draft.play.step += 1
    draft.restart_clock()
