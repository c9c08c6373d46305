"""Reading and changing .env, as people really save it."""

import io
import locale
import os
import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from dotenv import set_key
from dotenv.parser import Binding, parse_stream

MAX_BYTES = 64_000
# Copying from a web page brings these along.
INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")

_TOKEN = re.compile(r"[\w-]{20,40}\.[\w-]{5,10}\.[\w-]{20}")
# Stands in for a backslash while python-dotenv reads, or "C:\new" would hold a newline.
_BACKSLASH = "\U0010fffd"


class SettingsError(Exception):
    """One line per fault. It never quotes a value, since any of them might be the token."""


class Line(NamedTuple):
    place: str
    value: str


def read(path: Path, names: Collection[str]) -> dict[str, Line]:
    """The last value given to each of these. Other programs' lines are left alone."""
    found: dict[str, Line] = {}
    faults: dict[str, str] = {}
    for binding in _bindings(_decoded(path)[0]):
        text, name = binding.original.string, (binding.key or "").lower()
        blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
        place = f"{path}, line {binding.original.line + blank_lines}"
        if name in names and binding.value is not None and "\n" not in binding.value:
            if value := binding.value.replace(_BACKSLASH, "\\").strip():
                found[name] = Line(place, value)
        elif fault := _fault(binding, names):
            faults[place] = f"{place}: {fault}"
        elif meant := get_close_matches(name, names, n=1, cutoff=0.91):
            faults[meant[0]] = f"{place}: no setting has that name. Is it {meant[0].upper()}?"
    if wrong := [fault for subject, fault in faults.items() if subject not in found]:
        raise SettingsError("\n".join(wrong))
    return found


def save(path: Path, values: Mapping[str, str]) -> None:
    """Outside Windows, only its owner can read it. A new file starts from the example."""
    text, encoding = _decoded(path)
    spellings = {each.key.upper(): each.key for each in _bindings(text) if each.key}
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


def _bindings(text: str) -> list[Binding]:
    text = INVISIBLE.sub("", text).replace("\\", _BACKSLASH)
    return list(parse_stream(io.StringIO(text, newline=None)))


def _fault(binding: Binding, names: Collection[str]) -> str | None:
    text = binding.original.string.strip()
    if text.startswith(("#", ";", "//")):
        return None
    if "\0" in text:
        return "the file changes its encoding here. Type the line again, and save it as UTF-8."
    if text.startswith("{" + _BACKSLASH + "rtf"):
        return "the file is rich text. Save it as plain text."
    # A value of several lines can be a quote that was never closed, and swallowed a setting.
    if binding.value is not None and "\n" not in binding.value:
        return None
    words = re.sub(r"[\s.-]", "_", text.lower())
    if name := next((name for name in names if name in words), None):
        return f"write {name.upper()}=value on one line, with a quote at both ends or at neither."
    if binding.value is None and _TOKEN.search(text):
        return "this looks like a token. Put DISCORD_TOKEN= before it, on the same line."
    return "this cannot be read. Write NAME=value, or put # before it." if binding.error else None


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
        from ftfy import guess_bytes

        text, encoding = guess_bytes(data)
    except (OSError, UnicodeError) as error:
        raise SettingsError(
            f"{path} cannot be read: {getattr(error, 'strerror', 'it is not text')}."
        ) from None
    if os.name == "nt" and "1252" in encoding and locale.getencoding() != "cp1252":
        raise SettingsError(f"{path} is in this machine's ANSI code page. Save it as UTF-8.")
    return text, encoding
