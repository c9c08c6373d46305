"""What play earns: stats, figures for awards, badges, and a place in the night's results."""

from bot.drinks import badges, ledger, results
from bot.games.events import WINS, Feat
from bot.games.result import Finish
from bot.tables.draft import Draft
from bot.tables.model import Table
from bot.tables.play import Merit
from bot.tables.result import result_of


def earners(draft: Draft) -> set[int]:
    """The people whose badges must be known before this draft is settled."""
    players = draft.table.players
    if draft.game_ended or draft.match_called or any(player.leaving for player in players):
        return {player.id for player in players if player.is_person}
    return set()


def credit(draft: Draft, feat: Feat) -> None:
    """A stat counts at once. Badges and awards wait until it is known who stayed and played."""
    play = draft.play
    if not play.ranked:
        return
    merit = play.tally(feat.seat).merit
    if feat.name in badges.every_badge():
        merit = merit.with_badge(feat.name)
    else:
        add_to_stats(draft, play.seating[feat.seat], feat.name, feat.value)
    if award := results.awards().get(feat.name):
        merit = merit.with_figure(award, feat.value)
    play.mark(feat.seat, merit=merit)


def add_to_stats(draft: Draft, user_id: int, name: str, value: int = 1) -> None:
    table, play = draft.table, draft.play
    if user_id > 0 and play.ranked:
        place = (table.guild_id, user_id, table.setup.game_key, draft.now)
        draft.writes.append(ledger.credit(*place, name, value, (table.id, play.number)))


def credit_result(draft: Draft) -> None:
    """A match with no set length counts as it stands after each hole, since any may be the last."""
    table, play, match = draft.table, draft.play, draft.play.match
    if match and match.holes and not match.has_ended:
        return
    result = result_of(table)
    people = [finish for finish in result.finishes if finish.player_id > 0]
    if not result.is_void:
        table.last_placed = tuple(finish.player_id for finish in reversed(people))
    if not play.ranked:
        return
    was_cut_short = match is not None and match.holes is not None and not match.is_complete
    if (draft.game_ended or was_cut_short) and not result.is_void:
        _store(draft, people)
    for finish in people:
        if finish.won and table.game.is_won_whole:
            add_to_stats(draft, finish.player_id, WINS)
        for badge in _badges_earned(table, finish):
            _give(draft, finish.player_id, badge)


def _merit(table: Table, finish: Finish) -> Merit:
    assert table.play
    if finish.barred or finish.seat is None:
        return Merit()
    if table.match:
        return table.match.merits.get(finish.player_id, Merit())
    return table.play.tally(finish.seat).merit


def _is_comeback(table: Table, finish: Finish) -> bool:
    return finish.won and finish.furthest_behind >= table.game.far_behind(table.setup.rules)


def _badges_earned(table: Table, finish: Finish) -> list[str]:
    earned, match = list(_merit(table, finish).badges), table.match
    if finish.won and (match is None or (match.has_ended and match.has_scorecard)):
        earned.append(badges.CHAMPION.key)
        if _is_comeback(table, finish):
            earned.append(badges.COMEBACK.key)
    return earned


def _give(draft: Draft, user_id: int, badge: str) -> None:
    table, play = draft.table, draft.play
    if (user_id, badge) not in draft.badges_held:
        draft.badges_held.add((user_id, badge))
        play.new_badges += ((play.seating.index(user_id), badge),)
        place = (table.setup.game_key, draft.now, table.id)
        draft.writes.append(badges.give(user_id, table.guild_id, badge, *place))


def _store(draft: Draft, people: list[Finish]) -> None:
    table, play, match = draft.table, draft.play, draft.play.match
    barred = {finish.player_id for finish in people if finish.barred and finish.seat is not None}
    entries = []
    for finish in people:
        figures = dict(_merit(table, finish).figures)
        if _is_comeback(table, finish):
            figures[results.COMEBACK] = finish.furthest_behind
        entries.append(
            results.Entry(finish.player_id, finish.place, finish.score, finish.won, figures)
        )
    draft.writes += results.save(
        guild_id=table.guild_id,
        at=draft.now,
        table_id=table.id,
        games=range(match.first_game if match else play.number, play.number + 1),
        game=table.setup.game_key,
        people=max(2, match.people if match else 0, len(people) + len(play.forgotten)),
        entries=entries,
        right_calls={
            backer.user_id: backer.right
            for backer in play.backers
            if backer.right and backer.user_id not in barred
        },
    )
    table.so_far.has_ranked_result = True
