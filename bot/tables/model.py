"""A table as it is stored. A change to its shape needs a migration."""

from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Literal

from bot.drinks.limits import DEFAULT_SIP_LIMIT
from bot.games.contract import MIN_PLAYERS, Estimate, Rules
from bot.games.events import Fact
from bot.games.fairness import new_secret
from bot.games.record import Record
from bot.games.registry import GAMES, AnyGame
from bot.languages import N_
from bot.languages.catalogues import ENGLISH
from bot.tables.play import Match, OwedLook, Play

MISSES_TO_AUTOPILOT = 2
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
    gave_way: bool = False
    """They lost their seat to someone in line, and take nobody else's before the next deal."""
    language: str = ENGLISH
    """Of their latest tap, for private messages that others' moves bring about."""

    @property
    def is_person(self) -> bool:
        return self.id > 0

    @property
    def is_computer(self) -> bool:
        return not (self.is_person or self.gone)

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
class Notice:
    """Something that one person is to be told. It is kept until they have had time to read it."""

    user_id: int
    language: str
    what: Fact
    at: float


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
    is_last_call: bool = False


@dataclass(frozen=True, slots=True)
class Choices:
    """What its hosts have chosen for a table. In a lobby, the rest follows its server."""

    rules: dict[str, Rules] = field(default_factory=dict)
    """By game."""
    turn_seconds: int | None = None
    language: str | None = None


@dataclass(frozen=True, slots=True)
class FromServer:
    """Those of its server's rules that a table needs between one lobby and the next."""

    nightly_sips: int = DEFAULT_SIP_LIMIT
    language: str | None = None
    awaits_moderator: bool = False
    """Its rules were lost with a database, so all play for points until they are confirmed."""


@dataclass
class Setup:
    """What is played, and how. It changes in a lobby, or from the server's rules."""

    game_key: str
    rules: Rules = field(default_factory=Rules)
    holes: int | None = None
    """The length chosen for its matches."""
    quick: bool = False
    """Whether a game that has a quick form is dealt in it."""
    turn_seconds: int = 0
    """0 means no deadline."""
    points_only: bool = False
    language: str = ENGLISH
    """Of everything public."""
    choices: Choices = field(default_factory=Choices)
    server: FromServer = field(default_factory=FromServer)


@dataclass
class Activity:
    """When things last happened. An outage moves these on together."""

    changed_at: float
    active_at: float
    """When a person at the table last did something."""
    host_active_at: float


@dataclass(frozen=True, slots=True)
class NextDeal:
    """What the next shuffle will be made from."""

    secret: str = field(default_factory=new_secret, repr=False)
    """Only its commitment may be shown."""
    words: tuple[Word, ...] = ()


@dataclass
class SoFar:
    """Over all of a table's games."""

    games_dealt: int = 0
    drinks_booked: int = 0
    has_ranked_result: bool = False


