"""A table as it is stored. A change to its shape needs a migration."""

import copy
from dataclasses import dataclass, field, replace
from enum import Flag, auto
from typing import Any, Literal

from bot.drinks.limits import DEFAULT_SIP_LIMIT
from bot.games.cards import Card, Cards
from bot.games.contract import MIN_PLAYERS, Rules
from bot.games.events import Fact, Move
from bot.games.fairness import Proof, new_secret
from bot.games.record import Record
from bot.games.registry import GAMES, AnyGame
from bot.languages import N_
from bot.languages.catalogues import ENGLISH
from bot.tables.tally import Merit, Tally

MISSES_TO_AUTOPILOT = 2
MAX_HOLES = 18
_BLANK = Tally()
FORMER_PLAYER = N_("Former player")


class Phase(Flag):
    LOBBY = auto()
    PLAYING = auto()
    PAUSED = auto()
    COUNTING = auto()
    """A hole's reveal, with its count-off."""
    BETWEEN_HOLES = auto()
    LAST_REVEAL = auto()
    """The last hole stays on show for a moment before the scorecard."""
    OVER = auto()
    CLOSED = auto()

    UNDER_WAY = PLAYING | PAUSED
    RESULT = COUNTING | BETWEEN_HOLES | LAST_REVEAL | OVER


@dataclass(frozen=True, slots=True)
class Actor:
    """Whoever tapped or typed."""

    id: int
    name: str
    is_moderator: bool = False
    tap_id: int | None = field(default=None, compare=False)
    """Discord's id for what they did. It salts a deal."""
    language: str = field(default=ENGLISH, compare=False)


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    """A Discord user id. Negative for computers, and for people who asked to be forgotten."""
    name: str
    gone: bool = False
    misses: int = 0
    """Turns missed since they last tapped anything."""
    leaving: bool = False
    """They asked to go, and will as soon as the game lets them."""
    language: str = ENGLISH
    """Of their latest tap, for private messages that others' moves bring about."""

    @property
    def is_person(self) -> bool:
        return self.id > 0

    @property
    def on_autopilot(self) -> bool:
        return self.misses >= MISSES_TO_AUTOPILOT

    @property
    def drinks(self) -> bool:
        return self.is_person and not (self.gone or self.misses or self.leaving)

    @property
    def makes_own_moves(self) -> bool:
        return self.is_person and not self.gone and not self.on_autopilot


@dataclass(frozen=True, slots=True)
class Booking:
    serial: int
    seat: int
    reason: str
    sips: int
    points: int
    passed: bool = False


@dataclass(frozen=True, slots=True)
class News:
    """Something that the whole table was told."""

    what: Fact | str
    serial: int | None
    """Of its booking, if it is a drink."""
    step: int
    """The step that it led to. News of one step belongs together."""


@dataclass(frozen=True, slots=True)
class OwedLook:
    """It is kept until its seat has seen it, so a failed delivery sends the same card again."""

    seat: int
    card: Card
    what: Fact | str
    after_moves: int
    paid: Booking | None = None


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that one person is to be told. It is kept until they have had time to read it."""

    user_id: int
    language: str
    what: Fact
    at: float


@dataclass(frozen=True, slots=True)
class CountOff:
    counter: int
    """The seat that sets the pace."""
    reason: str
    top: int
    since: float
    """When it starts by itself; once running, when it reached `count`."""
    running: bool = False
    count: float = 0
    pace: int = 2
    """Counts a second."""
    stops: dict[int, int] = field(default_factory=dict)
    """By seat, the numbers of those who are drinking."""
    counts_per_sip: int = 1
    paused: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    """The holes that go on one scorecard."""

    holes: int | None
    """None if the table is asked after each."""
    scores: tuple[dict[int, int], ...] = ()
    """For each finished hole, the scores by player id of those who stayed to its end."""
    count_off: CountOff | None = None
    counted: CountOff | None = None
    """This hole's count-off, once it has run to its end."""
    over: bool = False
    ranked: bool = False
    """Whether a hole of it had two people in it."""
    merits: dict[int, Merit] = field(default_factory=dict)
    """By player id, over the finished holes."""
    contenders: tuple[int, ...] = ()
    """The ids of those who could win, as the latest hole ended."""
    people: int = 0
    redealt: int = 0
    """How many of its games were thrown in and dealt afresh."""

    @property
    def is_complete(self) -> bool:
        return len(self.scores) >= (self.holes or MAX_HOLES)

    @property
    def has_scorecard(self) -> bool:
        return len(self.scores) > 1


@dataclass(frozen=True, slots=True)
class Backer:
    """Anyone in the channel who has backed a hand of this game."""

    user_id: int
    name: str
    contest: int
    """The latest that they backed, and below the seat that they chose."""
    seat: int
    right: int = 0
    was_right: bool | None = None


