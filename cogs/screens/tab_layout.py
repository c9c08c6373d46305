"""The leaderboard and personal stats on screen."""

import math
from collections.abc import Sequence
from typing import NamedTuple, cast

from discord import ButtonStyle

from bot.drinks.ledger import GAMES_PLAYED, WALKOUTS
from bot.drinks.results import RIGHT_CALLS
from bot.drinks.standings import GameStats, Measure, Period, Standing
from bot.games.display import (
    amount_text,
    boldly_labelled,
    labelled,
    out_of,
    public_amount,
    small,
    stacked,
)
from bot.games.events import WINS
from bot.games.honours import Badge
from bot.games.pictures import Picture, PictureRow, place_stand_in
from bot.games.registry import GAMES, AnyGame, start_commands
from bot.languages import N_, _, ngettext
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
    say,
    text,
)
from cogs.screens.names import escape, shortened, stand_ins

PAGE_SIZE = 10
PERIODS: dict[Period, str] = {
    "tonight": N_("Tonight"),
    "week": N_("Week"),
    "month": N_("Month"),
    "all": N_("All"),
}
_SPANS = {
    "tonight": N_("last 12 hours"),
    "week": N_("last 7 days"),
    "month": N_("last 30 days"),
    "all": N_("all time"),
}
_TITLES: dict[Measure, str] = {
    "sips": N_("The tab"),
    "wins": N_("Holes and hands won"),
    "games": N_("Games won"),
}
_BUTTONS: dict[Measure, str] = {
    "sips": N_("The tab"),
    "wins": N_("By wins"),
    "games": N_("By games"),
}
_UNRANKED = N_("Games with a single person in them don't count.")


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
        return f"{game}, {_(_SPANS[self.period])}"


def page_count(standings: list[Standing]) -> int:
    return max(1, math.ceil(len(standings) / PAGE_SIZE))


def chart(query: Query, standings: list[Standing]) -> Picture:
    shown, first = _page(query, standings), query.page * PAGE_SIZE + 1
    names = shortened(tuple(standing.name for standing in shown))
    rows = tuple(
        PictureRow(
            name=name,
            stand_in=place_stand_in(place),
            cells=(_score(query, standing) if query.by == "sips" else str(standing.wins),),
            bar=standing.score,
            note=f"#{standing.rank}",
            # Only wins get a crown. Drinking the most is nothing to aim for.
            winner=standing.rank == 1 and query.by != "sips",
        )
        for place, (standing, name) in enumerate(zip(shown, names, strict=True), first)
    )
    column = _("Tab") if query.by == "sips" else _("Won")
    return Picture("bars", _(_TITLES[query.by]), query.subtitle, (column,), rows, titled=False)


def leaderboard(
    query: Query, standings: list[Standing], upload: Upload | None, note: str = ""
) -> Message:
    shown = _page(query, standings)
    lines = [stand_ins(chart(query, standings))] if upload else [_line(query, s) for s in shown]
    lines += [_line(query, s) for s in standings if s.user_id == query.asker and s not in shown]
    if not standings:
        lines = [_why_empty(query), small(_(_UNRANKED))]
    elif query.by == "sips" and any(standing.points for standing in shown):
        lines.append(small(_("Penalty points count the same as sips.")))
    pages = page_count(standings)
    page = (
        " · " + _("page {number} of {total}", number=query.page + 1, total=pages)
        if pages > 1
        else ""
    )
    parts = [text(f"**{_(_TITLES[query.by])}**\n-# {query.subtitle}{page}")]
    parts += [gallery(upload)] if upload else []
    if words := stacked(*lines, small(note)):
        parts.append(text(words))
    first = query._replace(page=0)
    controls = [
        first._replace(by=by).button(label) for by, label in _BUTTONS.items() if by != query.by
    ]
    if pages > 1:
        controls += [
            query._replace(page=query.page - 1).button(N_("Previous"), enabled=query.page > 0),
            query._replace(page=query.page + 1).button(N_("Next"), enabled=query.page + 1 < pages),
        ]
    periods = [
        first._replace(period=period).button(label, lit=period == query.period)
        for period, label in PERIODS.items()
    ]
    parts += [row(*periods), row(*controls)]
    return Message(panel(parts, GOLD), uploads=(upload,) if upload else ())


def stats(
    name: str,
    by_game: dict[str, GameStats],
    *,
    is_own: bool = False,
    badges: Sequence[Badge] = (),
    since: float | None = None,
) -> Message:
    sections = [
        f"{game.icon} **{game.title}**\n{' · '.join(_figures(game, own, is_own=is_own))}"
        for game in GAMES.values()
        if (own := by_game.get(game.key))
    ]
    if not sections:
        sections.append(stacked(_("No games on file in this server yet."), small(_(_UNRANKED))))
    earned = [f"-# 🏅 {boldly_labelled(_(badge.title), _(badge.how))}" for badge in badges]
    note = f"-# {counted_since(since)}" if since else ""
    return say(stacked(f"### {escape(name)}", *sections, *earned, note), row(close_button()))


def counted_since(since: float) -> str:
    return _("Games won are counted from {date}.", date=f"<t:{since:.0f}:D>")


def _figures(game: AnyGame, own: GameStats, *, is_own: bool) -> list[str]:
    played, wins = own.sums.get(GAMES_PLAYED, 0), own.sums.get(WINS, 0)
    figures: dict[str, object]
    if game.hole_result:
        figures = {
            N_("Matches won"): out_of(own.won, own.finished),
            game.wins_label: out_of(wins, played),
        }
    else:
        figures = {N_("Games"): played, N_("Games won"): own.won, game.wins_label: wins}
    figures |= {label: own.lowest[feat] for feat, label in game.best_feats if feat in own.lowest}
    sums = [*game.feats, *[(RIGHT_CALLS, N_("Backed right"))] * bool(game.contest)]
    sums += [(WALKOUTS, N_("Walkouts"))] * game.seats_latecomers
    figures |= {label: own.sums.get(feat, 0) for feat, label in sums}
    figures[N_("Tab")] = (amount_text if is_own else public_amount)(own.sips, own.points)
    return [labelled(_(label), f"**{figure}**") for label, figure in figures.items()]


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
        return ngettext("{count} game", "{count} games", standing.wins)
    if query.by == "wins":
        return ngettext("{count} win", "{count} wins", standing.wins)
    return public_amount(standing.sips, standing.points)


def _line(query: Query, standing: Standing) -> str:
    name = escape(shortened((standing.name,))[0])
    name = f"**{name}**" if standing.user_id == query.asker else name
    return f"`#{standing.rank}` {name} · {_score(query, standing)}"
