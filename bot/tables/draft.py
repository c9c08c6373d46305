"""A change to a table while it is being worked out. Nothing in it is real until it commits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.games.cards import Card, Cards, Shuffle, system_shuffle
from bot.games.contract import JOIN, LEAVE
from bot.games.events import NOT_THEIR_WIN, WINS, Event, Feat, Move, Told, fact
from bot.storage.database import Statement
from bot.tables.model import Table, TurnClock
from bot.tables.play import Booking, Match, Play, Timeout


@dataclass
class Draft:
    table: Table
    now: float
    shuffler: Shuffle
    events: list[Event] = field(default_factory=list)
    feats: list[Feat] = field(default_factory=list)
    """Only those that their seats earned themselves."""
    winners: list[int] = field(default_factory=list)
    """The seats whose cards have just won a hand, a hole or a game."""
    writes: list[Statement] = field(default_factory=list)
    """Committed together with the table."""
    game_ended: bool = False
    match_called: bool = False
    """Someone asked for the final scorecard."""
    booked: list[Booking] = field(default_factory=list)
    badges_held: set[tuple[int, str]] = field(default_factory=set)
    """As (user id, badge). Read only for a draft that can earn one."""
    clock_jumped: float = 0
    """From `SteadyClock`."""
    night_is_over: bool = False
    """That in which the match has a result. Read only when a hole is dealt or ends."""

    @property
    def play(self) -> Play:
        assert self.table.play, "no game has begun"
        return self.table.play

    @property
    def match(self) -> Match:
        assert self.play.match, "this game has no holes"
        return self.play.match

    def change_match(self, **changes: Any) -> None:
        self.play.match = replace(self.match, **changes)

    def shuffle(self, cards: Sequence[Card]) -> Cards:
        play = self.play
        if self.shuffler is not system_shuffle:
            # Whoever brings their own shuffle does choose the cards.
            play.proof, play.word_authors = None, ()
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
        self._note_who_moved(move, standing_in and not table.at(move.seat).is_computer)
        self.take(events)
        if table.game.ends_round(before, move, play.state):
            play.step += 1
            self.restart_clock()
        elif move.verb not in table.game.open_verbs and len(table.game.due(play.state)) == 1:
            self._go_on_with_turn()
        self.game_ended = table.turn is None

    def take(self, events: list[Event]) -> None:
        """Whose work a feat was is judged now, before a later move can change the answer."""
        game, play = self.table.game, self.play
        self.events += events
        feats = [event for event in events if isinstance(event, Feat)]
        if wins := [feat for feat in feats if feat.name == WINS]:
            self.winners = [win.seat for win in wins]
            feats += game.honours(play.state)
        if game.is_won_whole:  # Who wins it is for the result to say.
            feats = [feat for feat in feats if feat.name != WINS]
        self.feats += filter(self._is_earned, feats)
        if wins and game.is_scored_by_hands:
            self._score_hand(wins)

    def restart_clock(self) -> None:
        self.table.clock = TurnClock(self.now)

    def note_timeout(self) -> None:
        self.play.latest_timeout = Timeout(self.now, tuple(self.table.game.due(self.play.state)))

    def withdraw_nudge(self) -> None:
        self.table.clock = replace(self.table.clock, nudged=False, overdue=False)

    def _note_who_moved(self, move: Move, was_the_computer: bool) -> None:
        play, tally = self.play, self.play.tally(move.seat)
        if move.verb == LEAVE:
            play.mark(move.seat, has_left=True)
        elif was_the_computer:
            merit = replace(tally.merit, stand_in_moves=tally.merit.stand_in_moves + 1)
            missed = tuple(sorted({*tally.missed_steps, play.step}))
            play.mark(move.seat, merit=merit, missed_steps=missed)
        elif move.verb != JOIN:
            play.mark(move.seat, merit=replace(tally.merit, own_moves=tally.merit.own_moves + 1))

    def _is_earned(self, feat: Feat) -> bool:
        return self.play.is_own_work(feat) and not self.table.at(feat.seat).gone

    def _score_hand(self, wins: list[Feat]) -> None:
        """A loss counts whoever played it, or going away would be a way out of a bad hand."""
        game, play = self.table.game, self.play
        changes: Mapping[int, int] = {win.seat: win.value for win in wins}
        if game.hand_score:
            changes = game.hand_score(play.state)
        for seat, change in changes.items():
            if change <= 0 or self._is_earned(Feat(seat, WINS)):
                play.add(seat, score=change)
            else:
                self.events.append(Told(fact(NOT_THEIR_WIN, seat)))
        play.hands += 1
        seats = range(len(play.seating))
        lead = max(play.tally(seat).score for seat in seats)
        for seat in seats:
            behind = max(play.tally(seat).furthest_behind, lead - play.tally(seat).score)
            play.mark(seat, furthest_behind=behind, missed_steps=())

    def _go_on_with_turn(self) -> None:
        """A deadline that is still far off stays, so that the board needs no edit."""
        left = (self.table.deadline or 0) - self.now
        is_far_off = left > self.table.setup.turn_seconds * 3 / 4 and not self.table.clock.nudged
        self.table.clock = TurnClock(self.now, allowed=left if is_far_off else None)
