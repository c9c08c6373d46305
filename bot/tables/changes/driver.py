"""Moves for the computers and for whoever is absent. A turn is a round of one seat."""

from dataclasses import replace

from bot.games.events import Told, fact
from bot.tables.draft import Draft
from bot.tables.model import Phase, Player

_SHORTEST_LAST_CALL_SECONDS = 15
# No real turn comes near this. It keeps a faulty game from hanging every table.
_MOST_MOVES_AT_ONCE = 20


def last_call_seconds(turn_seconds: int) -> int:
    return max(_SHORTEST_LAST_CALL_SECONDS, turn_seconds // 3)


def move_along(draft: Draft) -> None:
    """After any change. Nobody who is choosing waits for a computer, or for someone absent.

    The absent choose last, so that one who comes back can still choose. A round that has nobody
    present in it is left to the clock, so that people can follow what happens.
    """
    table = draft.table
    if table.phase is not Phase.PLAYING:
        return
    if not table.thinking and _present(draft):
        _stand_in(draft, table.awaited)
    if table.thinking:
        _stand_in(draft, [player for player in table.awaited if player.is_computer])
        _call_last(draft)


def time_is_up(draft: Draft) -> None:
    """The clock's call, whether for people who are late or for a computer's pause."""
    table, play = draft.table, draft.play
    late = table.thinking
    # Caution never ends a game, so with nobody left playing it every seat plays in earnest.
    in_earnest = not any(each.makes_own_moves and each.id in play.seating for each in table.players)
    if late:
        draft.note_timeout()
    for player in late:
        table.put(replace(player, misses=player.misses + 1))
        draft.events.append(Told(fact("table.timed_out", _seat(draft, player))))
    takes_turns = not table.game.choosing(play.state)
    _stand_in(draft, table.awaited, all_in_earnest=in_earnest and takes_turns)
    if late and takes_turns:
        _finish_turn(draft, late[0])
    draft.restart_clock()


def _finish_turn(draft: Draft, late: Player) -> None:
    """Otherwise an absent person would hold the table up once for each part of their turn."""
    table, play = draft.table, draft.play
    most_moves = len(play.moves) + _MOST_MOVES_AT_ONCE
    while [player.id for player in table.awaited] == [late.id] and len(play.moves) < most_moves:
        if any(player.leaving for player in table.players):
            return  # They get their chance to go after each part.
        _stand_in(draft, table.awaited)


def _present(draft: Draft) -> dict[int, bool]:
    """The seats in this round whose owners are there, and whether each has chosen."""
    due = draft.table.game.due(draft.play.state)
    return {seat: due[seat] for seat in due if draft.table.at(seat).makes_own_moves}


def _stand_in(draft: Draft, players: list[Player], *, all_in_earnest: bool = False) -> None:
    """Plays those seats' parts of this one round."""
    play, game = draft.play, draft.table.game
    step = play.step
    for player, seat in [(player, _seat(draft, player)) for player in players]:
        if player.gone and play.tally(seat).walkout:
            play.mark(seat, walkout="final")
        # What the computer does in someone's place can make an unseen look untrue.
        play.looks = tuple(look for look in play.looks if look.seat != seat)
        in_earnest = player.is_computer or all_in_earnest
        for _ in range(_MOST_MOVES_AT_ONCE):
            if play.step != step or seat not in game.awaited(play.state):
                break
            move = game.best_move(play.state, seat) if in_earnest else None
            draft.apply(move or game.cautious_move(play.state, seat), standing_in=True)
        if in_earnest:
            _add_an_afterthought(draft, seat)


def _add_an_afterthought(draft: Draft, seat: int) -> None:
    """A move that needs no turn, such as calling the game, straight after the seat's own."""
    game, state = draft.table.game, draft.play.state
    if draft.table.turn is not None and seat not in game.due(state):
        move = game.best_move(state, seat)
        if move and move.verb in game.open_verbs:
            draft.apply(move, standing_in=True)


def _call_last(draft: Draft) -> None:
    """Once half of the people have chosen, or if all the rest were late before, time is short."""
    table, clock = draft.table, draft.table.clock
    if not table.setup.turn_seconds or clock.is_last_call:
        return
    have_chosen = _present(draft).values()
    if 2 * sum(have_chosen) >= len(have_chosen) or all(each.misses for each in table.thinking):
        allowed = draft.now - clock.since + last_call_seconds(table.setup.turn_seconds)
        allowed = min(allowed, clock.allowed or table.setup.turn_seconds)
        table.clock = replace(clock, allowed=allowed, is_last_call=True)


def _seat(draft: Draft, player: Player) -> int:
    seat = draft.play.seat_of(player.id)
    assert seat is not None, "only a seat that is in the game is awaited"
    return seat
