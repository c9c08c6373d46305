"""Brings every catalogue into line with the source: `python -m tests.languages.catalogues`."""

import io
from contextlib import redirect_stderr
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po

from bot.languages import catalogues

ROOT = Path(__file__).parents[2]
TRANSLATED = [code for code in catalogues.LANGUAGES if code != catalogues.ENGLISH]
SOURCES = sorted(path for top in ("bot", "cogs") for path in (ROOT / top).rglob("*.py"))
# A refusal's words are translated when it is shown.
KEYWORDS = {name: DEFAULT_KEYWORDS[name] for name in ("_", "N_", "ngettext")} | {"Refusal": None}


@cache
def template():
    found = Catalog(project="Nineteenth Hole", charset="utf-8")
    for path in SOURCES:
        # Babel would take the key in Refusal(Fact("key")) for the message.
        code = path.read_bytes().replace(b"Refusal(Fact(", b"(Fact(")
        code = code.replace(b"Refusal(fact(", b"(fact(")
        with redirect_stderr(io.StringIO()):  # It warns of f-strings among the values, too.
            messages = list(extract("python", io.BytesIO(code), KEYWORDS, ["Translators:"]))
        for _line, message, comments, _context in messages:
            place = (path.relative_to(ROOT).as_posix(), None)
            found.add(message, locations=[place], auto_comments=comments)
    return found


@cache
def read(language):
    with catalogues.source(language).open("rb") as file:
        return read_po(file)


def _blank(language):
    return Catalog(
        catalogues.babel_name(language),
        header_comment="# Glossary: sip, hole, slot, stock, hit, stand, bust",
        project="Nineteenth Hole",
        version="0.1",
        msgid_bugs_address="none",
        revision_date=datetime.now(UTC),
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


def update(language):
    path = Path(str(catalogues.source(language)))
    catalogue = read(language) if path.exists() else _blank(language)
    catalogue.update(template(), update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    for language in TRANSLATED:
        update(language)
