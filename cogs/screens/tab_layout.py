"""The leaderboard and personal stats on screen."""

import math
from collections.abc import Sequence
from typing import NamedTuple, cast

from discord import ButtonStyle

from bot.drinks.ledger import GAMES_PLAYED, WALKOUTS
from bot.drinks.results import RIGHT_CALLS
from bot.drinks.standings import GameStats, Measure, Period, Standing
from bot.games.display import amount_text, counted, public_amount, stacked
from bot.games.events import WINS
from bot.games.honours import Badge
from bot.games.pictures import Picture, PictureRow
from bot.games.registry import GAMES, AnyGame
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
    "tonight": "Tonight",
    "week": "Week",
    "month": "Month",
    "all": "All",
}
_SPANS = {"tonight": "last 12 hours", "week": "last 7 days", "month": "last 30 days"}
_TITLES: dict[Measure, str] = {
    "sips": "The tab",
    "wins": "Holes and hands won",
    "games": "Games won",
}
_BUTTONS: dict[Measure, str] = {"sips": "The tab", "wins": "By wins", "games": "By games"}
_UNRANKED = "Games with a single person in them don't count."


class Query(NamedTuple):
    period: Period
    game: str | None
    by: Measure
    page: int
    asker: int

    @classmethod
    def parse(cls, argument: str) -> "Query":
        period, game, by, page, asker, _ = argument.split(" ", 5)
        return cls(cast(Period, period), game or None, cast(Measure, by), int(page), int(asker))

    def button(self, label: str, *, enabled: bool = True, lit: bool = False) -> Component:
        # The label keeps the ids distinct when two buttons lead to the same page.
        argument = f"{self.period} {self.game or ''} {self.by} {self.page} {self.asker} {label}"
        style = ButtonStyle.primary if lit else ButtonStyle.secondary
        return button(label, str(ButtonId("standings", argument)), style, enabled=enabled)

    @property
    def subtitle(self) -> str:
        game = GAMES[self.game].title if self.game else "All games"
        return f"{game}, {_SPANS.get(self.period, 'all time')}"


def page_count(standings: list[Standing]) -> int:
    return max(1, math.ceil(len(standings) / PAGE_SIZE))


def chart(query: Query, standings: list[Standing]) -> Picture:
    shown, first = _page(query, standings), query.page * PAGE_SIZE + 1
    names = shortened(tuple(standing.name for standing in shown))
    rows = tuple(
        PictureRow(
            name=name,
            stand_in=f"Player {place}",
            cells=(_score(query, standing),),
            bar=standing.score,
            note=f"#{standing.rank}",
            # Only wins get a crown. Drinking the most is nothing to aim for.
            winner=standing.rank == 1 and query.by != "sips",
        )
        for place, (standing, name) in enumerate(zip(shown, names, strict=True), first)
    )
    column = "Tab" if query.by == "sips" else "Won"
    return Picture("bars", _TITLES[query.by], query.subtitle, (column,), rows, titled=False)


def leaderboard(
    query: Query, standings: list[Standing], upload: Upload | None, note: str = ""
) -> Message:
    shown = _page(query, standings)
    lines = [stand_ins(chart(query, standings))] if upload else [_line(query, s) for s in shown]
    lines += [_line(query, s) for s in standings if s.user_id == query.asker and s not in shown]
    if not standings:
        lines = [_why_empty(query), f"-# {_UNRANKED}"]
    elif query.by == "sips" and any(standing.points for standing in shown):
        lines.append("-# Penalty points count the same as sips.")
    pages = page_count(standings)
    page = f" · page {query.page + 1} of {pages}" if pages > 1 else ""
    parts = [text(f"**{_TITLES[query.by]}**\n-# {query.subtitle}{page}")]
    parts += [gallery(upload)] if upload else []
    if words := stacked(*lines, f"-# {note}" if note else ""):
        parts.append(text(words))
    first = query._replace(page=0)
    controls = [
        first._replace(by=by).button(label) for by, label in _BUTTONS.items() if by != query.by
    ]
    if pages > 1:
        controls += [
            query._replace(page=query.page - 1).button("Back", enabled=query.page > 0),
            query._replace(page=query.page + 1).button("Next", enabled=query.page + 1 < pages),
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
        sections.append(f"No games on file in this server yet.\n-# {_UNRANKED}")
    earned = [f"-# 🏅 **{badge.title}:** {badge.how}" for badge in badges]
    note = f"-# {counted_since(since)}" if since else ""
    return say(stacked(f"### {escape(name)}", *sections, *earned, note), row(close_button()))


def counted_since(since: float) -> str:
    return f"Games won are counted from <t:{since:.0f}:D>."


def _figures(game: AnyGame, own: GameStats, *, is_own: bool) -> list[str]:
    played, wins = own.sums.get(GAMES_PLAYED, 0), own.sums.get(WINS, 0)
    figures: dict[str, object]
    if game.hole_result:
        figures = {
            "Matches won": f"{own.won} of {own.finished}",
            game.wins_label: f"{wins} of {played}",
        }
    else:
        figures = {"Games": played, "Games won": own.won, game.wins_label: wins}
    figures |= {label: own.lowest[feat] for feat, label in game.best_feats if feat in own.lowest}
    sums = [*game.feats, *[(RIGHT_CALLS, "Backed right")] * bool(game.contest)]
    sums += [(WALKOUTS, "Walkouts")] * game.seats_latecomers
    figures |= {label: own.sums.get(feat, 0) for feat, label in sums}
    figures["Tab"] = (amount_text if is_own else public_amount)(own.sips, own.points)
    return [f"{label}: **{figure}**" for label, figure in figures.items()]


def _why_empty(query: Query) -> str:
    if query.period != "all":
        return "Nothing in this period. **All** shows the rest."
    if query.game:
        return f"Nothing for {GAMES[query.game].title} yet."
    what = "on the tab" if query.by == "sips" else "won"
    return f"Nothing {what} yet. Start with `/golf start` and a friend."


def _page(query: Query, standings: list[Standing]) -> list[Standing]:
    return standings[query.page * PAGE_SIZE : (query.page + 1) * PAGE_SIZE]


def _score(query: Query, standing: Standing) -> str:
    if query.by != "sips":
        return counted(standing.wins, "game" if query.by == "games" else "win")
    return public_amount(standing.sips, standing.points)


def _line(query: Query, standing: Standing) -> str:
    name = escape(shortened((standing.name,))[0])
    name = f"**{name}**" if standing.user_id == query.asker else name
    return f"`#{standing.rank}` {name} · {_score(query, standing)}"
