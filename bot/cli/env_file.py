"""Changing settings in .env, and leaving every other line of it as it is."""

import json
import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from bot.cli.console import Failure


def save(path: Path, values: Mapping[str, str]) -> None:
    """The file is replaced whole or not at all, and outside Windows only its owner can read it."""
    path, example = path.resolve(), Path(f"{path}.example")
    try:
        data = next((each.read_bytes() for each in (path, example) if each.exists()), b"")
        encoding = json.detect_encoding(data)
        text = data.decode(encoding, "surrogateescape")
        for name, value in values.items():
            text = _with_setting(text, name, value)
        # mkstemp makes it private from its first byte.
        handle, scratch = tempfile.mkstemp(prefix=".env.", dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(text.encode(encoding, "surrogateescape"))
                file.flush()
                os.fsync(handle)
            Path(scratch).replace(path)
        finally:
            Path(scratch).unlink(missing_ok=True)
    except (OSError, UnicodeError) as error:
        raise Failure(
            f"{path} could not be written ({getattr(error, 'strerror', 'unknown encoding')}), and"
            " is as it was. It must be a text file in a folder that this user can write to."
        ) from None


def _with_setting(text: str, name: str, value: str) -> str:
    line = re.compile(rf"(?i)(?<![^\r\n])([ \t]*(?:export[ \t]+)?){name}[ \t]*=[^\r\n]*")
    text, found = line.subn(lambda old: f"{old[1]}{name}={value}", text)
    if found:
        return text
    newline = "\r\n" if "\r\n" in text else "\n"
    gap = newline if text and text[-1] not in "\r\n" else ""
    return f"{text}{gap}{name}={value}{newline}"
