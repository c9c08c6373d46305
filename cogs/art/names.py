"""Turns people's own text into something the font can draw."""

import re
import unicodedata

from cogs.art.font import can_borrow, can_draw

# Small capitals and boxed letters are popular in names, and NFKC leaves them alone.
_STYLED_LETTER = re.compile(
    r"(?:LATIN LETTER SMALL CAPITAL|NEGATIVE \w+ LATIN CAPITAL LETTER) (\w)"
)
_LOST_LETTER = "\0"
_HOLE_IN_A_WORD = re.compile(rf"[^\W\d_]{_LOST_LETTER}+[^\W\d_]")


def drawable_name(name: str, stand_in: str) -> str:
    """The name less its decoration, or the stand-in if that would no longer be the name."""
    spelling = _respell(name)
    kept = _without_lost_letters(spelling)
    lost_letters = spelling.count(_LOST_LETTER)
    if lost_letters:
        mostly_kept = sum(map(str.isalpha, kept)) > lost_letters
        recognisable = mostly_kept and not _HOLE_IN_A_WORD.search(spelling)
    else:
        recognisable = kept == name or any(map(str.isalnum, kept))
    return kept if kept and recognisable else drawable_text(stand_in)


def drawable_text(text: str) -> str:
    """The text less whatever the font cannot draw."""
    return _without_lost_letters(_respell(text))


def _without_lost_letters(spelling: str) -> str:
    return " ".join(spelling.replace(_LOST_LETTER, " ").split())


def _respell(text: str) -> str:
    spelling, is_borrowed = "", False
    for character in unicodedata.normalize("NFC", text):
        # In the scripts of system fonts, marks are the vowels.
        if is_borrowed and unicodedata.category(character)[0] == "M" and character < "\ufe00":
            spelling += character
        else:
            spelling += (respelt := _respell_character(character))
            is_borrowed = bool(respelt) and can_borrow(respelt[-1])
    return spelling


def _respell_character(character: str) -> str:
    if character.isspace():
        return " "
    # Marks that NFC could not fold into a letter would need shaping to land in the right place.
    if unicodedata.category(character)[0] in "MC":
        return ""
    if styled := _STYLED_LETTER.fullmatch(unicodedata.name(character, "")):
        return styled[1]
    if can_draw(character):
        return character
    plain = unicodedata.normalize("NFKC", character)
    if plain != character:
        return _respell(plain)
    if can_borrow(character):
        return character
    return _LOST_LETTER if character.isalpha() else " "
