"""The colours of the card table."""

Colour = tuple[int, int, int]

FELT: Colour = (22, 101, 68)
DARK_FELT: Colour = (13, 68, 47)
WOOD: Colour = (104, 58, 32)
IVORY: Colour = (255, 251, 240)
MINT: Colour = (178, 224, 196)
GOLD: Colour = (247, 200, 92)
BRONZE: Colour = (112, 66, 10)
INK: Colour = (27, 29, 36)
RED: Colour = (208, 28, 44)
CARD_EDGE: Colour = (122, 116, 104)

SUIT_COLOURS: dict[str, Colour] = {
    "S": INK,
    "H": RED,
    "D": RED,
    "C": INK,
}
