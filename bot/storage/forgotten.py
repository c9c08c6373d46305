"""Who asked to be forgotten, and when: a keyed hash and a time, in a folder of their own.

It is apart from the database, so that it still holds when an older one is put back. Nothing
in it is ever deleted, since a copy of any age may be restored.
"""

import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from bot.storage.disk import real
from bot.storage.errors import explained

_KEY = "key"


class Forgotten:
    def __init__(self, database: Path) -> None:
        self._folder = real(database).with_name(f"{real(database).stem}-forgotten")

    @explained()
    def make_key(self) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        with FileLock(self._folder / ".lock", timeout=10):
            if not (self._folder / _KEY).exists():
                self._write(_KEY, secrets.token_hex(32))

    @explained()
    def add(self, user_hash: str, at: float) -> None:
        self.make_key()
        self._write(user_hash, repr(max(at, float(self._read(user_hash) or 0))))

    def hash_of(self, user_id: int) -> str:
        """Empty until somebody has been forgotten."""
        key = self._read(_KEY) if os.access(self._folder, os.F_OK) else ""
        return key and hmac.new(key.encode(), str(user_id).encode(), "sha256").hexdigest()

    def when(self, user_id: int) -> float | None:
        at = self._read(name) if (name := self.hash_of(user_id)) else ""
        return float(at) if at else None

    def _read(self, name: str) -> str:
        with explained(), suppress(FileNotFoundError):
            return (self._folder / name).read_text()
        return ""

    def _write(self, name: str, text: str) -> None:
        with tempfile.NamedTemporaryFile("w", dir=self._folder, delete=False) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(self._folder / name)
