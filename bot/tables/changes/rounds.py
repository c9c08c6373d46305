"""Rounds in which seats choose at once: nobody waits for a computer, or for someone absent."""

from dataclasses import replace

from bot.games.events import Drink, Fact, Told
from bot.tables.draft import Draft
from bot.tables.model import Phase, Player

LAST_CALL_SECONDS = 20


def move_along(draft: Draft, *, after_a_tap: bool) -> None:
    """After any change. The absent choose last, so that one who comes back can still choose."""
    table = draft.table
    while table.phase is Phase.PLAYING and table.in_a_round:
        if table.thinking:
            choose_for(draft, [each for each in table.awaited if each.is_computer])
            _call_last(draft)
            return
        if _is_worth_a_pause(draft, after_a_tap):
            return
        choose_for(draft, table.awaited)


def choose_for(draft: Draft, players: list[Player]) -> None:
    game, play, step = draft.table.game, draft.play, draft.play.step
    for player in players:
        seat = play.seating.index(player.id)
        while play.step == step and seat in game.awaited(play.state):
            move = game.best_move(play.state, seat) if player.is_computer else None
            draft.apply(move or game.cautious_move(play.state, seat), standing_in=True)


def _is_worth_a_pause(draft: Draft, after_a_tap: bool) -> bool:
    """The clock then closes the round. It is to show a computer's answer, a drink or a card."""
    table, play = draft.table, draft.play
    if any(p.is_computer for p in table.awaited) or not any(
        p.makes_own_moves for p in table.players
    ):
        return True
    if any(table.at(seat).makes_own_moves for seat in table.game.choosing(play.state)):
        return False  # They have had this round to look.
    poured = [event.seat for event in draft.events if isinstance(event, Drink)]
    poured += [drink.seat for drink in play.latest_drinks if play.news[-1].step == play.step]
    told = (event.what for event in draft.events if isinstance(event, Told))
    shows_a_card = after_a_tap and any(isinstance(what, Fact) and what.cards for what in told)
    return shows_a_card or any(table.at(seat).drinks for seat in poured)


def _call_last(draft: Draft) -> None:
    """Once half of the people have chosen, the rest have only so long."""
    table, clock = draft.table, draft.table.clock
    due = table.game.choosing(draft.play.state)
    people = [has_chosen for seat, has_chosen in due.items() if table.at(seat).makes_own_moves]
    if table.turn_seconds and clock.allowed is None and 2 * sum(people) >= len(people):
        allowed = min(table.turn_seconds, draft.now - clock.since + LAST_CALL_SECONDS)
        table.clock = replace(clock, allowed=allowed)
