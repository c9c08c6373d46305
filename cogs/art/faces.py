"""What is printed on a card, shared by the emojis and the pictures."""

from PIL import Image

from bot.games.cards import Card, rank_of, suit_of
from cogs.art.font import CAP_HEIGHT, lettering
from cogs.art.shapes import symbol_mask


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
