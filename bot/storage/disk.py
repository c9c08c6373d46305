"""The database's place on disk, and what lies beside it."""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path, PurePath

from bot.storage.errors import StorageError, explained

SIDE_FILES = ("-wal", "-shm", "-journal")
_WAL_MARK = slice(18, 19)


def real(path: Path) -> Path:
    """Unlike `resolve`, it leaves a loop of links for whoever opens the path to meet."""
    return Path(os.path.realpath(path))


def beside(database: Path, ending: str) -> Path:
    return Path(f"{real(database)}{ending}")


def uri(path: PurePath, query: str) -> str:
    """SQLite takes no host, and on Windows a mapped drive resolves to one."""
    address = path.as_uri().removeprefix("file:")
    return f"file:{'' if address.startswith('///') else '//'}{address}?{query}"


def link_or_move(file: Path, new_name: Path) -> None:
    """Unlike a rename, a link never replaces a file, and leaves the old name in place."""
    try:
        os.link(file, new_name)
    except FileExistsError:
        raise
    except OSError:
        file.rename(new_name)  # FAT and some network drives have no links.


def nearest_folder(path: Path) -> Path:
    """The first of its parents that exists."""
    path = path.absolute()
    return next((parent for parent in path.parents if parent.exists()), path.parent)


def free_bytes(path: Path) -> int:
    return shutil.disk_usage(nearest_folder(path)).free


@explained()
def refuse_folder(database: Path) -> None:
    """Or a path that can name no file at all."""
    with suppress(FileNotFoundError, NotADirectoryError):
        if stat.S_ISDIR(database.stat().st_mode):
            raise StorageError(
                f"DATABASE_PATH is a folder, {database.absolute()}. Add a file name, such as"
                " nineteenth.sqlite3."
            )


def refuse_foreign_log(database: Path) -> None:
    """A backup is not in WAL mode, so a log beside one is that of the file which it replaced."""
    log = beside(database, "-wal")
    if database.is_file() and log.is_file() and log.stat().st_size and _is_a_copy(database):
        raise StorageError(
            f"A backup was copied over {database.absolute()}, and the old database's -wal file"
            " would damage it. Run `nineteenth restore` with the backup that you copied."
        )


def _is_a_copy(database: Path) -> bool:
    with database.open("rb") as file:
        return file.read(100)[_WAL_MARK] == b"\x01"
