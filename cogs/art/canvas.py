"""A drawing surface that stays paletted, since that encodes several times faster than RGB.

Edges are still smooth: the palette holds a ramp of shades for each ink on each ground that it
is used on, and a mask's greys are mapped to that ramp.
"""

import io
from functools import cache, lru_cache

from PIL import Image

from bot.games.cards import Card, suit_of
from cogs.art.colours import (
    BRONZE,
    DARK_FELT,
    FELT,
    GOLD,
    INK,
    IVORY,
    MINT,
    RED,
    SUIT_COLOURS,
    WOOD,
    Colour,
)
from cogs.art.shapes import face_mask, rounded_mask

CARD_WIDTH, CARD_HEIGHT = 70, 82


_INKS_ON_GROUND: dict[Colour, tuple[Colour, ...]] = {
    WOOD: (FELT,),
    FELT: (IVORY, MINT, GOLD, DARK_FELT),
    DARK_FELT: (IVORY, MINT, GOLD, INK),
    GOLD: (INK, BRONZE),
    INK: (IVORY,),
    IVORY: (INK, RED),
}
_RAMPS = tuple((ink, ground) for ground, inks in _INKS_ON_GROUND.items() for ink in inks)
_SHADES = 256 // len(_RAMPS)


class Canvas:
    """Each method is told the ground it draws on, to blend edges into it."""

    def __init__(self, width: int, height: int, ground: Colour) -> None:
        self._indexes = Image.new("L", (width, height), _solid(ground))

    def stamp(self, mask: Image.Image, x: int, y: int, ink: Colour, ground: Colour) -> None:
        coverage = mask.tobytes()
        shades = Image.frombytes("L", mask.size, coverage.translate(_ramp(ink, ground)))
        inked = Image.frombytes("1", mask.size, coverage, "raw", "1;8")
        self._indexes.paste(shades, (x, y), inked)

    def panel(
        self, box: tuple[int, int, int, int], radius: int, ink: Colour, ground: Colour
    ) -> None:
        """Fills a box (left, top, right, bottom) with rounded corners."""
        left, top, right, bottom = box
        self._indexes.paste(_solid(ink), box)
        xs, ys = (left, right - radius), (top, bottom - radius)
        for (column, row), corner in _corners(radius, ink, ground).items():
            self._indexes.paste(corner, (xs[column], ys[row]))

    def card(self, card: Card, x: int, y: int, ground: Colour) -> None:
        self._indexes.paste(_card_sprite(card, ground)._indexes, (x, y))

    def png(self) -> bytes:
        image = self._indexes.copy()
        image.putpalette(_palette())
        png = io.BytesIO()
        image.save(png, "PNG", compress_level=1)
        return png.getvalue()


@cache
def _palette() -> bytes:
    return bytes(
        round(under + (over - under) * shade / (_SHADES - 1))
        for ink, ground in _RAMPS
        for shade in range(_SHADES)
        for over, under in zip(ink, ground, strict=True)
    )


@cache
def _ramp(ink: Colour, ground: Colour) -> bytes:
    """The palette index for each grey of a mask."""
    first = _RAMPS.index((ink, ground)) * _SHADES
    return bytes(first + round(grey * (_SHADES - 1) / 255) for grey in range(256))


@cache
def _solid(colour: Colour) -> int:
    ink, ground = next(ramp for ramp in _RAMPS if colour in ramp)
    return _ramp(ink, ground)[255 if colour == ink else 0]


@lru_cache(maxsize=32)
def _corners(radius: int, ink: Colour, ground: Colour) -> dict[tuple[int, int], Image.Image]:
    disc = rounded_mask(2 * radius, 2 * radius, radius).point(list(_ramp(ink, ground)))
    return {
        (x, y): disc.crop((x * radius, y * radius, (x + 1) * radius, (y + 1) * radius))
        for x in (0, 1)
        for y in (0, 1)
    }


@lru_cache(maxsize=128)
def _card_sprite(card: Card, ground: Colour) -> Canvas:
    sprite = Canvas(CARD_WIDTH, CARD_HEIGHT, ground)
    sprite.panel((0, 0, CARD_WIDTH, CARD_HEIGHT), 9, INK, ground)
    outline = 2
    width, height = CARD_WIDTH - 2 * outline, CARD_HEIGHT - 2 * outline
    sprite.stamp(rounded_mask(width, height, 9 - outline), outline, outline, IVORY, INK)
    ink = SUIT_COLOURS[suit_of(card)]
    sprite.stamp(face_mask(card, width, height), outline, outline, ink, IVORY)
    return sprite
