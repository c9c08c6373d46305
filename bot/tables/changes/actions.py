"""What people can do at a table, seating aside. Each changes a draft or raises Refusal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.games.contract import JOIN, LEAVE, MIN_PLAYERS
from bot.games.events import Move, Refusal, Told, fact
from bot.games.fairness import LONGEST_WORD, Proof, commitment_to
from bot.languages import N_
from bot.languages.catalogues import supported
from bot.tables.changes import backing, count_off, line, match, settings
from bot.tables.changes.presence import may_host, require_host, require_seated
from bot.tables.draft import Draft
from bot.tables.model import Actor, NextDeal, Phase, Table, Word
from bot.tables.play import Match, Play
from bot.tables.stored import records
from bot.tables.stored.house_rules import ServerRules

NOT_DEALT_IN = N_("You join in from the next deal. Until then, you can watch.")
MOVED_ON = N_("The game has moved on since that button. Check the board and go from there.")
_STILL_COUNTING = N_("The count-off is still on. Wait for it, or tap **End count**.")
_TYPING_SECONDS = 2


def begin(draft: Draft, actor: Actor) -> None:
    if draft.table.phase is not Phase.LOBBY:
        raise Refusal("This table has already begun. `/table show` brings the board down.")
    require_host(draft, actor)
    _deal(draft, actor.tap_id)


def play_on(draft: Draft, actor: Actor, step: int | None = None) -> None:
    """The next hole; after the last one, the final scorecard; after that, a rematch.

    `step` comes from the tapped button, which offered just one of those.
    """
    table = draft.table
    play = _require_finished(table, actor)
    if step not in (None, play.step):
        raise Refusal(MOVED_ON)
    if table.phase is Phase.COUNTING and step is None and may_host(table, actor, draft.now):
        count_off.skip(draft, actor)
    match table.phase:
        case Phase.COUNTING:
            raise Refusal(_STILL_COUNTING)
        case Phase.LAST_REVEAL:
            match.finish(draft)
        case Phase.BETWEEN_HOLES:
            _deal(draft, actor.tap_id, _after(table, play.seating[0]), draft.match)
        case _:
            _deal(draft, actor.tap_id, _after(table, play.seating[0]) if play.match else 0)


def open_lobby(draft: Draft, actor: Actor, game_key: str, server: ServerRules) -> None:
    """For this game or another, with the same seats."""
    table = draft.table
    if not actor.is_moderator:
        require_seated(table, actor)
    if table.phase is Phase.COUNTING:
        raise Refusal(_STILL_COUNTING)
    if table.phase not in Phase.LOBBY | Phase.OVER:
        raise Refusal("A game is under way. Finish it first.")
    table.setup.game_key = game_key
    table.go_back_to_lobby()
    settings.follow_server(draft, server)
    draft.restart_clock()


def finish_match(draft: Draft, actor: Actor) -> None:
    table = draft.table
    _require_finished(table, actor)
    if table.phase is Phase.OVER:
        raise Refusal("The match is already over. Tap **Rematch** to play another.")
    if table.phase is Phase.COUNTING and not may_host(table, actor, draft.now):
        raise Refusal(_STILL_COUNTING)
    if draft.match.holes and not draft.match.is_complete:
        require_host(draft, actor)
    match.finish(draft)
    draft.match_called = True


def make_move(
    draft: Draft, actor: Actor, asked: Sequence[tuple[str, int | None]], step: int | None = None
) -> None:
    """One move as a rule. `step` comes from the tapped button; a command is never stale."""
    table, verb = draft.table, asked[0][0]
    play = _require_begun(table, actor)
    seat = play.seat_of(actor.id)
    if seat is None:
        raise Refusal(NOT_DEALT_IN)
    if table.phase is Phase.PAUSED and table.pause == "host":
        raise Refusal("The table is paused. The host can tap **Resume**.")
    if verb in (JOIN, LEAVE):
        raise Refusal("Use `/table join` or `/table leave` for that.")
    if step not in (None, play.step) and verb not in table.game.open_verbs:
        raise Refusal(MOVED_ON)
    if step is None and verb not in table.game.open_verbs and _is_just_too_late(draft, seat):
        raise Refusal(
            "Time ran out just before that arrived, so I didn't count it. Check the board, and"
            " move again."
        )
    moves = [Move(seat, *each) for each in asked]
    if step is None or not _is_on_its_way(table, play, moves):
        for move in moves:
            draft.apply(move)


def _is_just_too_late(draft: Draft, seat: int) -> bool:
    """Unlike a button, a command does not say which round it was meant for."""
    timeout = draft.play.latest_timeout
    if timeout is None or seat not in timeout.seats:
        return False
    return 0 <= draft.now - timeout.at < _TYPING_SECONDS


def _is_on_its_way(table: Table, play: Play, moves: list[Move]) -> bool:
    """The second half of a double tap must neither pay for a card twice, nor be told off."""
    move, game = moves[-1], table.game
    if move.verb in game.open_verbs:
        return any(play.moves[look.after_moves - 1 :][:1] == (move,) for look in play.looks)
    own = (m for m in reversed(play.moves) if m.seat == move.seat and m.verb not in game.open_verbs)
    if not game.round or next(own, None) != move:
        return False
    with suppress(Refusal):
        game.apply(play.state, moves[0], tuple)
        return False
    return True


def add_word(draft: Draft, actor: Actor, text: str) -> None:
    table = draft.table
    require_seated(table, actor)
    if not (0 < len(text) <= LONGEST_WORD and text.isprintable()):
        raise Refusal("Give a word of 1 to 40 characters, on one line.")
    if any(word.user_id == actor.id for word in table.next_deal.words):
        raise Refusal("You've added your word to the next deal. `/table fair` shows it.")
    table.next_deal = replace(table.next_deal, words=(*table.next_deal.words, Word(actor.id, text)))


def after_restore(draft: Draft, server: ServerRules, *, may_have_moved: bool) -> None:
    """Whatever it shows was drunk long ago, and its cards may be known."""
    settings.follow_server(draft, server)
    if draft.table.phase is Phase.COUNTING:
        count_off.finish(draft)
    if play := draft.table.play:
        play.bookings = tuple(replace(booking, at=0) for booking in play.bookings)
    if may_have_moved:
        _deal_afresh(draft)


def _deal_afresh(draft: Draft) -> None:
    """Its seats and its match stay."""
    table = draft.table
    table.next_deal = NextDeal()
    if table.phase not in Phase.UNDER_WAY:
        return
    draft.writes += records.save(table, draft.now)
    if len(table.seated) < MIN_PLAYERS:
        table.go_back_to_lobby()
        return
    _deal(draft, table.id, _after(table, draft.play.seating[0]) - 1, table.match)
    draft.events.insert(0, Told(fact("table.dealt_afresh")))


def pause(draft: Draft, actor: Actor) -> None:
    table = draft.table
    require_host(draft, actor)
    if table.phase is Phase.COUNTING:
        count_off.pause(draft, actor)
    elif table.phase not in Phase.UNDER_WAY:
        raise Refusal("No game is under way, so there is nothing to pause. Take your time.")
    elif table.pause == "host":
        raise Refusal("The table is already paused. Tap **Resume** to go on.")
    else:
        table.pause = "host"
        draft.restart_clock()


def resume(draft: Draft, actor: Actor) -> None:
    table = draft.table
    require_host(draft, actor)
    if table.phase is Phase.COUNTING:
        count_off.resume(draft, actor)
    elif table.phase is not Phase.PAUSED:
        raise Refusal("The table is in play. `/table show` brings the board down.")
    elif all(player.on_autopilot for player in table.seated if player.is_person):
        raise Refusal("Everyone is away. Play goes on as soon as one of them taps anything.")
    else:
        table.pause = None
        draft.restart_clock()


def end(draft: Draft, actor: Actor) -> None:
    require_host(draft, actor)
    close(draft, "ended")


def close(draft: Draft, why: str) -> None:
    draft.table.closed = why


def _require_begun(table: Table, actor: Actor) -> Play:
    require_seated(table, actor)
    if table.play is None:
        raise Refusal("The game hasn't begun. The host starts it with **Begin**.")
    return table.play


def _require_finished(table: Table, actor: Actor) -> Play:
    play = _require_begun(table, actor)
    if table.phase in Phase.UNDER_WAY:
        raise Refusal("A game is under way. Finish it first.")
    return play


def _after(table: Table, player_id: int) -> int:
    return [player.id for player in table.players].index(player_id) + 1


def _deal(draft: Draft, salt: int | None, first: int = 0, going_on: Match | None = None) -> None:
    """`first` is the dealer's place among the table's players."""
    table = draft.table
    in_turn = [player.id for player in table.players[first:] + table.players[:first]]
    line.before_a_deal(draft, going_on)
    # A newcomer sits last among the players, which is just before the first of them.
    newcomers = [player.id for player in table.seated if player.id not in in_turn]
    wrap = len(in_turn) - first
    in_turn[wrap:wrap] = newcomers
    seating = tuple(filter(table.find_seated, in_turn))
    # Practice never adds to a match that counts, nor the other way round.
    if going_on and going_on.scores and going_on.ranked != (sum(each > 0 for each in seating) > 1):
        going_on = None
    if len(seating) < MIN_PLAYERS:
        if table.phase is Phase.LOBBY:
            raise Refusal("It takes two. Wait for a friend to join, or tap **Add computer**.")
        raise Refusal(
            "It takes two. Wait for a friend to join, or tap **More**, then **Add computer**."
        )
    table.players = tuple(
        player
        for player in table.players
        if not player.gone or (going_on and table.has_scored(player.id))
    )
    backers = backing.carried_over(draft.play) if going_on else ()
    table.put_game_away()
    table.champions = ()
    table.so_far.games_dealt += 1
    table.setup.rules = table.rules_to_deal
    if going_on is None:
        table.setup.language = supported(
            table.setup.choices.language or table.setup.server.language or table.setup.language
        )
    table.play = Play(table.so_far.games_dealt, seating, len(seating), backers=backers)
    secret, words = table.next_deal.secret, table.next_deal.words
    table.next_deal = NextDeal()
    if salt:
        joined = "".join(f"+{word.text}" for word in words)
        table.play.proof = Proof(secret, commitment_to(secret), joined or str(salt))
        table.play.word_authors = tuple(word.user_id for word in words)
    if table.game.hole_result:
        new_match = Match(table.setup.holes, first_game=table.so_far.games_dealt)
        table.play.match = (
            replace(going_on, counted=None, count_was_skipped=False) if going_on else new_match
        )
    table.play.state, events = table.game.start(table.setup.rules, len(seating), draft.shuffle)
    draft.take(events)
    draft.restart_clock()
