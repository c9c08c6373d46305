"""Released arguments and attributes that today's classes have no use for themselves."""

import copy
from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter
from pkgutil import resolve_name
from typing import Any

_TABLE_FIELDS = (
    "id guild_id channel_id game_key rules holes turn_seconds points_only host players changed_at"
    " active_at host_active_at waiting_since nudged pause play scores match_over earlier_games"
    " drinks_booked closed"
)
_PLAY_FIELDS = "number seating dealt_in state shuffles moves step recent bookings points count_off"
_HAND_FIELDS = "dealer player dealer_cards player_cards bet loser ending why"


def _events(events: Any) -> None:
    """Sentences, where there are now facts."""
    for cls, fields in (
        (events.Told, "text"),
        (events.Look, "seat card caption"),
        (events.Drink, "seat sips reason text"),
    ):
        sentence = fields.split()[-1]
        _take_arguments(cls, fields, renamed={sentence: "what"})
        _call_the_field(cls, sentence)
        _compare_by(cls, attrgetter(*fields.split()))

    stored = vars(BaseException)["args"]

    def args(refusal: Any) -> tuple[object, ...]:
        given = stored.__get__(refusal)
        return tuple(_worded(each) if isinstance(each, events.Fact) else each for each in given)

    events.Refusal.args = property(args, stored.__set__)
    events.Refusal.__str__ = lambda refusal: _worded(refusal.what)


def _call_the_field(cls: Any, released: str) -> None:
    """`what`, in words and by its released name, to `asdict`, `replace` and subclasses too."""
    field = cls.__dataclass_fields__.pop("what")
    field.name = released
    cls.__dataclass_fields__[released] = field
    setattr(cls, released, property(lambda event: _worded(event.what), cls.what.__set__))


def _brain_damage_state(state: Any) -> None:
    def why(hand: Any) -> Any:
        return resolve_name("bot.games.brain_damage.phrases:why_lost")(hand.ending, *hand.totals)

    _take_arguments(state.FinishedHand, _HAND_FIELDS)
    state.FinishedHand.why = property(why)


def _model(model: Any) -> None:
    """A match's parts, from before it was a value of its own."""

    def set_in_match(play: Any, **changes: Any) -> None:
        if play and (play.match or any(changes.values())):
            play.match = replace(play.match or model.Match(None), **changes)

    def of_match(name: str, default: object) -> property:
        def assign(table: Any, value: object) -> None:
            table.play = copy.copy(table.play)  # `replace` shares it with the original table.
            set_in_match(table.play, holes=table.holes, **{name: value})

        return property(lambda table: getattr(table.match, name, default), assign)

    def recent(play: Any) -> tuple[str, ...]:
        line = resolve_name("cogs.screens.phrases:news_line")
        return tuple(line(play, news) for news in play.news)

    model.Table.scores, model.Table.match_over = of_match("scores", ()), of_match("over", False)
    model.Table.on_last_hole = property(lambda table: getattr(table.match, "is_complete", False))
    model.Play.recent = property(
        recent, lambda play, lines: setattr(play, "news", tuple(map(model.News, lines)))
    )
    model.Play.count_off = property(
        lambda play: play.match and play.match.count_off,
        lambda play, count: set_in_match(play, count_off=count),
    )
    _take_arguments(model.Table, _TABLE_FIELDS)
    _take_arguments(model.Play, _PLAY_FIELDS)


def _actions(actions: Any) -> None:
    def switch_game(draft: Any, actor: Any, game_key: str, rules: Any) -> None:
        actions._require_finished(draft.table, actor)
        actions.open_lobby(draft, actor, game_key, rules)
        actions.deal(draft, actor, after_dealer=None)

    switch_game.__module__ = actions.__name__
    actions.switch_game = switch_game


def _room(room: Any) -> None:
    for name in ("art", "board", "catch_up", "hand_message", "painter", "wire"):
        setattr(room.Room, name, property(attrgetter(f"stage.{name}")))


def _worded(what: object) -> Any:
    return what if isinstance(what, str) else resolve_name("cogs.screens.phrases:worded")(what)


def _compare_by(cls: Any, key: Callable[[Any], object]) -> None:
    cls.__eq__ = lambda one, other: type(other) is type(one) and key(one) == key(other)
    cls.__hash__ = lambda one: hash(key(one))


def _take_arguments(cls: Any, released: str, renamed: dict[str, str] | None = None) -> None:
    """Makes a dataclass take its released fields, in their released order.

    One that is gone is handed to the property of that name, if that can be set.
    """
    order, init, new_names = tuple(released.split()), cls.__init__, renamed or {}
    gone = [name for name in order if name not in (*cls.__dataclass_fields__, *new_names)]

    def adapted(self: Any, *args: Any, **given: Any) -> None:
        given = dict(**dict(zip(order[: len(args)], args, strict=True)), **given)
        retired = {name: given.pop(name) for name in gone if name in given}
        given |= {new: given.pop(old) for old, new in new_names.items() if old in given}
        init(self, **given)
        for name, value in retired.items():
            if getattr(cls, name).fset:
                setattr(self, name, value)

    for name, value in (("__init__", adapted), ("__match_args__", order)):
        setattr(cls, name, value)


ADAPTERS: dict[str, Callable[[Any], None]] = {
    "bot.games.brain_damage.state": _brain_damage_state,
    "bot.games.events": _events,
    "bot.tables.changes.actions": _actions,
    "bot.tables.model": _model,
    "cogs.ui.room": _room,
}
