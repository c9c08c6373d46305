"""The leaderboard on screen."""

import math
from functools import partial
from typing import NamedTuple, cast

from discord import ButtonStyle

from bot.drinks.standings import Measure, Period, Standing
from bot.games.display import (
    dotted,
    either_text,
    small,
    stacked,
)
from bot.games.pictures import Picture, PictureRow, place_stand_in
from bot.games.registry import GAMES, start_commands
from bot.languages import N_, _, ngettext, number
from cogs.screens.buttons import ButtonId, close_button
from cogs.screens.components import (
    GOLD,
    Component,
    Message,
    Upload,
    button,
    gallery,
    panel,
    row,
    text,
)
from cogs.screens.names import escape, labels, stand_ins

PAGE_SIZE = 10
# Each has its button, and then its heading.
_PERIODS: dict[Period, tuple[str, str]] = {
    "tonight": (N_("Tonight"), N_("last 12 hours")),
    "week": (N_("Week"), N_("last 7 days")),
    "month": (N_("Month"), N_("last 30 days")),
    "all": (N_("All"), N_("all time")),
}
_MEASURES: dict[Measure, tuple[str, str]] = {
    "sips": (N_("The tab"), N_("The tab")),
    "wins": (N_("By wins"), N_("Holes and hands won")),
    "games": (N_("By games"), N_("Games won")),
}
UNRANKED = N_("Games with a single person in them don't count.")


class Query(NamedTuple):
    period: Period
    game: str | None
    by: Measure
    page: int
    asker: int
    language: str = ""
    """That of the message, once there is one: it must not change with whoever turns the page."""

    @classmethod
    def parse(cls, argument: str) -> "Query":
        period, game, by, page, asker, label = argument.split(" ", 5)
        which = cast(Period, period), game or None, cast(Measure, by)
        return cls(*which, int(page), int(asker), label.partition("@")[2])

    def button(self, label: str, *, enabled: bool = True, lit: bool = False) -> Component:
        # The label keeps the ids distinct when two buttons lead to the same page.
        argument = f"{self.period} {self.game or ''} {self.by} {self.page} {self.asker} {label}"
        argument += f"@{self.language}"
        style = ButtonStyle.primary if lit else ButtonStyle.secondary
        return button(_(label), str(ButtonId("standings", argument)), style, enabled=enabled)

    @property
    def subtitle(self) -> str:
        game = GAMES[self.game].title if self.game else _("All games")
        return f"{game}, {_(_PERIODS[self.period][1])}"


def page_count(standings: list[Standing]) -> int:
    return max(1, math.ceil(len(standings) / PAGE_SIZE))


def chart(query: Query, standings: list[Standing]) -> Picture:
    shown, first = _page(query, standings), query.page * PAGE_SIZE + 1
    names = _labels(standings)
    rows = tuple(
        PictureRow(
            name=names[standing.user_id],
            stand_in=place_stand_in(place),
            cells=(number(standing.score),),
            bar=standing.score,
            note=f"#{standing.rank}",
            # Only wins get a crown. Drinking the most is nothing to aim for.
            winner=standing.rank == 1 and query.by != "sips",
        )
        for place, standing in enumerate(shown, first)
    )
    column = _("Sips or points") if query.by == "sips" else _("Won")
    return Picture("bars", _(_MEASURES[query.by][1]), query.subtitle, (column,), rows, titled=False)


def leaderboard(
    query: Query,
    standings: list[Standing],
    upload: Upload | None,
    note: str = "",
    *,
    is_private: bool = False,
) -> Message:
    shown, line = _page(query, standings), partial(_line, query, _labels(standings))
    lines = [stand_ins(chart(query, standings))] if upload else list(map(line, shown))
    lines += [line(each) for each in standings if each.user_id == query.asker and each not in shown]
    if not standings:
        lines = [_why_empty(query), small(_(UNRANKED))]
    elif query.by == "sips":
        lines.append(small(_("Penalty points count the same as sips.")))
    pages = page_count(standings)
    page = _("page {number} of {total}", number=query.page + 1, total=pages) if pages > 1 else ""
    parts = [text(f"**{_(_MEASURES[query.by][1])}**\n-# {dotted(query.subtitle, page)}")]
    parts += [gallery(upload)] if upload else []
    if words := stacked(*lines, small(note)):
        parts.append(text(words))
    first = query._replace(page=0)
    controls = [
        first._replace(by=by).button(label)
        for by, (label, _title) in _MEASURES.items()
        if by != query.by
    ]
    if pages > 1:
        controls += [
            query._replace(page=query.page - 1).button(N_("Previous"), enabled=query.page > 0),
            query._replace(page=query.page + 1).button(N_("Next"), enabled=query.page + 1 < pages),
        ]
    periods = [
        first._replace(period=period).button(label, lit=period == query.period)
        for period, (label, _span) in _PERIODS.items()
    ]
    if is_private:
        controls.append(close_button())
    parts += [row(*periods), row(*controls)]
    return Message(panel(parts, GOLD), uploads=(upload,) if upload else ())


def counted_since(since: float) -> str:
    return _("Games won are counted from {date}.", date=f"<t:{since:.0f}:D>")


def _why_empty(query: Query) -> str:
    if query.period != "all":
        return _("Nothing in this period. **All** shows the rest.")
    if query.game:
        return _("Nothing for {game} yet.", game=GAMES[query.game].title)
    if query.by == "sips":
        return _(
            "Nothing on the tab yet. Start with {commands} and a friend.", commands=start_commands()
        )
    return _("Nothing won yet. Start with {commands} and a friend.", commands=start_commands())


def _page(query: Query, standings: list[Standing]) -> list[Standing]:
    return standings[query.page * PAGE_SIZE : (query.page + 1) * PAGE_SIZE]


def _score(query: Query, standing: Standing) -> str:
    if query.by == "games":
        return ngettext("{count} game", "{count} games", standing.score)
    if query.by == "wins":
        return ngettext("{count} win", "{count} wins", standing.score)
    return either_text(standing.score)


def _labels(standings: list[Standing]) -> dict[int, str]:
    return labels({standing.user_id: standing.name for standing in standings})


def _line(query: Query, names: dict[int, str], standing: Standing) -> str:
    name = escape(names[standing.user_id])
    name = f"**{name}**" if standing.user_id == query.asker else name
    return f"`#{standing.rank}` {name} · {_score(query, standing)}"
