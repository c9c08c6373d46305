"""Where things go in each kind of picture. All text given to these must be drawable."""

import math

from bot.games.pictures import Picture, PictureRow
from bot.languages import _
from cogs.art.canvas import CARD_HEIGHT, CARD_WIDTH, Canvas
from cogs.art.font import text_width
from cogs.art.table import LEFT, NAME_TEXT, RIGHT, SMALL_TEXT, Span, Strip, lay_table

_GAP = 12
_LINE = 32
_TOTAL = Span(RIGHT - 72, RIGHT, "right")
_HOLES_PER_LINE = 9
_BAR_HEIGHT = 14
_CELL_TEXT = 32
_ROOMY_ROWS = 4
_CARDS_WIDTH = 380


def draw_hands(picture: Picture) -> Canvas:
    roomy = len(picture.rows) <= _ROOMY_ROWS
    table = lay_table(picture, CARD_HEIGHT + (14 if roomy else 2), heading_lines=roomy)
    most = max(len(row.cards) for row in picture.rows)
    # A long hand is fanned.
    card_step = min(CARD_WIDTH + 4, (_CARDS_WIDTH - CARD_WIDTH - 4) // max(most - 1, 1))
    cards_left = _TOTAL.left - (most - 1) * card_step - CARD_WIDTH - 4
    if roomy:
        table.headings.write(picture.columns[-1], _TOTAL, SMALL_TEXT, table.headings.inks.quiet)
    for row, strip in table.rows:
        strip.write_name_over_note(row, Span(LEFT, cards_left - _GAP), NAME_TEXT)
        top = strip.middle - CARD_HEIGHT // 2
        for slot, card in enumerate(row.cards):
            table.canvas.card(card, cards_left + slot * card_step, top, strip.inks.ground)
        strip.write(row.cells[-1], _TOTAL, 54, strip.inks.accent)
    return table.canvas


def draw_grid(picture: Picture) -> Canvas:
    """A long round wraps inside each row, so that every name and total appears once."""
    holes = len(picture.columns) - 1
    lines = max(math.ceil(holes / _HOLES_PER_LINE), 1)
    per_line = max(math.ceil(holes / lines), 1)
    roomy = per_line <= 6
    hole_width = 54 if roomy else 43
    holes_left = _TOTAL.left - 4 - per_line * hole_width
    has_notes = any(row.note for row in picture.rows)
    table = lay_table(picture, max(lines * _LINE + 16, 80 if has_notes else 62), lines)

    def write_holes(strip: Strip, values: tuple[str, ...], size: int) -> None:
        for hole, value in enumerate(values):
            line, column = divmod(hole, per_line)
            left = holes_left + column * hole_width
            # Lines alternate in colour, to be matched with their line of hole numbers.
            ink = strip.inks.quiet if line % 2 else strip.inks.plain
            down = line * _LINE - (lines - 1) * _LINE // 2
            strip.write(value, Span(left, left + hole_width, "centre"), size, ink, down)

    headings = table.headings
    headings.write(
        _("Hole"), Span(LEFT, holes_left - _GAP, "right"), SMALL_TEXT, headings.inks.quiet
    )
    write_holes(headings, picture.columns[:-1], SMALL_TEXT)
    headings.write(picture.columns[-1], _TOTAL, SMALL_TEXT, headings.inks.accent)
    for row, strip in table.rows:
        strip.write_name_over_note(row, Span(LEFT, holes_left - 8), NAME_TEXT if roomy else 34)
        write_holes(strip, row.cells[:-1], 32 if roomy else 29)
        strip.write(row.cells[-1], _TOTAL, 42, strip.inks.accent)
    return table.canvas


def draw_bars(picture: Picture) -> Canvas:
    roomy = len(picture.rows) <= _ROOMY_ROWS
    table = lay_table(picture, 80 if roomy else 68)
    cell_spans = _measure_cells(picture)
    rank_width = max((text_width(_rank(row), _CELL_TEXT) for row in picture.rows), default=0)
    ranks = Span(LEFT, LEFT + min(rank_width, 100))
    names = Span(ranks.right + _GAP if rank_width else LEFT, cell_spans[0].left - 2 * _GAP)
    longest_bar = max((row.bar for row in picture.rows), default=0)

    for heading, span in zip(picture.columns, cell_spans, strict=True):
        table.headings.write(heading, span, SMALL_TEXT, table.headings.inks.quiet)
    for row, strip in table.rows:
        strip.write(_rank(row), ranks, _CELL_TEXT, strip.inks.quiet)
        _write_name_beside_note(strip, row, names, -13 if longest_bar > 0 else 0)
        if row.bar > 0:
            length = max(names.width * row.bar // longest_bar, _BAR_HEIGHT)
            top = strip.middle + (15 if roomy else 12)
            box = (names.left, top, names.left + length, top + _BAR_HEIGHT)
            table.canvas.panel(box, _BAR_HEIGHT // 2, strip.inks.accent, strip.inks.ground)
        for cell, span in zip(row.cells, cell_spans, strict=False):
            strip.write(cell, span, _CELL_TEXT, strip.inks.plain)
    return table.canvas


def _rank(row: PictureRow) -> str:
    return row.note if row.note.startswith("#") else ""


def _write_name_beside_note(strip: Strip, row: PictureRow, span: Span, down: int) -> None:
    note = "" if _rank(row) else row.note
    note_width = min(text_width(note, SMALL_TEXT) + _GAP, span.width // 2) if note else 0
    name_end = strip.write_name(row, Span(span.left, span.right - note_width), NAME_TEXT, down)
    if note:
        strip.write(note, Span(name_end + _GAP, span.right), SMALL_TEXT, strip.inks.quiet, down + 3)


def _measure_cells(picture: Picture) -> list[Span]:
    """Columns as wide as their contents, packed against the right edge."""
    spans: list[Span] = []
    right = RIGHT
    widest_allowed = 390 // len(picture.columns)
    for index, heading in reversed(list(enumerate(picture.columns))):
        widths = [text_width(heading, SMALL_TEXT)]
        widths += [text_width(row.cells[index], _CELL_TEXT) for row in picture.rows]
        left = right - min(max(widths), widest_allowed)
        spans.insert(0, Span(left, right, "centre" if spans else "right"))
        right = left - 2 * _GAP
    return spans
