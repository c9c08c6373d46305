"""What winning earns: a place in the stored standings, and badges."""

from typing import NamedTuple

from bot.drinks import badges, results
from bot.games.events import WINS, Feat
from bot.tables.draft import Draft
from bot.tables.model import Match, Play, Table
from bot.tables.scorecard import scorecard


class _Finish(NamedTuple):
    player_id: int
    place: int
    score: int
    won: bool
    comeback: int


def earners(draft: Draft) -> set[int]:
    """The people whose badges must be known before this draft is settled."""
    has_win = any(isinstance(event, Feat) and event.name == WINS for event in draft.events)
    is_decisive = has_win or draft.game_ended or draft.match_called
    return {p.id for p in draft.table.seated if p.is_person} if is_decisive else set()


def count_win(play: Play, seat: int, wins: int) -> None:
    play.add(seat, wins=wins, practice_wins=0 if play.ranked else wins)
    lead = max(tally.wins for tally in play.tallies.values())
    for at in range(len(play.seating)):
        if lead - (tally := play.tally(at)).wins > tally.furthest_behind:
            play.mark(at, furthest_behind=lead - tally.wins)


def award(draft: Draft, seat: int, badge: str) -> None:
    if draft.play.ranked:
        _give(draft, seat, badge)


def _give(draft: Draft, seat: int, badge: str) -> None:
    """Not for what the computer did in someone's place."""
    table, play, player = draft.table, draft.play, draft.table.at(seat)
    is_own = player.makes_own_moves and not player.misses
    if is_own and (player.id, badge) not in draft.badges_held:
        draft.badges_held.add((player.id, badge))
        play.new_badges += ((seat, badge),)
        place = (table.game_key, draft.now, table.id)
        draft.writes.append(badges.give(player.id, table.guild_id, badge, *place))


def rank(draft: Draft) -> None:
    """A match with no set length counts as it stands after each hole, since any may be the last."""
    play, match = draft.play, draft.play.match
    is_over = match is None or match.is_complete or match.over
    if match and match.holes and not is_over:
        return
    is_whole = is_over and (match is None or match.has_scorecard)
    for finish in _store_standings(draft):
        if is_whole and finish.won and (seat := play.seat_of(finish.player_id)) is not None:
            _give(draft, seat, badges.CHAMPION.key)
            if finish.comeback:
                _give(draft, seat, badges.COMEBACK.key)


def _store_standings(draft: Draft) -> list[_Finish]:
    table, play, match = draft.table, draft.play, draft.play.match
    finishes = _finishes(table, play)
    people = [finish for finish in finishes if finish.player_id > 0]
    if not (play.ranked or (match and match.ranked) or len(people) > 1):
        return []
    number = play.number - (len(match.scores) - 1 + match.redealt if match else 0)
    draft.writes += results.save(
        results.Result(
            table.id,
            number,
            table.guild_id,
            user_id,
            table.game_key,
            draft.now,
            place,
            score,
            won,
            comeback,
        )
        for user_id, place, score, won, comeback in people
    )
    table.has_ranked_result = True
    return people


def _finishes(table: Table, play: Play) -> list[_Finish]:
    if play.match is None or table.game.hole_result is None:
        return _of_game(play, table.game.far_behind)
    if play.match.has_scorecard:
        return _of_match(table, play.match)
    # The reveal is all that is shown, and on it the seat of someone who left can win.
    scores, stayed = table.game.hole_result(play.state).scores, play.match.scores[0]
    return [
        _Finish(player_id, 1 + sum(other < own for other in scores), own, own == min(scores), 0)
        for player_id, own in stayed.items()
    ]


def _of_match(table: Table, match: Match) -> list[_Finish]:
    lines, finishes = scorecard(table), []
    rivals = [line for line in lines if not line.dropped_out] or lines
    for line in lines:
        ahead = sum(
            (other.dropped_out, other.total) < (line.dropped_out, line.total) for other in lines
        )
        behind = max(
            sum(line.holes[:played]) - min(sum(other.holes[:played]) for other in rivals)
            for played in range(len(match.scores))
        )
        # A missed hole scores its worst hand, which is no ground that they lost.
        came_back = line.leads and not line.missed_some and behind >= table.game.far_behind
        comeback = behind if came_back else 0
        finishes.append(_Finish(line.player.id, ahead + 1, line.total, line.leads, comeback))
    return finishes


def _of_game(play: Play, far_behind: int) -> list[_Finish]:
    wins = dict.fromkeys(play.seating, 0)
    for seat, tally in play.tallies.items():
        wins[play.seating[seat]] += tally.wins
    finishes = []
    for player_id, own in wins.items():
        place = 1 + sum(other > own for other in wins.values())
        won = place == 1 and own > 0
        # A latecomer's seat is behind only because it started late.
        seat = play.seating.index(player_id)
        behind = play.tally(seat).furthest_behind if seat < play.dealt_in else 0
        comeback = behind if won and behind >= far_behind else 0
        finishes.append(_Finish(player_id, place, own, won, comeback))
    return finishes
