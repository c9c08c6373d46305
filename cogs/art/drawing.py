"""A shareable picture as a PNG."""

import re
from dataclasses import replace

from bot.games.pictures import Picture
from bot.languages import speaking
from cogs.art.layouts import draw_bars, draw_grid, draw_hands
from cogs.art.names import drawable_name, drawable_text

_LAYOUTS = {"hands": draw_hands, "grid": draw_grid, "bars": draw_bars}


def draw_picture(picture: Picture) -> bytes:
    """The picture as a PNG. This is CPU work: call it off the event loop."""
    with speaking(picture.language):
        return _LAYOUTS[picture.kind](_with_drawable_text(picture)).png()


def _with_drawable_text(picture: Picture) -> Picture:
    rows = tuple(
        replace(
            row,
            name=drawable_name(row.name, row.stand_in),
            cells=tuple(map(drawable_text, row.cells)),
            note=drawable_text(row.note),
        )
        for row in picture.rows
    )
    renamed = {
        row.name: drawn
        for row in (*picture.rows, *picture.mentioned)
        if row.name.strip() and (drawn := drawable_name(row.name, row.stand_in)) != row.name
    }
    return replace(
        picture,
        title=_drawable_heading(picture.title, renamed),
        subtitle=_drawable_heading(picture.subtitle, renamed),
        columns=tuple(map(drawable_text, picture.columns)),
        rows=rows,
        footer=tuple(
            (drawable_text(label), _drawable_heading(words, renamed))
            for label, words in picture.footer
        ),
    )


def _drawable_heading(heading: str, renamed: dict[str, str]) -> str:
    """A heading that mentions a player calls them what their row does."""
    mentioned = sorted((name for name in renamed if name in heading), key=len, reverse=True)
    if mentioned:
        any_name = "|".join(map(re.escape, mentioned))
        heading = re.sub(any_name, lambda name: renamed[name[0]], heading)
    return drawable_text(heading)
