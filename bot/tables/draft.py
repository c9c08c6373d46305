"""A change to a table while it is being worked out. Nothing in it is real until it commits."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.games.cards import Card, Cards, Shuffle, system_shuffle
from bot.games.contract import JOIN, LEAVE
from bot.games.events import Event, Move
from bot.storage.database import Statement
from bot.tables.model import Table, TurnClock
from bot.tables.play import Booking, Match, Play


@dataclass
class Draft:
    table: Table
    now: float
    shuffler: Shuffle
    events: list[Event] = field(default_factory=list)
    writes: list[Statement] = field(default_factory=list)
    """Committed together with the table."""
    game_ended: bool = False
    match_called: bool = False
    """Someone asked for the final scorecard."""
    booked: list[Booking] = field(default_factory=list)
    badges_held: set[tuple[int, str]] = field(default_factory=set)
    """As (user id, badge). Read only for a draft that can earn one."""

    @property
    def play(self) -> Play:
        assert self.table.play, "no game has begun"
        return self.table.play

    @property
    def match(self) -> Match:
        assert self.table.game.hole_result, "this game has no holes"
        return self.play.match or Match(self.table.holes)

    def change_match(self, **changes: Any) -> None:
        self.play.match = replace(self.match, **changes)

    def shuffle(self, cards: Sequence[Card]) -> Cards:
        play = self.play
        if self.shuffler is not system_shuffle:
            play.proof = None  # Whoever brings their own shuffle does choose the cards.
        order = (
            play.proof.shuffle(len(play.shuffles), cards) if play.proof else self.shuffler(cards)
        )
        self.play.shuffles += (order,)
        return order

    def apply(self, move: Move, *, standing_in: bool = False) -> None:
        """The one path for every move, a person's or the computer's."""
        table, play, before = self.table, self.play, self.play.state
        play.state, events = table.game.apply(before, move, self.shuffle)
        play.moves += (move,)
        merit = play.tally(move.seat).merit
        if move.verb == LEAVE:
            play.mark(move.seat, has_left=True)
        elif standing_in and table.at(move.seat).is_person:
            play.mark(move.seat, merit=replace(merit, stand_in_moves=merit.stand_in_moves + 1))
        elif move.verb != JOIN:
            play.mark(move.seat, merit=replace(merit, own_moves=merit.own_moves + 1))
        self.events += events
        if table.game.ends_round(before, move, play.state):
            play.step += 1
            self.restart_clock()
        elif move.verb not in table.game.open_verbs and not table.in_a_round:
            self._go_on_with_turn()
        self.game_ended = table.turn is None

    def restart_clock(self) -> None:
        self.table.clock = TurnClock(self.now)

    def withdraw_nudge(self) -> None:
        self.table.clock = replace(self.table.clock, nudged=False, overdue=False)

    def _go_on_with_turn(self) -> None:
        """A deadline that is still far off stays, so that the board needs no edit."""
        left = (self.table.deadline or 0) - self.now
        is_far_off = left > self.table.turn_seconds * 3 / 4 and not self.table.clock.nudged
        self.table.clock = TurnClock(self.now, allowed=left if is_far_off else None)
