import io
import re

import pytest
from PIL import Image, ImageChops, ImageDraw

from bot.games.cards import FULL_DECK, SUITS
from cogs.art.deck import EMOJI_NAMES, back_emoji_name, draw_emoji, face_emoji_name
from cogs.art.shapes import face_mask, symbol_mask


def test_the_names_are_seven_backs_and_then_every_card():
    backs = [back_emoji_name(slot) for slot in range(7)]
    assert list(EMOJI_NAMES) == backs + [face_emoji_name(card) for card in FULL_DECK]
    assert len(set(EMOJI_NAMES)) == 59


def test_names_are_short_and_valid_on_discord():
    assert [name for name in EMOJI_NAMES if not re.fullmatch(r"\w{2,6}", name, re.ASCII)] == []


def test_every_emoji_is_a_different_small_png_with_clear_corners():
    pngs = {draw_emoji(name) for name in EMOJI_NAMES}
    assert len(pngs) == len(EMOJI_NAMES)
    for png in pngs:
        image = Image.open(io.BytesIO(png))
        assert (image.format, image.size) == ("PNG", (128, 128))
        assert image.getpixel((0, 0))[3] == 0
        assert image.getpixel((64, 64))[3] == 255
        assert len(png) < 10_000


def test_suits_differ_in_shape_at_emoji_size():
    for first in SUITS:
        for second in SUITS.keys() - {first}:
            difference = ImageChops.difference(symbol_mask(first, 9), symbol_mask(second, 9))
            assert sum(grey > 80 for grey in difference.tobytes()) >= 8, (first, second)


@pytest.mark.parametrize("card", ["10C", "10S", "QH", "KH", "AH"])
def test_the_widest_ranks_do_not_touch_the_suit(card):
    ink = face_mask(card, 112, 128).point(lambda grey: 255 if grey > 40 else 0)
    middle_of_suit = (79, 95)
    assert ink.getpixel(middle_of_suit) == 255
    rank = ink.crop((0, 0, 112, 60))
    ImageDraw.floodfill(ink, middle_of_suit, 0)
    assert ink.crop((0, 0, 112, 60)) == rank
