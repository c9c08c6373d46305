"""The lobby, and the host's settings for it."""

from discord import ButtonStyle

from bot.drinks.limits import expected_sips
from bot.games.contract import MIN_PLAYERS, Estimate, HouseRule
from bot.games.display import bold, small, stacked
from bot.languages import N_, _, ngettext
from bot.languages.catalogues import LANGUAGES
from bot.tables.changes import settings
from bot.tables.model import Table
from bot.tables.stored.house_rules import describe_timer
from cogs.screens.buttons import ButtonId, close_button, game_switches, table_button
from cogs.screens.cast import BoardCast, badge
from cogs.screens.components import Component, Message, chooser, row, rows, text
from cogs.screens.fair_layout import next_deal

SECOND_PAGE = "2"

_HOLES = (0, 1, 2, 3, 6, 9, 18)
_TIMERS = (30, 60, 90, 180, 0)
_MOST_OPTIONS = 23  # Of Discord's 25, which leaves room for the present value and Quick.
_POINTS_ONLY = N_("Points only: no drinks")


def lobby(table: Table, cast: BoardCast) -> list[Component]:
    game = table.game
    seats = ", ".join(
        _("{name} (host)", name=cast.player(p.id))
        if p.id == table.host
        else cast.player(p.id) + badge(p)
        for p in table.players
    )
    return [
        text(
            stacked(
                f"### {game.icon} {game.title}",
                # Many house rules need its room.
                "" if len(_switched(table)) > 1 else small(_(game.pitch)),
                _("**{number} of 10 seats:** {names}", number=len(table.players), names=seats),
                next_in_line(table, cast),
                _estimate(table),
                f"-# {' · '.join(_in_brief(table))}",
                next_deal(table),
            )
        ),
        row(
            table_button(table, _("Join"), "join", ButtonStyle.primary),
            table_button(table, _("Leave"), "leave"),
            table_button(table, _("Rules"), "rules"),
            table_button(table, _("Begin"), "begin", ButtonStyle.success),
        ),
        row(
            table_button(table, _("Settings"), "settings"),
            table_button(table, _("Add computer"), "computer"),
            table_button(table, _("More"), "menu"),
        ),
    ]


def next_in_line(table: Table, cast: BoardCast) -> str:
    if not table.line:
        return ""
    behind = f" +{len(table.line) - 1}" if table.line[1:] else ""
    return small(_("Next in line: {name}", name=cast.player(table.line[0].id)) + behind)


def settings_panel(table: Table, *, second_page: bool = False) -> Message:
    """In two pages, so that the lobby above stays in view and shows what each choice means."""
    if second_page:
        turn = table_button(table, _("Back"), "settings")
        menus = [_timer(table), _switches(table)]
        return Message((*menus, *rows([turn, *game_switches(table), close_button(_("Done"))])))
    game, menus = table.game, []
    if game.hole_result:
        holes = {str(count): _length(count) for count in sorted({*_HOLES, table.holes or 0})}
        menus.append(_menu(table, settings.HOLES, holes, str(table.holes or 0)))
    for rule in (rule for rule in game.house_rules if rule not in settings.switches(game)):
        menus.append(_menu(table, rule.name, _values(table, rule), _chosen(table, rule)))
    menus.append(_menu(table, settings.LANGUAGE, LANGUAGES, table.language))
    turn = table_button(table, _("Timer, rules, game"), "settings", argument=SECOND_PAGE)
    return Message((*menus, row(turn, close_button(_("Done")))))


def _menu(table: Table, setting: str, options: dict[str, str], chosen: str = "") -> Component:
    custom_id = str(ButtonId("set", setting, table.id))
    return chooser(
        options.get(chosen, _("Turn a house rule on or off")), custom_id, options, chosen
    )


def _timer(table: Table) -> Component:
    timers = {str(seconds): describe_timer(seconds) for seconds in (*_TIMERS, table.turn_seconds)}
    return _menu(table, settings.TIMER, timers, str(table.turn_seconds))


def _switches(table: Table) -> Component:
    """Each option says what it will do, so choosing one twice does no harm."""
    rules = [
        (rule.name, rule.describe(rule.high), table.rules.get(rule.name) == rule.high)
        for rule in settings.switches(table.game)
    ]
    rules.append((settings.POINTS_ONLY, _(_POINTS_ONLY), table.points_only))
    options = {
        f"{name} {'off' if is_on else 'on'}": _(
            N_("Turn off: {rule}") if is_on else N_("Turn on: {rule}"), rule=words
        )
        for name, words, is_on in rules
    }
    return _menu(table, settings.SWITCH, options)


def _length(holes: int) -> str:
    return ngettext("{count} hole", "{count} holes", holes) if holes else _("Hole by hole")


def _values(table: Table, rule: HouseRule) -> dict[str, str]:
    offers = rule.offers or range(rule.low, rule.high + 1)[:_MOST_OPTIONS]
    values = {str(value): rule.describe(value) for value in offers}
    if (quick := table.game.quick) and quick.rule == rule.name:
        values[settings.QUICK] = _(quick.label)
    if (chosen := _chosen(table, rule)) not in values:
        values[chosen] = rule.describe(int(chosen))
    return values


def _chosen(table: Table, rule: HouseRule) -> str:
    is_quick = table.quick and table.game.quick and table.game.quick.rule == rule.name
    return settings.QUICK if is_quick else str(table.rules.get(rule.name, rule.default))


def _in_brief(table: Table) -> list[str]:
    """Length, strength and timer, and the other house rules where they are not the usual ones."""
    game, switches = table.game, settings.switches(table.game)
    words = [_length(table.holes or 0)] if game.hole_result else []
    switched = _switched(table)
    for rule in game.house_rules:
        if rule not in switches:
            words.append(_values(table, rule)[_chosen(table, rule)])
        elif rule in switched:
            words.append(rule.describe(table.rules.get(rule.name, rule.default)))
    return [*words, describe_timer(table.turn_seconds)]


def _switched(table: Table) -> list[HouseRule]:
    usual, switches = table.game.opening_rules(), settings.switches(table.game)
    return [r for r in switches if table.rules.get(r.name, r.default) != usual[r.name]]


def _estimate(table: Table) -> str:
    game = table.game
    if game.estimate is None:
        return bold(_(_POINTS_ONLY)) if table.points_only else ""
    each = game.estimate(table.rules_to_deal, max(MIN_PLAYERS, len(table.players)))
    games = (table.holes or 1) if game.hole_result else 1
    minutes = max(1, round(each.seconds * games / 60))
    minutes = minutes if minutes < 15 else round(minutes / 5) * 5
    length = ngettext("About {count} minute", "About {count} minutes", minutes)
    if game.hole_result and not table.holes:
        length = ngettext("A hole: about {count} minute", "A hole: about {count} minutes", minutes)
    return bold(f"{length}, {_poured(table, each, games)}")


def _poured(table: Table, each: Estimate, games: int) -> str:
    if table.points_only:
        # Translators: these follow "About 20 minutes, ".
        return _("points only: no drinks")
    drinks = (each.drinks_each or max(1, round(each.sips_each))) * games
    low, high = sorted(
        round(expected_sips(table.nightly_sips, each.seconds * games, sips * games, drinks))
        for sips in (each.sips_each, each.most_sips_each or each.sips_each)
    )
    if low < high:
        return ngettext("{low}–{count} sip each", "{low}–{count} sips each", high, low=low)
    return ngettext("about {count} sip each", "about {count} sips each", high)
