"""The one place that decides who has won. It reads only what was fixed when play ended."""

from bot.games.contract import LEAVE
from bot.games.result import Bar, Finish, Result
from bot.tables.model import Table
from bot.tables.play import Match, Merit, Play


def result_of(table: Table) -> Result:
    """Of the match if there is one, and otherwise of the game. In play, as it stands."""
    if table.play is None:
        return Result()
    if table.play.match:
        return _of_match(table.play, table.play.match, table)
    return _of_game(table.play, table)


def of_hole(table: Table) -> Result:
    """The lowest hand takes a hole, whoever played it."""
    assert table.play and table.game.hole_result
    scores = table.game.hole_result(table.play.state).scores
    finishes = [_finish(table.play, table, seat, score) for seat, score in enumerate(scores)]
    placed = (
        finish._replace(
            place=1 + sum(score < finish.score for score in scores),
            won=finish.score == min(scores),
        )
        for finish in sorted(finishes, key=lambda finish: finish.score)
    )
    return Result(tuple(placed), lowest_wins=True)


def _of_game(play: Play, table: Table) -> Result:
    is_void = bool(play.moves) and play.moves[-1].verb == LEAVE and table.turn is None
    if table.game.scores:
        scores = table.game.scores(play.state) if table.turn is None else ()
    else:
        scores = tuple(play.tally(seat).score for seat in range(len(play.seating)))
    # An earlier release gave someone who came back a second seat. The later one stands for them.
    seats = {play.seating[seat]: seat for seat in range(len(scores))}.values()
    finishes = [_finish(play, table, seat, scores[seat]) for seat in seats]
    is_decided = bool(table.game.scores or play.hands) and not is_void
    result = _ranked(finishes, lowest_wins=bool(table.game.scores), is_decided=is_decided)
    return result._replace(is_void=is_void)


def _finish(play: Play, table: Table, seat: int, score: int) -> Finish:
    tally = play.tally(seat)
    has_stayed = not table.has_left(seat) if play.stayed is None else seat in play.stayed
    return Finish(
        player_id=play.seating[seat],
        seat=seat,
        score=score,
        barred=_bar(has_stayed, tally.merit),
        made_every_move=not tally.merit.stand_in_moves,
        furthest_behind=tally.furthest_behind if seat < play.dealt_in else 0,
    )


def _of_match(play: Play, match: Match, table: Table) -> Result:
    """A missed hole scores its worst hand, so coming late is no advantage."""
    worst = [max(hole.values(), default=0) for hole in match.scores]
    cards = {
        player.id: tuple(hole.get(player.id, worst[at]) for at, hole in enumerate(match.scores))
        for player in table.players
        if match.scores and table.has_scored(player.id)
    }
    stayed = [card for player_id, card in cards.items() if player_id in match.scores[-1]]
    finishes = []
    for player_id, card in cards.items():
        merit = match.merits.get(player_id, Merit())
        missed_a_hole = any(player_id not in hole for hole in match.scores)
        finishes.append(
            Finish(
                player_id=player_id,
                seat=play.seat_of(player_id),
                score=sum(card),
                barred=_bar(player_id in match.scores[-1], merit),
                made_every_move=not merit.stand_in_moves,
                furthest_behind=0 if missed_a_hole else _furthest_behind(card, stayed),
                holes=card,
                missed_a_hole=missed_a_hole,
            )
        )
    return _ranked(finishes, lowest_wins=True, is_decided=True)


def _furthest_behind(card: tuple[int, ...], rivals: list[tuple[int, ...]]) -> int:
    """Outlasting a leader who went home is no comeback, so the rivals are those who stayed."""
    return max(
        sum(card[:played]) - min(sum(rival[:played]) for rival in rivals)
        for played in range(len(card))
    )


def _bar(has_stayed: bool, merit: Merit) -> Bar | None:
    if not has_stayed:
        return "left"
    return None if merit.is_own_work else "computer"


def _ranked(finishes: list[Finish], *, lowest_wins: bool, is_decided: bool) -> Result:
    """Those who cannot win share the last place, since their scores are not their own."""

    def merit_order(finish: Finish) -> int:
        return finish.score if lowest_wins else -finish.score

    contenders = sorted((each for each in finishes if not each.barred), key=merit_order)
    placed = []
    for finish in contenders:
        place = 1 + sum(merit_order(other) < merit_order(finish) for other in contenders)
        placed.append(finish._replace(place=place, won=place == 1 and is_decided))
    for bar in ("computer", "left"):
        barred = sorted((each for each in finishes if each.barred == bar), key=merit_order)
        placed += [finish._replace(place=len(finishes)) for finish in barred]
    return Result(tuple(placed), lowest_wins)
