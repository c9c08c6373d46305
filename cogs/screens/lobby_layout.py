"""The lobby, and the host's settings for it."""

from discord import ButtonStyle

from bot.drinks.limits import expected_sips, most_sips
from bot.games.contract import MAX_PLAYERS, MIN_PLAYERS, SLOW_TABLE, HouseRule
from bot.games.display import bold, dotted, small, stacked
from bot.languages import N_, _, listed, ngettext
from bot.languages.catalogues import LANGUAGES
from bot.tables.changes import settings
from bot.tables.model import Table
from bot.tables.stored.house_rules import DEFAULT_TURN_SECONDS, describe_timer
from cogs.screens import line_layout
from cogs.screens.buttons import (
    ButtonId,
    close_button,
    game_button,
    game_switch,
    join_button,
    table_button,
)
from cogs.screens.cast import BoardCast, status
from cogs.screens.components import Component, Message, disabled, row, say, select, text

GAME = "GAME"
END_AND_CHANGE = "end-and-set"

_FEW = 3
_MENUS_A_PAGE = 2
_MOST_SWITCHES_LISTED = 1

_HOLES = (0, 1, 2, 3, 6, 9, 18)
_TIMERS = (30, 60, 90, 180, 0)
_LONGEST_RULE = 80  # Of Discord's 100 for an option.
_MOST_OPTIONS = 23  # Of Discord's 25, which leaves room for the present value and Quick.
_POINTS_ONLY = N_("Points only: no drinks")


def lobby(table: Table, cast: BoardCast) -> list[Component]:
    game, count = table.game, len(table.players)
    seats = ", ".join(
        _("{name} (host)", name=cast.player(p.id))
        if p.id == table.host
        else cast.player(p.id) + status(p)
        for p in table.players
    )
    second = table_button(table, _("Leave"), "leave")
    is_shortest = table.setup.quick if game.quick else not game.hole_result
    if _seconds(table) > settings.LONG_SECONDS and not is_shortest:
        second = table_button(table, _("Shorten"), "set", argument=settings.QUICK)
    begin = table_button(table, _("Begin"), "begin", ButtonStyle.success)
    computer = table_button(table, _("Add computer"), "computer")
    taken = _("{number} of {total} seats", number=count, total=MAX_PLAYERS)
    words = stacked(
        f"### {game.icon} {dotted(game.title, taken)}",
        # More people or house rules need its room.
        "" if count > _FEW or _switched(table) else small(_(game.pitch)),
        seats,
        line_layout.on_the_board(table, cast),
        _defending(table, cast),
        _estimate(table),
        small(dotted(*_in_brief(table))),
        small(game.lobby_advice(table.setup.rules, count) if table.pours else ""),
        _("Waiting for a friend, or **Add computer**.") if count < MIN_PLAYERS else "",
    )
    return [
        text(words),
        row(
            join_button(table, ButtonStyle.primary),
            second,
            table_button(table, _("Rules"), "rules"),
            begin if count >= MIN_PLAYERS else disabled(begin),
        ),
        row(
            table_button(table, _("Settings"), "settings"),
            *(line_layout.second_table_button(table) if count >= MAX_PLAYERS else [computer]),
            table_button(table, _("More"), "menu"),
        ),
    ]


def _defending(table: Table, cast: BoardCast) -> str:
    names = [cast.player(each) for each in table.champions if table.find_seated(each)]
    if not names:
        return ""
    words = N_("{names} won last time, and defend the title.")
    if not names[1:]:
        words = N_("{names} won last time, and defends the title.")
    return "🏆 " + _(words, names=listed(names))


def settings_panel(table: Table, setting: str) -> Message:
    """The page with that setting. It is short, so that the lobby shows what each choice means."""
    game, menus = table.game, {}
    if game.hole_result:
        holes = {str(count): _length(count) for count in sorted({*_HOLES, table.setup.holes or 0})}
        menus[settings.HOLES] = _menu(table, settings.HOLES, holes, str(table.setup.holes or 0))
    for rule in (rule for rule in game.house_rules if rule not in settings.switches(game)):
        menus[rule.name] = _menu(table, rule.name, _values(table, rule), _chosen(table, rule))
    menus |= {
        GAME: game_switch(table),
        settings.SWITCH: _switches(table),
        settings.TIMER: _timer(table),
        settings.LANGUAGE: _menu(table, settings.LANGUAGE, LANGUAGES, table.setup.language),
    }
    names = list(menus)
    first = names.index(setting) // _MENUS_A_PAGE * _MENUS_A_PAGE if setting in menus else 0
    page, rest = names[first:][:_MENUS_A_PAGE], names[first:][_MENUS_A_PAGE:]
    turn = table_button(table, _("More settings"), "settings", argument=(rest or names)[0])
    return Message((*(menus[name] for name in page), row(turn, close_button(_("Done")))))


