"""A picture's facts in words, for people who cannot see it."""

from bot.games.cards import card_name
from bot.games.display import labelled
from bot.games.pictures import Picture, PictureRow
from bot.languages import _, speaking
from bot.languages.catalogues import ENGLISH

ALT_TEXT_LIMIT = 1024
_NAME_LIMITS = (32, 16, 10)


def alt_text(picture: Picture) -> str:
    """Gives up the ends of long names, then details, and only then the last rows."""
    with speaking(picture.language):
        return _within_the_limit(picture)


def _within_the_limit(picture: Picture) -> str:
    heading = [text for text in (picture.title, picture.subtitle) if text]
    footer = [labelled(label, words) for label, words in picture.footer]
    for detailed in (True, False):
        for name_limit in _NAME_LIMITS:
            rows = [_describe_row(picture, row, name_limit, detailed) for row in picture.rows]
            if _length(text := _sentences(heading + rows + footer)) <= ALT_TEXT_LIMIT:
                return text
    heading = [_shorten(text, 100) for text in heading]
    text = _sentences(heading + rows)
    while _length(text) > ALT_TEXT_LIMIT:
        rows.pop()
        rest = _("And {number} more", number=len(picture.rows) - len(rows))
        text = _sentences([*heading, *rows, rest])
    return text


def _describe_row(picture: Picture, row: PictureRow, name_limit: int, detailed: bool) -> str:
    remarks = ", ".join(filter(None, (_("winner") if row.winner else "", row.note)))
    who = _shorten(row.name.strip() or row.stand_in, name_limit)
    if remarks:
        who += f" ({remarks})"
    cells = zip(picture.columns, row.cells, strict=False)
    # German nouns keep their capital.
    in_a_sentence = str.lower if picture.language == ENGLISH else str
    facts = [f"{in_a_sentence(column)} {cell}".strip() for column, cell in cells]
    if picture.kind == "grid":
        by_hole = _("holes {scores}", scores=" ".join(cell or "–" for cell in row.cells[:-1]))
        facts = [by_hole, *facts[-1:]] if detailed else facts[-1:]
    if row.cards and detailed:
        facts.insert(0, " ".join(map(card_name, row.cards)))
    return labelled(who, ", ".join(facts))


def _sentences(parts: list[str]) -> str:
    return " ".join(part if part.endswith((".", "!", "?")) else part + "." for part in parts)


def _shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def _length(text: str) -> int:
    """In UTF-16 units, where an emoji is two: the stricter way that Discord might count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
