"""`nineteenth replay`."""

import json
from collections.abc import Sequence
from pathlib import Path

from bot.cli.console import complain, say
from bot.games import replay as replaying
from bot.games.record import MAX_BYTES, BadRecord, parse_record

_LEGAL, _FOUL, _UNREADABLE = 0, 1, 2


def replay(files: Sequence[Path], *, as_json: bool) -> int:
    """Returns the worst file's exit code."""
    return max(_replay_file(path, as_json=as_json) for path in files)


def _replay_file(path: Path, *, as_json: bool) -> int:
    try:
        played = replaying.replay(parse_record(_read(path)))
    except BadRecord as error:
        if as_json:
            say(json.dumps({"error": str(error)}))
        else:
            complain(f"{path}: {error}")
        return _UNREADABLE
    say(
        json.dumps(played.result())
        if as_json
        else "\n".join([str(path), *replaying.narrate(played), ""])
    )
    return _LEGAL if played.refusal is None and played.is_fair is not False else _FOUL


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # One byte too many proves a file too large, even one that never ends.
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadRecord(f"The file cannot be read: {error.strerror}.") from None
