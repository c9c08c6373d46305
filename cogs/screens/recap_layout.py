"""A night's recap and the champions: a picture to forward, or words where none can be sent."""

from bot.drinks.nights import Champions, Finisher, Names, Night, Recap
from bot.games.display import boldly_labelled, labelled, players_text, small, stacked
from bot.games.pictures import Picture, PictureRow, place_stand_in
from bot.languages import N_, _, listed, ngettext, number
from bot.tables.model import FORMER_PLAYER
from cogs.screens.components import GOLD, Message, Upload, container, gallery, text
from cogs.screens.names import escape, labels, stand_ins

_MOST_ROWS = 12
_MOST_CHAMPIONS = 8
_MOST_NAMED = 2


class _People:
    def __init__(self, names: Names) -> None:
        known = labels({user_id: name for user_id, name in names.items() if name is not None})
        self._labels = {user_id: known.get(user_id, _(FORMER_PLAYER)) for user_id in names}
        self._named: dict[int, None] = {}

    def row(
        self, user_id: int, place: int, *cells: str, bar: int = 0, won: bool = False
    ) -> PictureRow:
        return PictureRow(self._labels[user_id], place_stand_in(place), cells, bar=bar, winner=won)

    def named(self, user_ids: list[int]) -> str:
        if len(user_ids) > _MOST_NAMED:
            return players_text(len(user_ids))
        self._named |= dict.fromkeys(user_ids)
        return listed([self._labels[user_id] for user_id in user_ids])

    def without_a_row(self, shown: list[int]) -> tuple[PictureRow, ...]:
        others = (user_id for user_id in self._named if user_id not in shown)
        return tuple(self.row(each, place) for place, each in enumerate(others, len(shown) + 1))


def picture(recap: Recap, *, is_final: bool) -> Picture:
    standings, shown = recap.standings, recap.standings[:_MOST_ROWS]
    finishers = {each.user_id: each.name for each in standings}
    people = _People(recap.guests | (recap.last_champions or {}) | finishers)
    rows = tuple(
        people.row(
            each.user_id, place, *_cells(each), bar=each.score, won=each.is_champion and is_final
        )
        for place, each in enumerate(shown, 1)
    )
    best = [each.user_id for each in standings if each.is_champion]
    more = len(standings) - len(shown)
    footer = [("", _("And {number} more", number=more))] if more else []
    footer += [
        (_(award.title), _(award.detail, names=people.named(ids), number=figure))
        for award, ids, figure in recap.prizes
    ]
    if recap.last_champions is not None:
        footer.append((_("Last time"), _won(people, list(recap.last_champions))))
    games = ngettext("{count} game", "{count} games", recap.games)
    return Picture(
        "bars",
        _title(people.named(best), len(best), is_final=is_final),
        f"{games}, {players_text(len(standings))}",
        (_("Score"), _("Won"), _("Avg. place")),
        rows,
        footer=tuple(footer),
        mentioned=people.without_a_row([each.user_id for each in shown]),
    )


def _cells(own: Finisher) -> tuple[str, ...]:
    won = _("{number} of {total}", number=own.won, total=own.played)
    return str(own.score), won, number(round(own.mean_place, 1))


def message(drawn: Picture, recap: Recap, upload: Upload | None) -> Message:
    line = N_("{name}: {score}, won {games}")
    rows = [_(line, name=escape(r.name), score=r.cells[0], games=r.cells[1]) for r in drawn.rows]
    note = small(f"{_date(recap.night)} · {_how_it_was_decided(recap)}")
    return _posted(drawn, rows, note, upload)


def champions_picture(champions: Champions) -> Picture:
    shown = champions.titles[:_MOST_CHAMPIONS]
    lately = {user_id: name for _when, names in champions.latest for user_id, name in names.items()}
    people = _People(lately | {user_id: name for user_id, name, _nights in champions.titles})
    rows = tuple(
        people.row(user_id, place, str(won), bar=won, won=won == shown[0][2])
        for place, (user_id, _name, won) in enumerate(shown, 1)
    )
    more = len(champions.titles) - len(shown)
    footer = [("", _("And {number} more", number=more))] if more else []
    footer += [
        (_night(champions, ago), _won(people, list(names)))
        for ago, (_when, names) in enumerate(champions.latest)
    ]
    return Picture(
        "bars",
        _("Champions"),
        ngettext("{count} night", "{count} nights", champions.nights),
        (_("Nights won"),),
        rows,
        footer=tuple(footer),
        mentioned=people.without_a_row([user_id for user_id, _name, _nights in shown]),
    )


def champions_message(drawn: Picture, champions: Champions, upload: Upload | None) -> Message:
    """The dates are text, so that each reader has them in their own time zone."""
    dates = (
        labelled(_night(champions, ago), _date(night))
        for ago, (night, _names) in enumerate(champions.latest)
    )
    rows = [labelled(escape(row.name), row.cells[0]) for row in drawn.rows]
    return _posted(drawn, rows, small(" · ".join(dates)), upload)


def _posted(drawn: Picture, rows: list[str], note: str, upload: Upload | None) -> Message:
    if upload:
        return Message((gallery(upload), text(stacked(note, stand_ins(drawn)))), uploads=(upload,))
    footer = [
        small(boldly_labelled(label, escape(words)) if label else words)
        for label, words in drawn.footer
    ]
    words = stacked(f"### 🏆 {escape(drawn.title)}", small(drawn.subtitle), *rows, *footer, note)
    return Message((container([text(words)], GOLD),))


def _title(who: str, how_many: int, *, is_final: bool) -> str:
    if not how_many:
        return _("No champion") if is_final else _("Nobody leads yet")
    if how_many == 1:
        return _(
            N_("{name} wins the night") if is_final else N_("{name} leads the night"), name=who
        )
    return _(N_("{names} share the night") if is_final else N_("{names} share the lead"), names=who)


def _how_it_was_decided(recap: Recap) -> str:
    rule = _("A win scores 1 for each other person in that game.")
    level = [each for each in recap.standings if each.score == recap.standings[0].score > 0]
    if sum(each.is_champion for each in level) > 1:
        return f"{rule} " + _("Level on score and average place.")
    if level[1:]:
        return f"{rule} " + _("Level on score, so the better average place decides.")
    return rule


def _won(people: _People, user_ids: list[int]) -> str:
    return people.named(user_ids) if user_ids else _("No champion")


def _night(champions: Champions, ago: int) -> str:
    return _("Night {number}", number=champions.nights - ago)


def _date(night: Night) -> str:
    return f"<t:{night.began:.0f}:d>"
