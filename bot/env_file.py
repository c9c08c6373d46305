"""Reading and changing .env, as people really save it."""

import io
import logging
import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from dotenv import dotenv_values, set_key

MAX_BYTES = 64_000
# Copying from a web page brings these along.
INVISIBLE = re.compile("[\0\u200b-\u200f\u2060\ufeff]")

# A line, or several where a quoted value runs on.
_STATEMENT = re.compile(r"""[^\n=#]*= *(?:"[^"]*"|'[^']*').*|.+""")
_COMMENT_STARTS = ("#", ";", "//")
# Stands in for a backslash while python-dotenv reads, or "C:\new" would hold a newline.
_BACKSLASH = "\U0010fffd"

# It would warn of each line that it cannot read. Those are refused here, by their true number.
logging.getLogger("dotenv").setLevel(logging.ERROR)


class SettingsError(Exception):
    """One line per fault. It never quotes a value, since any of them might be the token."""


class Line(NamedTuple):
    place: str
    value: str


def read(path: Path, names: Collection[str]) -> dict[str, Line]:
    """The last value given to each of these. Other programs' settings are left alone."""
    found: dict[str, Line] = {}
    misspelt: dict[str, str] = {}
    for place, name, value in _assignments(path, _decoded(path)[0]):
        name = name.lower()
        if "\n" in value and (name in names or any(each in value.lower() for each in names)):
            raise SettingsError(
                f"{place}: a quote is not closed. Put one at both ends of the value."
            )
        if name in names and value:
            found[name] = Line(place, value)
        elif name not in names and (meant := get_close_matches(name, names, n=1, cutoff=0.91)):
            misspelt.setdefault(meant[0], place)
    for meant_name, place in misspelt.items():
        if meant_name not in found:
            raise SettingsError(f"{place}: no setting has that name. Is it {meant_name.upper()}?")
    return found


def save(path: Path, values: Mapping[str, str]) -> None:
    """Outside Windows, only its owner can read it. A new file starts from the example."""
    if path.is_dir():
        raise SettingsError(
            f"{path.absolute()} is a folder. Rename it, so that the settings can have that name."
        )
    text, encoding = _decoded(path)
    spellings = {name.upper(): name for _place, name, _value in _assignments(path, text)}
    try:
        path.touch(mode=0o600)
        path.chmod(0o600)
        if not text and (example := Path(f"{path}.example")).exists():
            path.write_bytes(example.read_bytes())
        for name, value in values.items():
            key = spellings.get(name, name)
            set_key(path, key, value, "never", encoding=encoding, follow_symlinks=True)
    except OSError as error:
        raise SettingsError(
            f"{path.absolute()} could not be written ({error.strerror}). It must be a text file in"
            " a folder that this user can write to."
        ) from None


def _assignments(path: Path, text: str) -> Iterator[tuple[str, str, str]]:
    """Each one's place, name and value. They are read one by one, to know their lines."""
    text = "\n".join(INVISIBLE.sub("", text).replace("\\", _BACKSLASH).splitlines())
    for statement in _STATEMENT.finditer(text):
        line = statement[0].strip()
        if not line or line.startswith(_COMMENT_STARTS):
            continue
        number = text.count("\n", 0, statement.start()) + 1
        place = f"{path}, line {number}"
        parsed = dotenv_values(stream=io.StringIO(line), interpolate=False)
        if not parsed:
            raise SettingsError(
                f"{place}: this cannot be read. Write NAME=value, with a quote at both ends or at"
                " neither, or put # before it."
            )
        for name, value in parsed.items():
            yield place, name, (value or "").replace(_BACKSLASH, "\\").strip()


def _decoded(path: Path) -> tuple[str, str]:
    """Its text and its encoding."""
    try:
        # A folder called .env is somebody's virtual environment.
        if not path.exists() or path.is_dir():
            if Path(f"{path}.txt").is_file():
                raise SettingsError(
                    f"The settings were saved as {path}.txt. Rename the file to {path.name}"
                    " (Windows may be hiding the .txt)."
                )
            return "", "utf-8"
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise SettingsError(f"{path} is over 64 kB. Keep only NAME=value lines in it.")
        from ftfy import guess_bytes  # It takes 9 MB, which a bot without the file is spared.

        return guess_bytes(data)
    except (OSError, UnicodeError) as error:
        raise SettingsError(
            f"{path} cannot be read: {getattr(error, 'strerror', 'it is not text')}."
        ) from None
