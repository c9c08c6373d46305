"""A whole evening with the table in one made-up alphabet, and its people in another."""

import gettext
import re
import string

import pytest

from bot.games.registry import GAMES
from bot.languages import catalogues
from bot.tables.changes.seating import COMPUTER_NAMES
from cogs.art.table import Strip
from tests.languages import evening
from tests.languages.catalogues import template

GREEK = "αβψδεφγηιξκλμνοπθρστυωςχύζ"
CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
# Would a name be taken for a placeholder, these would vanish or raise.
NAMES = ("{0}", "%(n)s", "{name}", "{count}", "{KS}", "{owes}")
KEPT = re.compile(r"(\{\w*\}|`[^`]*`)")
NOT_WORDS = re.compile(
    "|".join(
        (
            r"`[^`]*`|<[^>]*>|\b[AJQK]\b|(?i:golf)|Nineteenth Hole|Zed|TestBot",
            *(re.escape(game.title) for game in GAMES.values()),
            *map(re.escape, (*NAMES, *COMPUTER_NAMES, *catalogues.LANGUAGES.values())),
        )
    )
)


class Pseudo(gettext.NullTranslations):
    def __init__(self, alphabet, used):
        self._letters = str.maketrans(string.ascii_letters, alphabet + alphabet.upper())
        self._used = used
        self._known = {m.id[0] if m.pluralizable else m.id for m in template()}

    def gettext(self, message):
        return self.ngettext(message, message, 1)

    def ngettext(self, singular, plural, count):
        if singular not in self._known:
            return singular
        self._used.add(singular)
        parts = KEPT.split(singular if count == 1 else plural)
        return "".join(p if KEPT.fullmatch(p) else p.translate(self._letters) for p in parts)


@pytest.fixture
def used(monkeypatch):
    used, load = set(), catalogues.load
    pseudo = {"de": Pseudo(GREEK, used), "ru": Pseudo(CYRILLIC, used)}
    monkeypatch.setattr(catalogues, "load", lambda code: pseudo.get(code) or load(code))
    return used


def strays(words, alphabet):
    """Babel's own word for "and" comes from the real language."""
    bare = re.sub(" (und|и) ", " ", NOT_WORDS.sub(" ", words)).lower()
    return [word for word in re.findall(r"[^\W\d_½]+", bare) if set(word) - set(alphabet)]


@pytest.mark.thorough
async def test_no_string_bypasses_the_catalogue_or_reaches_the_wrong_reader(
    club, used, monkeypatch
):
    drawn, draw = set(), Strip.write

    def note_and_draw(strip, text, *place):
        drawn.add(text)
        return draw(strip, text, *place)

    monkeypatch.setattr(Strip, "write", note_and_draw)
    seats = [club.member(name) for name in NAMES]
    club.env.locales = {seat.id: "ru" for seat in seats}
    seen = evening.record(club)
    await evening.play(club, seats, "de")

    faults = {
        (is_private, line)
        for is_private, words in (*seen, *((False, text) for text in drawn))
        for line in words.splitlines()
        if strays(line, CYRILLIC if is_private else GREEK)
    }
    assert not faults, "\n".join(map(str, sorted(faults)))
    assert all(name in drawn and any(name in words for _, words in seen) for name in NAMES)
    # The rest are rare refusals, and descriptions of commands, which have a test of their own.
    assert len(used) > 340


def test_the_check_notices_english_and_the_other_alphabet():
    assert strays("**ρεματψη** {0} 7♠ Rematch `/golf start` абц", GREEK) == ["rematch", "абц"]
