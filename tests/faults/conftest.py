import pytest_asyncio

from tests.faults.bot_with_every_game import WITH_EVERY_GAME
from tests.faults.venue import Venue


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_venue(tmp_path_factory, third_game):
    async with Venue.open(tmp_path_factory.mktemp("venue")) as venue:
        await venue.launch(WITH_EVERY_GAME)
        yield venue


@pytest_asyncio.fixture(loop_scope="module")
async def venue(shared_venue):
    """One bot for a whole module, for faults that stay within a channel."""
    yield shared_venue
    shared_venue.faults.clear()


@pytest_asyncio.fixture
async def own_venue(tmp_path, third_game):
    async with Venue.open(tmp_path) as venue:
        await venue.launch(WITH_EVERY_GAME)
        yield venue
