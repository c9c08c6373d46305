"""Which servers a process serves, and the lock that keeps any other process off them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import AsyncFileLock, FileLock, Timeout

from bot.storage.disk import beside
from bot.storage.errors import StorageError, explained

_WRITE_WAIT_SECONDS = 60


class AlreadyRunning(StorageError):
    """Another process holds some of the shards."""


def shard_of(guild_id: int, count: int) -> int:
    return (guild_id >> 22) % count


@dataclass(frozen=True, slots=True)
class Shards:
    """The default is everything: shard 0 of 1."""

    count: int = 1
    ids: frozenset[int] = frozenset({0})

    @property
    def is_everything(self) -> bool:
        return len(self.ids) == self.count

    def serves(self, guild_id: int) -> bool:
        return shard_of(guild_id, self.count) in self.ids


def lock_folder(database: Path) -> Path:
    return beside(database, ".locks")


def write_lock(database: Path) -> FileLock:
    """For commits and checkpoints. In SQLite 3.40, one during another's can corrupt the file."""
    return FileLock(lock_folder(database) / "writing", _WRITE_WAIT_SECONDS, poll_interval=0.001)


def async_write_lock(database: Path) -> AsyncFileLock:
    """The same lock, for the event loop."""
    path = lock_folder(database) / "writing"
    return AsyncFileLock(path, _WRITE_WAIT_SECONDS, poll_interval=0.001, run_in_executor=False)


@explained()
def is_claimed(database: Path, shard: int, count: int) -> bool:
    """Whether a living process holds that shard."""
    folder = lock_folder(database)
    # Under the first lock, or a bot that is starting could meet this look and give up.
    with (
        suppress(Timeout),
        FileLock(folder / "claiming", timeout=10),
        FileLock(folder / f"shard-{shard}-of-{count}", timeout=0),
    ):
        return False
    return True


@contextmanager
def claim(database: Path, shards: Shards) -> Iterator[None]:
    """Holds one lock file per shard. The system frees them even if the process is killed."""
    with ExitStack() as held:
        if not _take(held, lock_folder(database), shards):
            raise AlreadyRunning(
                "Another bot is already running on this database for the same shards. Stop it, or"
                " give both the same SHARD_COUNT and different SHARD_IDS."
            )
        yield


@explained()
def _take(held: ExitStack, folder: Path, shards: Shards) -> bool:
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(Timeout), FileLock(folder / "claiming", timeout=10):
        # Two different counts split the servers differently, so they always overlap.
        for other in set(folder.glob("shard-*")) - set(folder.glob(f"*-of-{shards.count}")):
            with FileLock(other, timeout=0):
                pass
        for shard in shards.ids:
            held.enter_context(FileLock(folder / f"shard-{shard}-of-{shards.count}", timeout=0))
        return True
    return False
