"""Who has won, and what that earns: a place in the night's results, awards and badges."""

from dataclasses import replace

from bot.drinks import badges, results
from bot.drinks.results import Finish
from bot.games.contract import LEAVE
from bot.games.events import Feat
from bot.tables.draft import Draft
from bot.tables.model import Table
from bot.tables.play import Match, Merit, Play
from bot.tables.scorecard import scorecard


def earners(draft: Draft) -> set[int]:
    """The people whose badges must be known before this draft is settled."""
    may_end = draft.game_ended or draft.match_called or any(p.leaving for p in draft.table.players)
    return {player.id for player in draft.table.players if player.is_person and may_end}


def count_win(play: Play, seat: int, wins: int) -> None:
    play.add(seat, wins=wins, practice_wins=0 if play.ranked else wins)
    counted = [wins_that_count(play, at) for at in range(len(play.seating))]
    for at, own in enumerate(counted if play.ranked else ()):
        if max(counted) - own > play.tally(at).furthest_behind:
            play.mark(at, furthest_behind=max(counted) - own)


def wins_that_count(play: Play, seat: int) -> int:
    tally = play.tally(seat)
    return tally.wins - (tally.practice_wins if play.ranked else 0)


def merit(draft: Draft, feat: Feat) -> None:
    """Puts a badge or a figure for an award by, until it is known who stayed and played."""
    play, player = draft.play, draft.table.at(feat.seat)
    if not play.ranked or player.gone or player.misses:
        return
    own = play.tally(feat.seat).merit
    if award := results.awards().get(feat.name):
        own = own.with_figure(award, feat.value)
    if feat.name in badges.every_badge() and feat.name not in own.badges:
        own = replace(own, badges=(*own.badges, feat.name))
    play.mark(feat.seat, merit=own)


def rank(draft: Draft) -> None:
    """A match with no set length counts as it stands after each hole, since any may be the last."""
    table, play, match = draft.table, draft.play, draft.play.match
    is_over = match is None or match.is_complete or match.over
    if match and match.holes and not is_over:
        return
    placed = _of_match(table, match) if match else _of_game(table, play)
    if play.moves[-1].verb == LEAVE:  # It ended for want of an opponent.
        play.winners = ()
    else:
        seats = (play.seat_of(finish.player_id) for finish, _merit in placed if finish.won)
        play.winners = tuple(seat for seat in seats if seat is not None)
        table.last_placed = tuple(f.player_id for f, _merit in reversed(placed) if f.player_id > 0)
        if play.ranked and (draft.game_ended or (match and match.holes)):
            _store(draft, [finish for finish, _merit in placed if finish.player_id > 0])
    is_whole = is_over and bool(play.winners) and (match is None or match.has_scorecard)
    for finish, earned in placed if play.ranked else ():
        crowns = [
            badges.CHAMPION.key,
            *[badges.COMEBACK.key] * (results.COMEBACK in finish.figures),
        ]
        for badge in (*earned.badges, *crowns * (is_whole and finish.won)):
            _give(draft, finish.player_id, badge)


def _give(draft: Draft, user_id: int, badge: str) -> None:
    table, play = draft.table, draft.play
    if user_id > 0 and (user_id, badge) not in draft.badges_held:
        draft.badges_held.add((user_id, badge))
        play.new_badges += ((play.seating.index(user_id), badge),)
        place = (table.game_key, draft.now, table.id)
        draft.writes.append(badges.give(user_id, table.guild_id, badge, *place))


def _store(draft: Draft, people: list[Finish]) -> None:
    table, play, match = draft.table, draft.play, draft.play.match
    earlier = len(match.scores) - 1 + match.redealt if match else 0
    games = range(play.number - earlier, play.number + 1)
    count = max(2, match.people if match else 0, len(people) + len(play.forgotten))
    draft.writes += results.save(
        results.Result(table.guild_id, draft.now, table.id, games, table.game_key, count, people)
    )
    table.has_ranked_result = True


def _of_match(table: Table, match: Match) -> list[tuple[Finish, Merit]]:
    lines, placed = scorecard(table), []
    rivals = [line for line in lines if not line.dropped_out] or lines
    for line in lines:
        behind = max(
            sum(line.holes[:played]) - min(sum(other.holes[:played]) for other in rivals)
            for played in range(len(match.scores))
        )
        earned = match.merits.get(line.player.id, Merit()) if line.may_win else Merit()
        # A missed hole scores its worst hand, which is no ground that they lost.
        figures = _figures(table, earned, behind if line.leads and not line.missed_some else 0)
        placed.append((Finish(line.player.id, line.place, line.total, line.leads, figures), earned))
    return placed


def _of_game(table: Table, play: Play) -> list[tuple[Finish, Merit]]:
    seats = list({player_id: seat for seat, player_id in enumerate(play.seating)}.values())
    wins = [wins_that_count(play, seat) for seat in range(len(play.seating))]
    scores = table.game.scores(play.state) if table.game.scores else wins
    sign = 1 if table.game.scores else -1
    is_decided = sign > 0 or any(each.wins or each.absent_wins for each in play.tallies.values())
    standing = {seat: (not table.may_win(seat), sign * scores[seat]) for seat in seats}
    placed = []
    for seat in sorted(seats, key=standing.__getitem__):
        place = 1 + sum(other < standing[seat] for other in standing.values())
        won, tally = place == 1 and table.may_win(seat) and is_decided, play.tally(seat)
        earned = tally.merit if table.may_win(seat) else Merit()
        # A latecomer's seat is behind only because it started late.
        figures = _figures(table, earned, tally.furthest_behind * (won and seat < play.dealt_in))
        placed.append((Finish(play.seating[seat], place, scores[seat], won, figures), earned))
    return placed


def _figures(table: Table, earned: Merit, came_from: int) -> dict[str, int]:
    is_comeback = came_from >= table.game.far_behind
    return earned.figures | ({results.COMEBACK: came_from} if is_comeback else {})
