"""What people can do at a table, seating aside. Each changes a draft or raises Refusal."""

from bot.drinks import ledger
from bot.games.contract import JOIN, LEAVE, MIN_PLAYERS, Rules
from bot.games.events import Move, Refusal
from bot.games.replay import replay
from bot.games.tuples import without_last
from bot.tables import records
from bot.tables.draft import Draft
from bot.tables.model import Actor, Play, Table
from bot.tables.seating import require_host, require_seated


def begin(draft: Draft, actor: Actor) -> None:
    if draft.table.play:
        raise Refusal("This table has already begun. `/table show` brings the board down.")
    require_host(draft, actor)
    _deal(draft, after_dealer=None)


def play_on(draft: Draft, actor: Actor) -> None:
    """The next hole; after the last one, the final scorecard; after that, a rematch."""
    table = draft.table
    play = _require_finished(table, actor)
    if table.on_last_hole and table.scores[1:] and not table.match_over:
        finish_match(draft, actor)
        return
    if table.match_over or table.on_last_hole:
        table.scores, table.match_over = (), False
    _deal(draft, after_dealer=play.seating[0] if table.game.hole_result else None)


def switch_game(draft: Draft, actor: Actor, game_key: str, rules: Rules) -> None:
    table = draft.table
    _require_finished(table, actor)
    if not table.may_switch_game:
        raise Refusal("A match is under way. Finish it first.")
    table.earlier_games = {**table.earlier_games, table.game_key: (table.rules, table.holes)}
    table.game_key = game_key
    table.rules, table.holes = table.earlier_games.get(game_key, (rules, None))
    table.scores, table.match_over = (), False
    _deal(draft, after_dealer=None)


def finish_match(draft: Draft, actor: Actor) -> None:
    table = draft.table
    play = _require_finished(table, actor)
    if table.match_over:
        raise Refusal("The match is already over. Tap **Rematch** to play another.")
    if table.holes and not table.on_last_hole:
        require_host(draft, actor)
    table.match_over, play.count_off = True, None


def make_move(
    draft: Draft, actor: Actor, verb: str, argument: int | None, step: int | None = None
) -> None:
    """`step` comes from the tapped button. A slash command has none, and is never stale."""
    table = draft.table
    play = _require_begun(table, actor)
    seat = play.seat_of(actor.id)
    if seat is None:
        raise Refusal("You're dealt in from the next game. Sit tight.")
    if table.pause:
        raise Refusal("The table is paused. The host can tap **Resume**.")
    if verb in (JOIN, LEAVE):
        raise Refusal("Use `/table join` or `/table leave` for that.")
    if step not in (None, play.step) and verb not in table.game.open_verbs:
        raise Refusal("The game has moved on since that button. Check the board and go from there.")
    draft.apply(Move(seat, verb, argument))


def take_back_look(draft: Draft, before: Table, after: Table) -> None:
    """Undoes the one move between `before` and `after`: a look that was never delivered.

    Others may have moved since, so the game is replayed without it.
    """
    table, play, then = draft.table, draft.play, after.play
    assert then, "a look is a move in a game"
    if (table.id, play.number) != (after.id, then.number):
        return
    play.moves = without_last(play.moves, then.moves[-1])
    play.state = replay(table.record()).state
    if after.drinks_booked > before.drinks_booked:
        charge = then.bookings[-1]
        draft.writes.append(ledger.unbook(ledger.DrinkId(table.id, charge.serial)))
        play.bookings = tuple(kept for kept in play.bookings if kept.serial != charge.serial)
        play.add_points(charge.seat, -charge.points)
        play.recent = without_last(play.recent, then.recent[-1])
    if table.turn is None:
        draft.writes += records.save(table, draft.now)


def pause(draft: Draft, actor: Actor) -> None:
    table = draft.table
    require_host(draft, actor)
    if table.turn is None:
        raise Refusal("No game is under way, so nothing is ticking. Take your time.")
    if table.pause == "host":
        raise Refusal("The table is already paused. Tap **Resume** to go on.")
    table.pause, table.nudged = "host", False


def resume(draft: Draft, actor: Actor) -> None:
    table = draft.table
    require_host(draft, actor)
    if table.pause == "away":
        raise Refusal("Everyone is away. Play goes on as soon as one of them taps anything.")
    if not table.pause:
        raise Refusal("The table isn't paused. `/table show` brings the board down.")
    table.pause = None
    draft.restart_clock()


def end(draft: Draft, actor: Actor) -> None:
    require_host(draft, actor)
    draft.table.closed = "The table was ended."


def close(draft: Draft, why: str) -> None:
    draft.table.closed = why


def _require_begun(table: Table, actor: Actor) -> Play:
    require_seated(table, actor)
    if table.play is None:
        raise Refusal("The game hasn't begun. The host starts it with **Begin**.")
    return table.play


def _require_finished(table: Table, actor: Actor) -> Play:
    play = _require_begun(table, actor)
    if table.turn is not None:
        raise Refusal("A game is under way. Finish it first.")
    return play


def _deal(draft: Draft, after_dealer: int | None) -> None:
    table = draft.table
    ids = [player.id for player in table.players]
    first = 0 if after_dealer is None else ids.index(after_dealer) + 1
    seating = tuple(p.id for p in table.players[first:] + table.players[:first] if not p.gone)
    if len(seating) < MIN_PLAYERS:
        where = "**More**, then " if table.play else ""
        raise Refusal(f"It takes two. Wait for a friend to join, or tap {where}**Add computer**.")
    table.players = tuple(
        player
        for player in table.players
        if not player.gone or any(player.id in hole for hole in table.scores)
    )
    table.play = Play(table.play.number + 1 if table.play else 1, seating, len(seating))
    table.play.state, events = table.game.start(table.rules, len(seating), draft.shuffle)
    draft.events += events
    draft.restart_clock()
