"""What every picture shares: the felt, the heading, and a panel for each row."""

from typing import Literal, NamedTuple

from bot.games.pictures import Picture, PictureRow
from cogs.art.canvas import Canvas
from cogs.art.colours import BRONZE, DARK_FELT, FELT, GOLD, INK, IVORY, MINT, WOOD, Colour
from cogs.art.font import CAP_HEIGHT, fit, lettering, text_width
from cogs.art.shapes import symbol_mask

# A phone shows this at about 290 px, where SMALL_TEXT comes out at 11 px.
WIDTH = 720
SMALL_TEXT = 27
NAME_TEXT = 36
LEFT, RIGHT = 36, WIDTH - 36
"""The edges of what is written in a row."""

_RAIL = 10
_PANEL_MARGIN = 22
_ROW_GAP = 8
_COLUMN_HEADING_LINE = 32
_CROWN_SIDE = 32
_FOOTER_LINE = 44
_FOOTER_LABEL_WIDTH = 202


class Span(NamedTuple):
    """A column's place across the picture."""

    left: int
    right: int
    align: Literal["left", "centre", "right"] = "left"

    @property
    def width(self) -> int:
        return self.right - self.left


class Inks(NamedTuple):
    ground: Colour
    plain: Colour
    quiet: Colour
    accent: Colour


class Strip(NamedTuple):
    """A band across the picture. Heights in it are measured down from its middle."""

    canvas: Canvas
    middle: int
    inks: Inks

    def write(self, text: str, span: Span, size: int, ink: Colour, down: int = 0) -> int:
        """Draws one line, made to fit the span, and returns where it ends."""
        text, size = fit(text, size, span.width)
        spare, line = span.width - text_width(text, size), lettering(text, size)
        left = span.left + {"left": 0, "centre": spare // 2, "right": spare}[span.align]
        baseline = self.middle + down + round(size * CAP_HEIGHT / 2)
        self.canvas.stamp(line.mask, left + line.left, baseline + line.top, ink, self.inks.ground)
        return left + span.width - spare

    def write_name(self, row: PictureRow, span: Span, size: int, down: int = 0) -> int:
        """Writes the name, after a crown if it won, and returns where it ends."""
        if row.winner:
            top = self.middle + down - _CROWN_SIDE // 2 - 1
            crown = symbol_mask("crown", _CROWN_SIDE)
            self.canvas.stamp(crown, span.left, top, self.inks.accent, self.inks.ground)
            span = Span(span.left + _CROWN_SIDE + 8, span.right)
        return self.write(row.name, span, size, self.inks.plain, down)

    def write_name_over_note(self, row: PictureRow, span: Span, size: int) -> None:
        self.write_name(row, span, size, -16 if row.note else 0)
        if row.note:
            self.write(row.note, span, SMALL_TEXT, self.inks.accent, 19)


_ON_FELT = Inks(ground=FELT, plain=IVORY, quiet=MINT, accent=GOLD)
_ON_ROW = Inks(ground=DARK_FELT, plain=IVORY, quiet=MINT, accent=GOLD)
_ON_WINNING_ROW = Inks(ground=GOLD, plain=INK, quiet=BRONZE, accent=INK)


class Table(NamedTuple):
    canvas: Canvas
    headings: Strip
    rows: list[tuple[PictureRow, Strip]]


def lay_table(picture: Picture, row_height: int, heading_lines: int = 1) -> Table:
    """Draws the felt, the title and an empty panel for each row."""
    headings_top = (138 if picture.subtitle else 92) if picture.titled else 16
    rows_top = headings_top + heading_lines * _COLUMN_HEADING_LINE + _ROW_GAP
    height = rows_top + len(picture.rows) * (row_height + _ROW_GAP) - _ROW_GAP + _PANEL_MARGIN
    footer_top = height - _RAIL
    height += len(picture.footer) * _FOOTER_LINE
    canvas = Canvas(WIDTH, height, WOOD)
    canvas.panel((_RAIL, _RAIL, WIDTH - _RAIL, height - _RAIL), 24, FELT, WOOD)
    if picture.titled:
        _write_title(canvas, picture)
    _write_footer(canvas, picture, footer_top)

    rows = []
    for index, row in enumerate(picture.rows):
        top = rows_top + index * (row_height + _ROW_GAP)
        inks = _ON_WINNING_ROW if row.winner else _ON_ROW
        box = (_PANEL_MARGIN, top, WIDTH - _PANEL_MARGIN, top + row_height)
        canvas.panel(box, 14, inks.ground, FELT)
        rows.append((row, Strip(canvas, top + row_height // 2, inks)))
    headings_middle = headings_top + heading_lines * _COLUMN_HEADING_LINE // 2
    return Table(canvas, Strip(canvas, headings_middle, _ON_FELT), rows)


def _write_title(canvas: Canvas, picture: Picture) -> None:
    flag_side = 52
    canvas.stamp(symbol_mask("flag", flag_side), LEFT, 28, GOLD, FELT)
    title = Strip(canvas, 56, _ON_FELT)
    span = Span(LEFT + flag_side + 8, RIGHT)
    # Two who share the night are both named.
    size = 50 if text_width(picture.title, 40) <= span.width else 36
    title.write(picture.title, span, size, GOLD)
    title.write(picture.subtitle, Span(LEFT, RIGHT), 32, IVORY, 53)


def _write_footer(canvas: Canvas, picture: Picture, top: int) -> None:
    for index, (label, words) in enumerate(picture.footer):
        line = Strip(canvas, top + index * _FOOTER_LINE + _FOOTER_LINE // 2 - 4, _ON_FELT)
        line.write(label, Span(LEFT, LEFT + _FOOTER_LABEL_WIDTH - 12), 31, GOLD)
        line.write(words, Span(LEFT + _FOOTER_LABEL_WIDTH, RIGHT), 31, IVORY)
