"""Every catalogue is whole, fits its source, and keeps inside Discord's limits."""

import ast
import re
import unicodedata
from collections import Counter
from string import Formatter

import pytest
from babel.messages import Message

from bot.languages import catalogues, ngettext, speaking
from cogs.art.names import drawable_text
from cogs.ui.translator import Translator
from tests.languages.catalogues import KEYWORDS, SOURCES, TRANSLATED, read, template

LABEL_LIMIT = 80
OPTION_LIMIT = 100
COMMAND_LIMIT = 8000

every_language = pytest.mark.parametrize("language", TRANSLATED)


def first(words):
    return words if isinstance(words, str) else words[0]


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def marks(words):
    """What a translation must keep: placeholders, commands, and the amount of Markdown."""
    fields = [part[1:] for part in Formatter().parse(words) if part[1] is not None]
    counts = [words.count(mark) for mark in ("**", "\n", "](", "@", "<")]
    return set(fields), Counter(re.findall("`[^`]*`", words)), counts


def fault_in(message, plural_forms):
    translations = forms(message.string or "")
    if message.fuzzy or not all(translations):
        return "missing or fuzzy"
    if len(translations) != (plural_forms if message.pluralizable else 1):
        return "wrong number of plural forms"
    try:
        if any(marks(words) != marks(forms(message.id)[-1]) for words in translations):
            return "placeholders, commands, bold or lines differ"
    except ValueError:
        return "a stray brace"
    return None


def test_babel_finds_every_marked_message():
    """It does not look inside f-strings."""
    marked = {
        node.args[0].value
        for path in SOURCES
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in KEYWORDS
        if node.args and isinstance(node.args[0], ast.Constant)
    }
    assert marked == {first(message.id) for message in template() if message.id}


@every_language
def test_a_catalogue_has_every_message_in_every_form(language):
    catalogue = read(language)
    wanted, found = ({m.id for m in each if m.id} for each in (template(), catalogue))
    assert wanted ^ found == set(), "run `python -m tests.languages.catalogues`"
    faults = {first(m.id): fault_in(m, catalogue.num_plurals) for m in catalogue if m.id}
    assert [f"{fault}: {words}" for words, fault in faults.items() if fault] == []


@pytest.mark.parametrize(
    "message",
    [
        Message("Hit", ""),
        Message("Hit", "Karte", flags=["fuzzy"]),
        Message("{name} left", "{nom} part"),
        Message("{name} left", "{name.x} geht"),
        Message("{name} left", "{name geht"),
        Message("Use `/table join`", "Nimm `/tisch join`"),
        Message(("{count} sip", "{count} sips"), ("{count} łyk", "{count} łyki")),
        Message(("{count} sip", "{count} sips"), ("łyk", "{count} łyki", "{count} łyków")),
    ],
)
def test_the_check_notices_a_bad_translation(message):
    assert fault_in(message, 3)


@every_language
def test_a_button_is_called_in_a_sentence_what_it_is_called_on_the_board(language):
    catalogue = read(language)
    faults = [
        f"**{catalogue[label].string}** is not in: {message.string}"
        for message in catalogue
        for label in re.findall(r"\*\*([A-Z].*?)\*\*", first(message.id))
        if label in catalogue and f"**{catalogue[label].string}**" not in first(message.string)
    ]
    assert faults == []


@every_language
def test_short_messages_fit_a_button_and_the_pictures_font(language):
    """Whatever may be a label, or go into one, is short in English."""
    short = [m for m in read(language) if 0 < len(first(m.id)) <= 45]
    translations = [words for message in short for words in forms(message.string)]
    assert [words for words in translations if len(words) > LABEL_LIMIT] == []
    letters = {letter for words in translations for letter in words if letter.isalpha()}
    assert [letter for letter in letters if drawable_text(letter) != letter] == []
    assert any("CYRILLIC" in unicodedata.name(letter) for letter in letters) == (language == "ru")


async def test_every_description_is_translated_inside_discords_limits(club):
    tree, translator = club.env.bot.tree, Translator()
    spoken = {*TRANSLATED, "es-419"}

    def longest(part):
        """Discord counts each field's longest translation."""
        assert not part.get("name_localizations") or "value" in part, "names stay English"
        size = len(str(part.get("value", "")))
        for field in ("name", "description"):
            texts = [part.get(field, ""), *part.get(f"{field}_localizations", {}).values()]
            assert all(len(words) <= OPTION_LIMIT for words in texts), texts
            size += max(map(len, texts))
        if "description" in part:
            assert set(part["description_localizations"]) == spoken, part["description"]
        return size + sum(map(longest, (*part.get("options", ()), *part.get("choices", ()))))

    payloads = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    assert max(map(longest, payloads)) <= COMMAND_LIMIT
    [drinks] = [payload for payload in payloads if payload["name"] == "drinks"]
    [period, *_] = next(o for o in drinks["options"] if o["name"] == "leaderboard")["options"]
    assert all(set(choice["name_localizations"]) == spoken for choice in period["choices"])


@pytest.mark.parametrize(
    ("language", "counts", "words"),
    [
        ("pl", (1, 2, 5, 12, 21, 22), "łyk łyki łyków łyków łyków łyki"),
        ("ru", (1, 2, 5, 11, 21, 22), "глоток глотка глотков глотков глоток глотка"),
    ],
)
def test_plurals_follow_the_language(language, counts, words):
    with speaking(language):
        said = [ngettext("{count} sip", "{count} sips", count) for count in counts]
    assert said == [f"{count} {word}" for count, word in zip(counts, words.split(), strict=True)]


@pytest.mark.parametrize(
    ("locale", "language"),
    [("es-419", "es-ES"), ("en-GB", "en-US"), ("ja", "en-US"), ("", "en-US"), ("pt_br", "pt-BR")],
)
def test_a_locale_finds_its_language_or_english(locale, language):
    assert catalogues.supported(locale) == language
