"""The database's place on disk, for the commands that work on it from outside."""

import shutil
from pathlib import Path

from bot.storage.errors import StorageError


def nearest_folder(path: Path) -> Path:
    """The first of its parents that exists."""
    path = path.absolute()
    return next((parent for parent in path.parents if parent.exists()), path.parent)


def free_bytes(path: Path) -> int:
    return shutil.disk_usage(nearest_folder(path)).free


def refuse_folder(database: Path) -> None:
    if database.is_dir():
        raise StorageError(
            f"DATABASE_PATH is a folder, {database.absolute()}. Add a file name, such as"
            " nineteenth.sqlite3."
        )


def unreachable(error: OSError) -> StorageError:
    return StorageError(f"{error.filename} cannot be reached: {error.strerror}.")
