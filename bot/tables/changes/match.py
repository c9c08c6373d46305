"""A match of several holes, from one hole's end to the scorecard."""

from dataclasses import replace

from bot.drinks import results
from bot.games.contract import HoleResult
from bot.tables.draft import Draft
from bot.tables.play import Match, Merit

LAST_REVEAL_SECONDS = 12


def start_afresh(draft: Draft) -> None:
    """A night that is over never changes, so a match that has a result in one is over too."""
    draft.play.match = Match(draft.table.setup.holes, first_game=draft.play.number)
    draft.play.backers = tuple(replace(backer, right=0) for backer in draft.play.backers)


def score_hole(draft: Draft, result: HoleResult) -> None:
    """A hole that the computer finished for someone who left is one that they missed."""
    table, play, match = draft.table, draft.play, draft.match
    stayed = play.stayed or ()
    scores = {
        table.at(seat).id: score for seat, score in enumerate(result.scores) if seat in stayed
    }
    merits = match.merits | {
        player_id: match.merits.get(player_id, Merit()).plus(
            play.tally(seat).merit, results.awards()
        )
        for seat, player_id in enumerate(play.seating)
    }
    people = [each for each in set(merits).union(*match.scores) if each > 0]
    draft.change_match(
        scores=(*match.scores, scores),
        ranked=play.ranked,
        merits=merits,
        people=max(match.people, len(people)),
    )


def after_hole(draft: Draft) -> None:
    draft.restart_clock()
    if draft.match.is_complete and not draft.match.has_scorecard:
        finish(draft)


def finish(draft: Draft) -> None:
    draft.change_match(over=True, count_off=None)
    # The way on is now a rematch, so a Next hole button that is still in flight must go stale.
    draft.play.step += 1
    draft.restart_clock()