def confirm_change(table: Table, setting: str, value: str) -> Message:
    change = f"{setting} {value}"
    return say(
        _("That ends this match. It counts as it stands, and a new lobby opens. Go ahead?"),
        row(
            game_button(table, _("End the match"), END_AND_CHANGE, change, ButtonStyle.danger),
            close_button(_("Keep playing")),
        ),
    )


def _menu(table: Table, setting: str, options: dict[str, str], chosen: str = "") -> Component:
    placeholder = options.get(chosen, _("Turn a house rule on or off"))
    return select(placeholder, str(ButtonId("set", setting, table.id)), options, chosen)


def _timer(table: Table) -> Component:
    timers = {
        str(seconds): describe_timer(seconds) for seconds in (*_TIMERS, table.setup.turn_seconds)
    }
    return _menu(table, settings.TIMER, timers, str(table.setup.turn_seconds))


def _switches(table: Table) -> Component:
    """Each option says what it will do, so choosing one twice does no harm."""
    rules = [
        (rule.name, rule.describe(rule.high), table.setup.rules.get(rule.name) == rule.high)
        for rule in settings.switches(table.game)
    ]
    rules.append((settings.POINTS_ONLY, _(_POINTS_ONLY), table.setup.points_only))
    options = {
        f"{name} {'off' if is_on else 'on'}": _(
            N_("Turn off: {rule}") if is_on else N_("Turn on: {rule}"), rule=words[:_LONGEST_RULE]
        )
        for name, words, is_on in rules
    }
    return _menu(table, settings.SWITCH, options)


def _length(holes: int) -> str:
    return (
        ngettext("{count} hole", "{count} holes", holes)
        if holes
        else _("As many holes as you like")
    )


def _values(table: Table, rule: HouseRule) -> dict[str, str]:
    offers = rule.offers or range(rule.low, rule.high + 1)[:_MOST_OPTIONS]
    values = {str(value): rule.describe(value) for value in offers}
    if (quick := table.game.quick) and quick.rule == rule.name:
        values[settings.QUICK] = _(quick.label)
    if (chosen := _chosen(table, rule)) not in values:
        values[chosen] = rule.describe(int(chosen))
    return values


def _chosen(table: Table, rule: HouseRule) -> str:
    is_quick = table.setup.quick and table.game.quick and table.game.quick.rule == rule.name
    return settings.QUICK if is_quick else str(table.setup.rules.get(rule.name, rule.default))


def _in_brief(table: Table) -> list[str]:
    """Length and strength, and whatever else is not as usual."""
    game, switches = table.game, settings.switches(table.game)
    is_unusual_timer = table.setup.turn_seconds != DEFAULT_TURN_SECONDS
    words = [_length(table.setup.holes or 0)] if game.hole_result else []
    words += [_values(table, r)[_chosen(table, r)] for r in game.house_rules if r not in switches]
    switched = [rule.describe(table.setup.rules[rule.name]) for rule in _switched(table)]
    if (count := len(switched)) > _MOST_SWITCHES_LISTED:
        switched = [ngettext("{count} more house rule", "{count} more house rules", count)]
    timer = [describe_timer(table.setup.turn_seconds)] if is_unusual_timer else []
    return [*words, *switched, *timer]


def _switched(table: Table) -> list[HouseRule]:
    usual, switches = table.game.opening_rules(), settings.switches(table.game)
    return [r for r in switches if table.setup.rules.get(r.name, r.default) != usual[r.name]]


def _games(table: Table) -> int:
    return (table.setup.holes or 1) if table.game.hole_result else 1


def _seconds(table: Table) -> float:
    return each.seconds * _games(table) if (each := table.estimate()) else 0


def _estimate(table: Table) -> str:
    """What one game or match takes, and pours for someone who has had nothing yet."""
    each = table.estimate()
    if each is None:
        return "" if table.pours else bold(_(_POINTS_ONLY))
    games = _games(table)
    shortest, longest = (_minutes(each.seconds * games * pace) for pace in (1, SLOW_TABLE))
    words = N_("{low}–{high} min")
    if table.game.hole_result and not table.setup.holes:
        words = N_("{low}–{high} min a hole")
    length = _(words, low=shortest, high=longest)
    if not table.pours:
        return bold(dotted(length, _(_POINTS_ONLY)))
    limit, drinks = table.setup.server.nightly_sips, each.drinks * games
    usual = round(expected_sips(limit, each.seconds * games, each.sips_each * games, drinks))
    most = most_sips(limit, longest * 60, each.largest_drink)
    if each.most_sips_each:
        most = min(most, each.most_sips_each * games)
    poured = ngettext(
        "Usually {count} sip each, and at most {most} in that time",
        "Usually {count} sips each, and at most {most} in that time",
        min(usual, most),
        most=most,
    )
    is_paced = usual < round(each.sips_each * games)
    return stacked(
        bold(length), poured, small(_("Anything more becomes penalty points.")) if is_paced else ""
    )


def _minutes(seconds: float) -> int:
    minutes = max(1, round(seconds / 60))
    return minutes if minutes < 15 else round(minutes / 5) * 5
