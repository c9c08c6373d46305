"""One game at a table, as it is stored. A change to its shape needs a migration."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from bot.games.cards import Card, Cards
from bot.games.events import Fact, Feat, Move
from bot.games.fairness import Proof
from bot.games.honours import Award

MAX_HOLES = 18
NO_CONTEST = -1
WHO_DRINKS_SECONDS = 10 * 60
"""For so long a result says who got sips and who points. Then it reads the same for everyone."""


@dataclass(frozen=True, slots=True)
class Merit:
    """What decides whether someone can win, and what they then earn."""

    own_moves: int = 0
    stand_in_moves: int = 0
    badges: tuple[str, ...] = ()
    figures: dict[str, int] = field(default_factory=dict)
    """By feat, for the night's awards."""

    @property
    def is_own_work(self) -> bool:
        return self.own_moves >= self.stand_in_moves

    def with_badge(self, key: str) -> "Merit":
        return self if key in self.badges else replace(self, badges=(*self.badges, key))

    def with_figure(self, award: Award, value: int) -> "Merit":
        earlier = [self.figures[award.feat]] if award.feat in self.figures else []
        return replace(self, figures=self.figures | {award.feat: award.of([*earlier, value])})

    def plus(self, later: "Merit", awards: dict[str, Award]) -> "Merit":
        moves = self.own_moves + later.own_moves, self.stand_in_moves + later.stand_in_moves
        both = Merit(*moves, tuple(dict.fromkeys(self.badges + later.badges)), self.figures)
        for feat, value in later.figures.items():
            both = both.with_figure(awards[feat], value)
        return both


@dataclass(frozen=True, slots=True)
class Tally:
    score: int = 0
    """In a game that is scored hand by hand."""
    furthest_behind: int = 0
    """The most by which that score has trailed."""
    absent_points: int = 0
    """What the computer owed for it after its owner had left."""
    missed_steps: tuple[int, ...] = ()
    """Those of this hand, hole or game in which the computer moved in its owner's place."""
    walkout: Literal["revocable", "final"] | None = None
    """Final once the computer has moved for it."""
    has_left: bool = False
    """By the game's own move. Its owner may be at the table again, for the next game."""
    merit: Merit = field(default_factory=Merit)


_BLANK = Tally()


@dataclass(frozen=True, slots=True)
class Booking:
    serial: int
    seat: int
    reason: str
    sips: int
    points: int
    at: float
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
    first_game: int
    """The number, at its table, of its first hole."""
    scores: tuple[dict[int, int], ...] = ()
    """For each finished hole, the scores by player id of those who stayed to its end."""
    count_off: CountOff | None = None
    counted: CountOff | None = None
    """This hole's count-off, once it has run to its end."""
    count_was_skipped: bool = False
    over: bool = False
    ranked: bool = False
    """Whether a hole of it had two people in it."""
    merits: dict[int, Merit] = field(default_factory=dict)
    """By player id, over the finished holes."""
    people: int = 0

    @property
    def is_complete(self) -> bool:
        return len(self.scores) >= (self.holes or MAX_HOLES)

    @property
    def has_ended(self) -> bool:
        return self.over or self.is_complete

    @property
    def has_scorecard(self) -> bool:
        return len(self.scores) > 1


@dataclass(frozen=True, slots=True)
class Backer:
    """Anyone in the channel who has picked a winner in this game or match."""

    user_id: int
    name: str
    contest: int
    """The number of the latest in which they picked, or `NO_CONTEST` once the next is decided."""
    seat: int
    right: int = 0
    was_right: bool | None = None


@dataclass(frozen=True, slots=True)
class Timeout:
    """A turn or round that was closed while someone was still deciding."""

    at: float
    seats: tuple[int, ...]
    """All that were due in it."""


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
    word_authors: tuple[int, ...] = ()
    """Whose words are in the proof. They need not have stayed for the deal."""
    forgotten: tuple[str, ...] = ()
    """The keyed hashes of those who were in it and are forgotten. They are no latecomers."""
    backers: tuple[Backer, ...] = ()
    hands: int = 0
    """How many hands have been scored, not counting practice before a second person came."""
    had_practice: bool = False
    stayed: tuple[int, ...] | None = None
    """The seats whose owners were there as it ended. None until then."""
    new_badges: tuple[tuple[int, str], ...] = ()
    """The seats and badges that its end brought."""
    latest_timeout: Timeout | None = None
    archived: tuple[int, int] = (0, 0)
    """How many moves and shuffles are stored apart, which keeps its snapshot small."""

    def tally(self, seat: int) -> Tally:
        return self.tallies.get(seat, _BLANK)

    def mark(self, seat: int, **values: Any) -> None:
        self.tallies = self.tallies | {seat: replace(self.tally(seat), **values)}

    def add(self, seat: int, **amounts: int) -> None:
        tally = self.tally(seat)
        self.mark(seat, **{name: getattr(tally, name) + more for name, more in amounts.items()})

    def is_own_work(self, feat: Feat) -> bool:
        """Whether the computer made none of the moves that it rests on."""
        if feat.rests_on is None:
            return not self.tally(feat.seat).missed_steps
        return all(step not in self.tally(seat).missed_steps for seat, step in feat.rests_on)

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
        for seat, held_by in enumerate(self.seating):
            if held_by == player_id and not self.tally(seat).has_left:
                return seat
        return None
