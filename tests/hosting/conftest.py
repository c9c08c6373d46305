import os

import pytest

from bot.settings import Settings
from bot.storage.database import Database
from tests.loopback import Loopback
from tests.loopback.forked import ForkedBot


@pytest.fixture(autouse=True)
def away_from_real_settings(tmp_path, monkeypatch):
    """A developer's own token and .env must never reach a test."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.lower() in Settings.model_fields:
            monkeypatch.delenv(name)


@pytest.fixture
async def database(tmp_path, monkeypatch):
    """A new database at rest, named by DATABASE_PATH. Its name needs escaping in a URI."""
    path = tmp_path / "live" / "50% #1.sqlite3"
    created = Database(path)
    await created.open()
    await created.close()
    monkeypatch.setenv("DATABASE_PATH", str(path))
    return path


@pytest.fixture
async def discord():
    async with Loopback() as server:
        yield server


@pytest.fixture
def kind():
    return ForkedBot


@pytest.fixture
def launch(discord, database, kind):
    """Starts `nineteenth ARGV` in a process that can reach only the loopback server."""

    async def launch(*argv, wait=False, **env):
        env = {"DATABASE_PATH": database, **env}
        return await discord.launch("bot.cli:main", argv=argv, env=env, wait=wait, kind=kind)

    return launch
