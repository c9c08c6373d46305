"""Suits, a card's face and other shapes as smooth greyscale masks."""

from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.games.cards import Card, rank_of, suit_of
from cogs.art.font import CAP_HEIGHT, lettering

Point = tuple[float, float]
Curve = tuple[Point, Point, Point]
"""A cubic Bézier curve onward from the previous point: two handles, then its end."""

# Pillow does not smooth the edges of shapes, so they are drawn large and reduced.
_OVERSAMPLING = 4
_STEPS_PER_CURVE = 16


def _line_to(point: Point) -> Curve:
    return point, point, point


def _trace(start: Point, curves: tuple[Curve, ...]) -> Iterator[Point]:
    for curve in curves:
        for step in range(_STEPS_PER_CURVE + 1):
            t = step / _STEPS_PER_CURVE
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
            pulls = list(zip(weights, (start, *curve), strict=True))
            yield sum(w * x for w, (x, _) in pulls), sum(w * y for w, (_, y) in pulls)
        start = curve[-1]


def _symmetric(start: Point, *right_half: Curve) -> list[Point]:
    points = list(_trace(start, right_half))
    return points + [(100 - x, y) for x, y in reversed(points)]


def _circle(x: float, y: float, radius: float) -> list[Point]:
    handle = radius * 0.5523
    right_half = _symmetric(
        (50, y - radius),
        ((50 + handle, y - radius), (50 + radius, y - handle), (50 + radius, y)),
        ((50 + radius, y + handle), (50 + handle, y + radius), (50, y + radius)),
    )
    return [(across + x - 50, down) for across, down in right_half]


def _outlines(symbol: str) -> list[list[Point]]:
    """The filled outlines that make a symbol, in a square of side 100."""
    stem = _symmetric((54, 40), ((53, 76), (56, 90), (70, 100)))
    match symbol:
        case "H":
            lobe = ((56, 0), (99, -4), (99, 33))
            return [_symmetric((50, 24), lobe, ((99, 58), (66, 76), (50, 98)))]
        case "D":
            upper = ((62, 20), (76, 36), (93, 50))
            return [_symmetric((50, 0), upper, ((76, 64), (62, 80), (50, 100)))]
        case "S":
            shoulder = ((64, 22), (96, 36), (96, 60))
            return [_symmetric((50, 0), shoulder, ((96, 86), (60, 90), (50, 64))), stem]
        case "C":
            leaves = [_circle(50, 22, 22), _circle(22, 60, 22), _circle(78, 60, 22)]
            return [*leaves, _circle(50, 52, 12), stem]
        case "crown":
            points = map(_line_to, ((68, 44), (92, 26), (84, 72)))
            jewels = [_circle(50, 12, 9), _circle(8, 25, 8), _circle(92, 25, 8)]
            band = _symmetric((84, 79), _line_to((84, 91)))
            return [_symmetric((50, 12), *points), *jewels, band]
        case "flag":
            return [
                [(26, 0), (34, 0), (34, 94), (26, 94)],
                [(34, 0), (92, 24), (34, 48)],
                [(x * 0.64 - 2, y * 0.18 + 82) for x, y in _circle(50, 50, 50)],
            ]
    raise ValueError(f"No such symbol: {symbol!r}")


@lru_cache(maxsize=32)
def symbol_mask(symbol: str, side: int) -> Image.Image:
    """A suit by its letter, the winner's ``crown``, or a golf ``flag``."""
    large_side = side * _OVERSAMPLING
    large = Image.new("L", (large_side, large_side))
    pen = ImageDraw.Draw(large)
    for outline in _outlines(symbol):
        pen.polygon([(x * large_side / 100, y * large_side / 100) for x, y in outline], 255)
    return large.reduce(_OVERSAMPLING)


@lru_cache(maxsize=32)
def rounded_mask(width: int, height: int, radius: int) -> Image.Image:
    large = Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING))
    box = 0, 0, large.width - 1, large.height - 1
    ImageDraw.Draw(large).rounded_rectangle(box, radius * _OVERSAMPLING, 255)
    return large.reduce(_OVERSAMPLING)


def face_mask(card: Card, width: int, height: int) -> Image.Image:
    """Rank top left and suit bottom right: the diagonal lets both be large."""
    mask = Image.new("L", (width, height))
    margin = round(height * 0.08)

    # The zero of 10 and the tail of Q reach towards the suit, and must not touch it.
    size = round(height * (0.58 if rank_of(card) in ("10", "Q") else 0.66))
    rank = lettering(rank_of(card), size)
    baseline = margin + round(size * CAP_HEIGHT)
    ink_left = (rank.mask.getbbox() or (0,))[0]
    mask.paste(255, (margin - ink_left, baseline + rank.top), rank.mask)

    side = round(height * 0.39)
    corner = (width - side - margin + 2, height - side - margin + 2)
    mask.paste(255, corner, symbol_mask(suit_of(card), side))
    return mask
