"""Everything tables, records and boards need from a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from bot.games.cards import Shuffle
from bot.games.display import Cast, Hand, Question, Scene, Tip
from bot.games.events import Event, Feat, Move, Refusal
from bot.games.honours import Award, Badge
from bot.games.phrases import Phrases
from bot.games.pictures import Picture
from bot.languages import N_, _

MIN_PLAYERS = 2
MAX_PLAYERS = 10
JOIN = "join"
LEAVE = "leave"
SLOW_TABLE = 1.5
"""How much longer than its estimate a game takes at 9 seconds a tap."""

State = TypeVar("State")
View = TypeVar("View")
Rules = dict[str, bool | int]


@dataclass(frozen=True, slots=True)
class HouseRule:
    name: str
    help: str
    """Shown beside the slash command option: 100 characters at most."""
    default: bool | int
    describe: Callable[[int], str]
    """The rule in a few words, for a given value."""
    low: int = 0
    high: int = 1
    opens_at: int | None = None
    """What a new table starts with, where that is not what a record without the rule means."""
    offers: tuple[int, ...] = ()
    """The values in the lobby's settings. By default, the first 25 from `low`."""

    def checked(self, value: object) -> bool | int:
        if (
            isinstance(value, int)
            and type(value) is type(self.default)
            and self.low <= value <= self.high
        ):
            return value
        words = N_("The house rule {rule} must be a whole number from {low} to {high}.")
        if isinstance(self.default, bool):
            words = N_("The house rule {rule} must be true or false.")
        raise Refusal(_(words, rule=self.name, low=self.low, high=self.high))


@dataclass(frozen=True, slots=True)
class HoleResult:
    """How one hole of a longer match came out."""

    scores: tuple[int, ...]
    """By seat, for the scorecard. Lowest wins."""
    counter: int
    """The seat that leads the count-off."""
    drink_reason: str
    """The reason given with the drinks that the count-off counts."""
    numbers: tuple[int, ...] = ()
    """By seat, how far the count runs for them. By default, to the sips that they owe."""
    counts_per_sip: int = 1


class Estimate(NamedTuple):
    """Of one game, for each player, before the pace and limits."""

    seconds: float
    """At 6 seconds a tap."""
    sips_each: float
    most_sips_each: int = 0
    """The most that anyone can owe. 0 where there is no such bound."""
    drinks_each: int = 0
    """By default, one sip at a time."""
    largest_drink: int = 0
    """0 where there is no such bound."""

    @property
    def drinks(self) -> int:
        return self.drinks_each or max(1, round(self.sips_each))


class Contest(NamedTuple):
    """A hand, hole or game whose winner the watchers may pick. All of it is public."""

    number: int
    sides: dict[str, int]
    """Each side's name and seat."""
    is_open: bool


def between_everyone(seats: int, *, is_open: bool) -> Contest:
    """The one contest of a hole or game. Each side is named by its seat, from 1."""
    return Contest(0, {str(seat + 1): seat for seat in range(seats)}, is_open)


class QuickGame(NamedTuple):
    """A value of one house rule that follows the number of players at the deal."""

    rule: str
    label: str
    value_for: Callable[[int], int]


def _nobody(state: object) -> Mapping[int, bool]:
    return {}