@dataclass(frozen=True, slots=True)
class Word:
    """It salts the next deal."""

    user_id: int
    text: str


@dataclass(frozen=True, slots=True)
class TurnClock:
    since: float
    nudged: bool = False
    overdue: bool = False
    """The nudge has gone unanswered for so long that the others may cover the seat."""
    allowed: float | None = None
    """The seconds from `since` to the deadline, where that is less than the table's timer."""


@dataclass(frozen=True, slots=True)
class Choices:
    """What its hosts have chosen for a table. In a lobby, the rest follows its server."""

    rules: dict[str, Rules] = field(default_factory=dict)
    """By game."""
    turn_seconds: int | None = None
    language: str | None = None


@dataclass
class Play:
    """One game: a hole of a match, or a whole game without holes."""

    number: int
    seating: tuple[int, ...]
    """Player ids by seat."""
    dealt_in: int
    """How many seats there were at the start."""
    state: Any = field(default=None, repr=False)
    shuffles: tuple[Cards, ...] = field(default=(), repr=False)
    moves: tuple[Move, ...] = ()
    step: int = 0
    """Counts turn-taking moves. A button from an earlier step is stale."""
    news: tuple[News, ...] = ()
    """The latest few."""
    bookings: tuple[Booking, ...] = ()
    """The latest few, and each seat's latest."""
    looks: tuple[OwedLook, ...] = field(default=(), repr=False)
    tallies: dict[int, Tally] = field(default_factory=dict)
    match: Match | None = None
    """The match that this game is a hole of, as it stands."""
    ranked: bool = False
    """Whether it has had two people in it. From then on it counts for stats."""
    proof: Proof | None = None
    forgotten: tuple[str, ...] = ()
    """The keyed hashes of those who were in it and are forgotten. They are no latecomers."""
    backers: tuple[Backer, ...] = ()
    winners: tuple[int, ...] | None = None
    """The seats that the table names, once it is over. A hole of a longer match has none."""
    new_badges: tuple[tuple[int, str], ...] = ()
    """The seats and badges that its end brought."""
    archived: tuple[int, int] = (0, 0)
    """How many moves and shuffles are stored apart, which keeps its snapshot small."""

    def tally(self, seat: int) -> Tally:
        return self.tallies.get(seat, _BLANK)

    def mark(self, seat: int, **values: Any) -> None:
        self.tallies = self.tallies | {seat: replace(self.tally(seat), **values)}

    def add(self, seat: int, **amounts: int) -> None:
        tally = self.tally(seat)
        self.mark(seat, **{name: getattr(tally, name) + more for name, more in amounts.items()})

    def booking(self, serial: int | None) -> Booking | None:
        return next((booking for booking in self.bookings if booking.serial == serial), None)

    def latest_booking(self, seat: int | None, reason: str | None = None) -> Booking | None:
        latest_first = (b for b in reversed(self.bookings) if reason in (None, b.reason))
        return next((booking for booking in latest_first if booking.seat == seat), None)

    @property
    def latest_drinks(self) -> list[Booking]:
        """Those that came with the latest news."""
        latest = (news for news in self.news if news.serial and news.step == self.news[-1].step)
        return [booking for news in latest if (booking := self.booking(news.serial))]

    def seat_of(self, player_id: int) -> int | None:
        """None for someone who has left the game by its own move, too."""
        seats = (seat for seat, held_by in enumerate(self.seating) if held_by == player_id)
        return next((seat for seat in seats if not self.tally(seat).has_left), None)


