"""The deck as Discord application emojis."""

import io

from PIL import Image, ImageChops, ImageDraw

from bot.games.cards import FULL_DECK, Card, suit_of
from cogs.art.colours import CARD_EDGE, DARK_FELT, FELT, GOLD, IVORY, SUIT_COLOURS
from cogs.art.font import lettering
from cogs.art.shapes import face_mask, rounded_mask, symbol_mask

# An uploaded emoji's image cannot be edited: raise the number whenever the art changes.
_PREFIX = "c2_"
_BACK_SLOTS = range(7)

_SIDE = 128
# Narrower than the emoji, so that cards written side by side keep a gap.
_CARD_WIDTH = 112
_CORNER_RADIUS = 15


def face_emoji_name(card: Card) -> str:
    return _PREFIX + card


def back_emoji_name(slot: int) -> str:
    """Slots 1 to 6 are the numbered backs; 0 is the plain back."""
    return f"{_PREFIX}b{slot}"


BACKS = {back_emoji_name(slot): slot for slot in _BACK_SLOTS}
FACES = {face_emoji_name(card): card for card in FULL_DECK}
EMOJI_NAMES: tuple[str, ...] = (*BACKS, *FACES)


def draw_emoji(name: str) -> bytes:
    """The 128 × 128 PNG for one of ``EMOJI_NAMES``."""
    card = _draw_back(BACKS[name]) if name in BACKS else _draw_face(FACES[name])
    card.putalpha(rounded_mask(_CARD_WIDTH, _SIDE, _CORNER_RADIUS))
    emoji = Image.new("RGBA", (_SIDE, _SIDE))
    emoji.paste(card, ((_SIDE - _CARD_WIDTH) // 2, 0))
    png = io.BytesIO()
    emoji.save(png, "PNG")
    return png.getvalue()


def _draw_face(card: Card) -> Image.Image:
    # The edge is all that parts the card from Discord's light theme.
    image = Image.new("RGB", (_CARD_WIDTH, _SIDE), CARD_EDGE)
    image.paste(IVORY, mask=_inside(3))
    image.paste(SUIT_COLOURS[suit_of(card)], mask=face_mask(card, _CARD_WIDTH, _SIDE))
    return image


def _draw_back(slot: int) -> Image.Image:
    image = Image.new("RGB", (_CARD_WIDTH, _SIDE), DARK_FELT)
    image.paste(GOLD, mask=_inside(2))
    image.paste(DARK_FELT, mask=_inside(7))
    image.paste(FELT, mask=ImageChops.multiply(_argyle(), _inside(10)))
    emblem = lettering(str(slot), 116).mask if slot else symbol_mask("flag", 76)
    emblem = emblem.crop(emblem.getbbox())
    corner = ((_CARD_WIDTH - emblem.width) // 2, (_SIDE - emblem.height) // 2)
    image.paste(IVORY if slot else GOLD, corner, emblem)
    return image


def _argyle() -> Image.Image:
    """A golf sweater's diamonds, drawn at twice the size to smooth them."""
    large = Image.new("L", (2 * _CARD_WIDTH, 2 * _SIDE))
    pen = ImageDraw.Draw(large)
    across, down = large.width // 8, large.height // 8
    for x in range(0, large.width + 1, 2 * across):
        for y in range(0, large.height + 1, 2 * down):
            pen.polygon([(x, y - down), (x + across, y), (x, y + down), (x - across, y)], 255)
    return large.reduce(2)


def _inside(inset: int) -> Image.Image:
    mask = Image.new("L", (_CARD_WIDTH, _SIDE))
    shape = rounded_mask(_CARD_WIDTH - 2 * inset, _SIDE - 2 * inset, _CORNER_RADIUS - inset)
    mask.paste(shape, (inset, inset))
    return mask
