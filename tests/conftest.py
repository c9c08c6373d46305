import gc
import logging
import os
import random
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.demo.simulator import SteppedEnv
from bot.games import fairness
from cogs.art import system_fonts
from tests import shortcuts
from tests.cogs.club import DEAL, Club
from tests.games.registering import every_game_registered


def pytest_collection_modifyitems(items):
    """The longest tests start first, or the other workers would end up waiting for them."""
    items.sort(key=lambda item: item.path.name != "test_browser.py")


@pytest.fixture(scope="session", autouse=True)
def without_repeated_work():
    gc.freeze()  # Or every collection would rescan all that was imported.
    gc.set_threshold(20_000)
    with ExitStack() as patches:
        for each in shortcuts.everywhere():
            patches.enter_context(each)
        yield


@pytest.fixture(scope="session", autouse=True)
def without_system_fonts():
    """Pictures are then the same on every machine."""
    with patch.object(system_fonts, "FOLDERS", ()):
        yield


@pytest.fixture(scope="session", autouse=True)
def without_a_proxy():
    """The bot would send its calls to the loopback server through it."""
    with patch.dict(os.environ, {"no_proxy": "*"}):
        yield


@pytest.fixture(scope="module")
def third_game():
    with every_game_registered():
        yield


@pytest.fixture
async def club(tmp_path, caplog, monkeypatch):
    # SimCord's ids, which salt a deal, are the same in every run. So the cards are too.
    chance = random.Random(19)
    seeded = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr(fairness, "secrets", seeded)
    shortcuts.in_a_club(monkeypatch)
    database = tmp_path / "test.sqlite3"
    env = SteppedEnv(Club.make_bot(database))
    try:
        await shortcuts.start_as_if_again(env, database)
        yield Club(env, database)
    finally:
        await env.shutdown()
        await env.bot.close()
    env.raise_errors()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
async def golf(club):
    """Ann and Bob at the start of a hole."""
    club.stack(DEAL)
    await club.start("golf")
    return club
