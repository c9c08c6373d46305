"""The night's recap: one picture to forward, and the same in words where none can be sent."""

from bot.drinks.recap import Finisher, Recap, champions
from bot.games.display import counted, listed, stacked
from bot.games.pictures import Picture, PictureRow
from cogs.screens.components import GOLD, Message, Upload, container, gallery, text
from cogs.screens.names import escape, shortened, stand_ins

_MOST_ROWS = 10
_MOST_NAMED = 2


def picture(night: Recap) -> Picture:
    everyone = {each.user_id: each.name for each in (*night.last_night, *night.standings)}
    names = dict(zip(everyone, shortened(tuple(everyone.values())), strict=True))
    winners = champions(night.standings)
    rows = tuple(
        PictureRow(
            name=names[each.user_id],
            stand_in=f"Player {place}",
            cells=(f"{each.won} of {each.played}", f"{each.mean_place:g}"),
            bar=each.won,
            winner=each in winners,
        )
        for place, each in enumerate(night.standings[:_MOST_ROWS], 1)
    )
    footer = [
        (
            award.title,
            f"{listed([names[each] for each in user_ids])}, {award.detail.format(figure)}",
        )
        for award, user_ids, figure in night.prizes
    ]
    if night.last_night:
        footer.append(("Last time", _against_last_night(night, names)))
    subtitle = f"{counted(night.games, 'game')}, {counted(len(night.standings), 'player')}"
    columns = ("Won", "Avg. place")
    return Picture("bars", _title(winners, names), subtitle, columns, rows, footer=tuple(footer))


def message(drawn: Picture, upload: Upload | None) -> Message:
    if upload:
        key = [text(words)] if (words := stand_ins(drawn)) else []
        return Message((gallery(upload), *key), uploads=(upload,))
    rows = [f"{escape(row.name)}: won {row.cells[0]}" for row in drawn.rows]
    footer = [f"-# **{label}:** {escape(words)}" for label, words in drawn.footer]
    words = stacked(f"### 🏆 {escape(drawn.title)}", f"-# {drawn.subtitle}", *rows, *footer)
    return Message((container([text(words)], GOLD),))


def _title(winners: list[Finisher], names: dict[int, str]) -> str:
    if not winners:
        return "No champion tonight"
    who = _named(winners, names)
    return f"{who} share the night" if winners[1:] else f"{who} wins the night"


def _against_last_night(night: Recap, names: dict[int, str]) -> str:
    before = champions(night.last_night)
    if not before:
        return "no champion"
    again = [each.user_id for each in before] == [
        each.user_id for each in champions(night.standings)
    ]
    return f"{_named(before, names)} won" + (" too" if again else "")


def _named(people: list[Finisher], names: dict[int, str]) -> str:
    if len(people) > _MOST_NAMED:
        return counted(len(people), "player")
    return listed([names[each.user_id] for each in people])