@dataclass(kw_only=True)
class Table:
    """Never changed once committed: an action works on a `draft_copy`."""

    id: int
    guild_id: int
    channel_id: int
    setup: Setup
    host: int
    players: tuple[Player, ...]
    """In joining order."""
    line: tuple[Player, ...] = ()
    """Those who wait for a seat."""
    last_placed: tuple[int, ...] = ()
    """The people in the latest result, from the last place up."""
    champions: tuple[int, ...] = ()
    """Of the server's last night, while this is the first lobby of a new one."""
    play: Play | None = None
    """None in the lobby."""
    clock: TurnClock
    pause: Literal["host", "away"] | None = None
    closed: str | None = None
    """A key for why it closed. A closed table is no longer stored."""
    next_deal: NextDeal = field(default_factory=NextDeal)
    notices: tuple[Notice, ...] = ()
    activity: Activity
    so_far: SoFar = field(default_factory=SoFar)

    @classmethod
    def opened(
        cls, *, table_id: int, guild_id: int, channel_id: int, setup: Setup, host: Actor, now: float
    ) -> "Table":
        return cls(
            id=table_id,
            guild_id=guild_id,
            channel_id=channel_id,
            setup=setup,
            host=host.id,
            players=(Player(host.id, host.name, language=host.language),),
            clock=TurnClock(now),
            activity=Activity(changed_at=now, active_at=now, host_active_at=now),
        )

    def draft_copy(self) -> "Table":
        # Every other field is immutable, or replaced whole.
        draft = Table(**vars(self))
        draft.setup = Setup(**vars(self.setup))
        draft.activity = Activity(**vars(self.activity))
        draft.so_far = SoFar(**vars(self.so_far))
        draft.play = self.play and Play(**vars(self.play))
        return draft

    @property
    def game(self) -> AnyGame:
        return GAMES[self.setup.game_key]

    @property
    def rules_to_deal(self) -> Rules:
        quick = self.game.quick if self.setup.quick else None
        players = max(MIN_PLAYERS, len(self.seated))
        return (
            self.setup.rules | {quick.rule: quick.value_for(players)} if quick else self.setup.rules
        )

    @property
    def pours(self) -> bool:
        return not (self.setup.points_only or self.setup.server.awaits_moderator)

    def estimate(self) -> Estimate | None:
        """Of the next game, with those who are seated now."""
        players = max(MIN_PLAYERS, len(self.seated))
        return self.game.estimate(self.rules_to_deal, players) if self.game.estimate else None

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
        if GAMES[self.setup.game_key].waiting_on(self.play.state) is not None:
            return Phase.PAUSED if self.pause else Phase.PLAYING
        match = self.play.match
        if match is None or match.over:
            return Phase.OVER
        if match.count_off:
            return Phase.COUNTING
        return Phase.LAST_REVEAL if match.is_complete else Phase.BETWEEN_HOLES

    @property
    def deadline(self) -> float | None:
        if self.setup.turn_seconds and self.thinking:
            return self.clock.since + (self.clock.allowed or self.setup.turn_seconds)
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

    def waits_only_for(self, player: Player) -> bool:
        return player in self.awaited and all(other == player for other in self.thinking)

    def has_scored(self, player_id: int) -> bool:
        match = self.match
        return match is not None and player_id in set(match.merits).union(*match.scores)

    def find(self, player_id: int) -> Player | None:
        for player in self.players:
            if player.id == player_id:
                return player
        return None

    def find_seated(self, player_id: int) -> Player | None:
        player = self.find(player_id)
        return None if player is None or player.gone else player

    def place_in_line(self, player_id: int) -> int | None:
        """From 1."""
        waiting = [player.id for player in self.line]
        return waiting.index(player_id) + 1 if player_id in waiting else None

    def put_game_away(self) -> None:
        if self.play:
            self.so_far.games_dealt, self.play = self.play.number, None

    def go_back_to_lobby(self) -> None:
        self.put_game_away()
        self.players = tuple(self.seated)

    def owed_to(self, user_id: int) -> list[OwedLook | Notice]:
        play = self.play
        if not (self.notices or (play and play.looks)):
            return []
        looks = [look for look in play.looks if play.seating[look.seat] == user_id] if play else []
        return [*looks, *(notice for notice in self.notices if notice.user_id == user_id)]

    def language_of(self, player_id: int) -> str:
        known = (player for player in self.players + self.line if player.id == player_id)
        return next(known, self.setup).language

    def at(self, seat: int) -> Player:
        player = self.play and self.find(self.play.seating[seat])
        assert player, "seats exist only in a game, and each has a player"
        return player

    def has_left(self, seat: int) -> bool:
        return self.at(seat).gone or bool(self.play and self.play.tally(seat).has_left)

    def put(self, player: Player) -> None:
        self.players = tuple(player if old.id == player.id else old for old in self.players)

    def record(self) -> Record:
        """The current game, without people's names."""
        assert self.play, "a lobby has no record"
        play = self.play
        players = map(self.at, range(len(play.seating)))
        names = [FORMER_PLAYER if player.is_person else player.name for player in players]
        blank = Record(
            self.setup.game_key, self.setup.rules, ("",) * play.dealt_in, play.shuffles, play.moves
        )
        return blank.renamed(names)._replace(proof=play.proof)