@dataclass
class Table:
    """Never changed once committed: an action works on a `draft_copy`."""

    id: int
    guild_id: int
    channel_id: int
    game_key: str
    rules: Rules
    holes: int | None
    """The length chosen for its matches."""
    turn_seconds: int
    """0 means no deadline."""
    points_only: bool
    host: int
    players: tuple[Player, ...]
    """In joining order."""
    changed_at: float
    active_at: float
    """When a person at the table last did something."""
    host_active_at: float
    clock: TurnClock
    next_secret: str = field(repr=False)
    """For the next deal. Only its commitment may be shown."""
    pause: Literal["host", "away"] | None = None
    play: Play | None = None
    """None in the lobby."""
    choices: Choices = field(default_factory=Choices)
    drinks_booked: int = 0
    closed: str | None = None
    """A key for why it closed. A closed table is no longer stored."""
    quick: bool = False
    """Whether a game that has a quick form is dealt in it."""
    games_dealt: int = 0
    has_ranked_result: bool = False
    language: str = ENGLISH
    """Of everything public."""
    notices: tuple[Notice, ...] = ()
    words: tuple[Word, ...] = ()
    line: tuple[Player, ...] = ()
    """Those who wait for a seat."""
    last_placed: tuple[int, ...] = ()
    """The people in the latest result, from the last place up."""
    nightly_sips: int = DEFAULT_SIP_LIMIT
    """Its server's limit, for the lobby's estimate."""

    @classmethod
    def opened(cls, ids: tuple[int, int, int], game_key: str, host: Actor, now: float) -> "Table":
        """`ids` are its own, its server's and its channel's. Its rules and timer come later."""
        players = (Player(host.id, host.name, language=host.language),)
        return cls(
            *ids,
            game_key,
            {},
            None,
            0,
            False,
            host.id,
            players,
            now,
            now,
            now,
            TurnClock(now),
            new_secret(),
        )

    def draft_copy(self) -> "Table":
        # Every other field is immutable, or replaced whole.
        draft = copy.copy(self)
        draft.play = copy.copy(self.play)
        return draft

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_key]

    @property
    def rules_to_deal(self) -> Rules:
        quick = self.game.quick if self.quick else None
        players = max(MIN_PLAYERS, len(self.seated))
        return self.rules | {quick.rule: quick.value_for(players)} if quick else self.rules

    @property
    def seated(self) -> list[Player]:
        return [player for player in self.players if not player.gone]

    @property
    def turn(self) -> int | None:
        """A seat that must decide, or None when no game is under way."""
        return self.game.waiting_on(self.play.state) if self.play else None

    @property
    def match(self) -> Match | None:
        return self.play.match if self.play else None

    @property
    def phase(self) -> Phase:
        return Phase.CLOSED if self.closed else self.last_phase

    @property
    def last_phase(self) -> Phase:
        """The phase, or the one in which it closed. Nothing else works that out."""
        if self.play is None:
            return Phase.LOBBY
        if self.turn is not None:
            return Phase.PAUSED if self.pause else Phase.PLAYING
        match = self.play.match
        if match is None or match.over:
            return Phase.OVER
        if match.count_off:
            return Phase.COUNTING
        return Phase.LAST_REVEAL if match.is_complete else Phase.BETWEEN_HOLES

    @property
    def may_switch_game(self) -> bool:
        """Not while that would throw away a scorecard, or holes still to be played."""
        match, phase = self.match, self.phase
        if phase is Phase.BETWEEN_HOLES and match:
            return not match.has_scorecard and match.holes is None
        return phase is Phase.OVER

    @property
    def deadline(self) -> float | None:
        if self.turn_seconds and self.thinking:
            return self.clock.since + (self.clock.allowed or self.turn_seconds)
        return None

    @property
    def awaited(self) -> list[Player]:
        """Whose moves the clock is running for."""
        if self.play is None or self.pause or self.closed:
            return []
        return [self.at(seat) for seat in self.game.awaited(self.play.state)]

    @property
    def thinking(self) -> list[Player]:
        """Those of them who are there to move."""
        return [player for player in self.awaited if player.makes_own_moves]

    @property
    def in_a_round(self) -> bool:
        """Whether seats are choosing at once, as opposed to taking turns."""
        return bool(self.play and self.game.choosing(self.play.state))

    def waits_only_for(self, player: Player) -> bool:
        return player in self.awaited and all(other == player for other in self.thinking)

    def has_scored(self, player_id: int) -> bool:
        match = self.match
        return match is not None and player_id in set(match.merits).union(*match.scores)

    def find(self, player_id: int) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    def find_seated(self, player_id: int) -> Player | None:
        player = self.find(player_id)
        return None if player is None or player.gone else player

    def owed_to(self, user_id: int) -> list[OwedLook | Notice]:
        play = self.play
        looks = [look for look in play.looks if play.seating[look.seat] == user_id] if play else []
        return [*looks, *(notice for notice in self.notices if notice.user_id == user_id)]

    def language_of(self, player_id: int) -> str:
        return (self.find(player_id) or self).language

    def at(self, seat: int) -> Player:
        assert self.play, "seats exist only in a game"
        player_id = self.play.seating[seat]
        return next(player for player in self.players if player.id == player_id)

    def has_left(self, seat: int) -> bool:
        return self.at(seat).gone or bool(self.play and self.play.tally(seat).has_left)

    def may_win(self, seat: int) -> bool:
        """This one game, as it stands."""
        assert self.play
        return not self.has_left(seat) and self.play.tally(seat).merit.is_own_work

    def put(self, player: Player) -> None:
        self.players = tuple(player if old.id == player.id else old for old in self.players)

    def record(self) -> Record:
        """The current game, without people's names."""
        assert self.play, "a lobby has no record"
        play = self.play
        players = map(self.at, range(len(play.seating)))
        names = [FORMER_PLAYER if player.is_person else player.name for player in players]
        blank = Record(self.game_key, self.rules, ("",) * play.dealt_in, play.shuffles, play.moves)
        return replace(blank.renamed(names), proof=play.proof)