@dataclass(frozen=True, kw_only=True)
class Game(Generic[State, View]):
    """A game is a bundle of pure functions over an immutable state."""

    key: str
    """Its name in records, in the ledger and as a slash command."""
    title: str
    icon: str
    pitch: str
    how_to_play: str
    """The first page of its rules. It teaches the game in one phone screen."""
    fine_print: Callable[[Rules], str] = lambda rules: ""
    """The second page: all else that can cost a sip or decide the winner."""
    house_rules: tuple[HouseRule, ...]
    state_type: type[State]
    """A frozen dataclass, saved as JSON. A field added later needs a default."""

    start: Callable[[Rules, int, Shuffle], tuple[State, list[Event]]]
    apply: Callable[[State, Move, Shuffle], tuple[State, list[Event]]]
    """Raises Refusal for an illegal move, before any shuffle."""
    waiting_on: Callable[[State], int | None]
    """The seat that must decide next, or any one of several. None once the game is over."""
    open_verbs: frozenset[str]
    """Moves that need no turn. They do not make other people's buttons stale."""
    round: Callable[[State], object] | None = None
    """Buttons go stale when this changes. Without it, they do with every move that takes a turn."""
    choosing: Callable[[State], Mapping[int, bool]] = _nobody
    """In a round in which seats choose at once: each that is due, and whether it has chosen."""
    seats_latecomers: bool = False
    """Whether the game has JOIN and LEAVE moves. Otherwise seats change between games."""
    hole_result: Callable[[State], HoleResult] | None = None
    """Set if a finished game is one hole of a match, with a count-off and a scorecard."""

    scores: Callable[[State], tuple[int, ...]] | None = None
    """By seat, for a finished game that the lowest score wins. Otherwise most `WINS` win it."""
    hand_score: Callable[[State], Mapping[int, int]] | None = None
    """In place of 1 for each win: by seat, what the hand that has just been won adds or takes."""

    phrases: Phrases = field(default_factory=dict)
    """The words for each fact in its events and refusals. Keys start with the game's own."""
    view: Callable[[State, int | None], View]
    """What a seat may be shown, or a spectator for None. Renderers get nothing else."""
    scene: Callable[[View, Cast], Scene]
    hand: Callable[[View, Cast], Hand | None]
    details: Callable[[View, Cast], str] = lambda view, cast: ""
    """Shown under More."""
    question: Callable[[View, Cast, str], Question | None] = lambda view, cast, verb: None
    """For a choice that `asks`, given as "peek" or "play 2". None makes the move at once.

    It may raise Refusal.
    """
    tips: Callable[[View], Sequence[Tip]] = lambda view: ()
    """For the decision of the seat whose view it is. They get the first that is new to them."""
    picture: Callable[[View, Cast], Picture]
    """Called with the public view of a finished game."""

    best_move: Callable[[State, int], Move | None]
    """The computer's move. Off turn it is asked once, straight after its own turn."""
    cautious_move: Callable[[State, int], Move]
    """The move made for an absent person on turn. It never costs sips by itself."""

    computer_pace: Callable[[State], float | None] = lambda state: None
    """The seconds before the computer's next move, where the table's usual pause is too long."""
    estimate: Callable[[Rules, int], Estimate] | None = None
    """For the lobby: one game with that many players."""
    quick: QuickGame | None = None
    lobby_advice: Callable[[Rules, int], str] = lambda rules, players: ""

    contest: Callable[[State], Contest | None] | None = None
    """Set if watchers can pick a winner. The next win decides it."""
    honours: Callable[[State], list[Feat]] = lambda state: []
    """Asked after each win: feats for its badges and awards."""
    badges: tuple[Badge, ...] = ()
    awards: tuple[Award, ...] = ()
    far_behind: Callable[[Rules], int] = lambda rules: 4
    """By how much a winner must have trailed for it to be a comeback."""
    wins_label: str = N_("Wins")
    """What its wins are called in stats."""
    feats: tuple[tuple[str, str], ...] = ()
    """Stats that add up, as (feat name, label)."""
    best_feats: tuple[tuple[str, str], ...] = ()
    """Stats of which the lowest value is shown."""

    def __post_init__(self) -> None:
        if self.has_everyone_choose and self.round is None:
            raise ValueError(
                f"{self.title} has `choosing`, so it needs `round`. Without that, each seat's"
                " choice would make everyone else's buttons stale."
            )

    def rules_from(self, chosen: Mapping[str, object]) -> Rules:
        """Every house rule, with the chosen values checked and defaults for the rest."""
        known = [rule.name for rule in self.house_rules]
        if unknown := [name for name in chosen if name not in known]:
            words = N_("Unknown house rule {rule}. {game} has {rules}.")
            rule = repr(unknown[0][:40])
            raise Refusal(_(words, rule=rule, game=self.title, rules=", ".join(known)))
        return {r.name: r.checked(chosen.get(r.name, r.default)) for r in self.house_rules}

    @property
    def is_won_whole(self) -> bool:
        """Whether its one win is that of the game, as opposed to a hole's or a hand's."""
        return self.scores is not None and self.hole_result is None

    @property
    def is_scored_by_hands(self) -> bool:
        return self.scores is None and self.hole_result is None

    @property
    def has_everyone_choose(self) -> bool:
        return self.choosing is not _nobody

    def due(self, state: State) -> Mapping[int, bool]:
        """Each seat in this round, and whether it has chosen. A turn is a round of one seat."""
        if choosing := self.choosing(state):
            return choosing
        return {} if (seat := self.waiting_on(state)) is None else {seat: False}

    def awaited(self, state: State) -> list[int]:
        return [seat for seat, has_chosen in self.due(state).items() if not has_chosen]

    def ends_round(self, before: State, move: Move, after: State) -> bool:
        if self.round:
            return self.round(before) != self.round(after)
        return move.verb not in self.open_verbs or self.waiting_on(before) != self.waiting_on(after)

    def opening_rules(self) -> Rules:
        """What a new table starts with, until its host or server chooses otherwise."""
        return self.rules_from(
            {rule.name: rule.opens_at for rule in self.house_rules if rule.opens_at is not None}
        )

    def describe_rules(self, rules: Rules) -> list[str]:
        return [rule.describe(rules.get(rule.name, rule.default)) for rule in self.house_rules]
