"""What a running process says about itself: one small file, rewritten every few seconds."""

import json
import os
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

from bot.storage.shards import Shards, is_claimed, lock_folder

BEAT_SECONDS = 5
HUNG_SECONDS = 20

# Always this long and overwritten in place, so that a full disk has room for it.
_FILE_BYTES = 8192
_READ_ATTEMPTS = 5


@dataclass(frozen=True, slots=True)
class Pulse:
    pid: int = 0
    version: str = ""
    started_at: float = 0
    shards: int = 0
    shards_connected: int = 0
    servers: int = 0
    tables: int = 0
    last_move_at: float | None = None
    backup_error: str | None = None
    errors: list[str] = field(default_factory=list)
    rate_limits: list[str] = field(default_factory=list)


class Process(NamedTuple):
    trouble: str
    """Empty while it runs."""
    heard_at: float
    pulse: Pulse
    shard_count: int


class Heartbeat:
    """For the holder of these shards' locks."""

    def __init__(self, database: Path, shards: Shards) -> None:
        self._path = lock_folder(database) / f"status-{min(shards.ids)}-of-{shards.count}.json"
        for path, first, count in _files(database):
            if first in shards.ids or count != shards.count:
                with suppress(OSError):
                    path.unlink()

    def write(self, pulse: Pulse) -> None:
        try:
            with os.fdopen(os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
                file.write(json.dumps(asdict(pulse)).ljust(_FILE_BYTES))
        except OSError:
            with suppress(OSError):
                os.utime(self._path)

    def stop(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def processes(database: Path) -> list[Process]:
    """All that were started on this database and have not stopped in good order."""
    found = []
    for path, first, count in _files(database):
        with suppress(FileNotFoundError):
            heard_at, pulse = path.stat().st_mtime, _read(path)
            trouble = "has hung" if time.time() - heard_at > HUNG_SECONDS else ""
            trouble = trouble if is_claimed(database, first, count) else "was killed or crashed"
            found.append(Process(trouble, heard_at, pulse, count))
    return found


def _files(database: Path) -> list[tuple[Path, int, int]]:
    paths = sorted(lock_folder(database).glob("status-[0-9]*-of-[0-9]*.json"))
    return [(path, int(path.stem.split("-")[1]), int(path.stem.split("-")[3])) for path in paths]


def _read(path: Path) -> Pulse:
    """A read can meet a write halfway."""
    for _ in range(_READ_ATTEMPTS):
        with suppress(ValueError, TypeError):
            return Pulse(**json.loads(path.read_bytes()))
        time.sleep(0.02)
    return Pulse()
