"""The copies that the bot makes by itself, in `backups/` beside the database."""

import glob
import re
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain, count
from pathlib import Path

from bot.storage.backup import back_up, reading, remove_unfinished, require_sound
from bot.storage.disk import free_bytes
from bot.storage.errors import StorageError, explained
from bot.storage.schema import is_ours

_DAY_SECONDS = 24 * 3600
_ANY_DATE = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
# A copy must never take the room that the next moves need.
_SPARE_BYTES = 50_000_000
_OLDEST_DAYS = 30


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def latest(database: Path) -> Path | None:
    return max(_copies(database, "daily"), default=None)


def every_copy(database: Path) -> list[Path]:
    """Oldest first."""
    return sorted([*_copies(database, "format-*", "*"), *_copies(database, "daily")], key=day_of)


def day_of(copy: Path) -> float:
    """When the day on which it was made began."""
    return datetime.fromisoformat(f"{re.findall(_ANY_DATE, copy.name)[-1]}T00Z").timestamp()


@explained()
def keep_up(database: Path, kept: int, now: float) -> Path | None:
    """Makes today's copy unless it is there, and returns it if so made. Then drops old ones."""
    today, made = _path(database, "daily", now), None
    try:
        if kept and not today.exists():
            _copy(database, made := today)
    finally:
        _drop_by_age(database, kept, now)
    earlier = sorted(set(_copies(database, "daily")) - {today}, reverse=True)
    for old in earlier[kept - 1 :] if kept else ():
        old.unlink()
    return made


def before_migration(database: Path, version: int, now: float) -> Path:
    """Always a new one: there may have been play since an earlier one of that day."""
    first = _path(database, f"format-{version}", now)
    names = chain([first], (first.with_stem(f"{first.stem}-{number}") for number in count(2)))
    _copy(database, copy := next(name for name in names if not name.exists()))
    return copy


@explained()
def _copy(database: Path, destination: Path) -> None:
    needed, free = database.stat().st_size + _SPARE_BYTES, free_bytes(destination)
    if free < needed:
        raise StorageError(f"It needs {needed // 10**6} MB free, and the disk has {free // 10**6}.")
    back_up(database, destination)


def _drop_by_age(database: Path, kept: int, now: float) -> None:
    """So that what was erased leaves the copies even if the bot runs only now and then."""
    for copy in _copies(database, "format-*", "*"):
        if now - copy.stat().st_mtime > max(kept, 1) * _DAY_SECONDS:
            copy.unlink()
    daily = sorted(_copies(database, "daily"), reverse=True) if kept else []
    is_replaced = False
    if any(_is_too_old(copy, kept, now) for copy in daily[1:]):
        for copy in daily:
            if is_replaced and _is_too_old(copy, kept, now):
                copy.unlink()
            is_replaced = is_replaced or _is_sound(copy)
    for folder in (database.parent, folder_of(database)):
        remove_unfinished(folder, now)
    # Earlier releases hid their unfinished copies.
    remove_unfinished(database.parent, now, ".restore-*")
    remove_unfinished(folder_of(database), now, ".backup-*")


def _is_too_old(copy: Path, kept: int, now: float) -> bool:
    return now - day_of(copy) > max(kept, _OLDEST_DAYS) * _DAY_SECONDS


def _is_sound(copy: Path) -> bool:
    with suppress(StorageError), reading(copy) as connection:
        require_sound(connection)
        return is_ours(connection)
    return False


def _path(database: Path, kind: str, now: float) -> Path:
    day = datetime.fromtimestamp(now, UTC).date()
    return folder_of(database) / f"{database.stem}-{kind}-{day}.sqlite3"


def _copies(database: Path, kind: str, more: str = "") -> list[Path]:
    """Only the bot's own: an operator may keep others in the same folder."""
    pattern = f"{glob.escape(database.stem)}-{kind}-{_ANY_DATE}{more}.sqlite3"
    return list(folder_of(database).glob(pattern))
