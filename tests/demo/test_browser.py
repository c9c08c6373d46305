"""A hole of Golf through `nineteenth demo`, in Chromium at phone width, with no manual refresh."""

import asyncio
import os
import re
import sys

import pytest

from tests.demo.phone import find_chromium, phone

pytestmark = pytest.mark.skipif(
    not find_chromium() and not os.environ.get("CI"), reason="needs Chromium on PATH"
)


@pytest.fixture
async def demo_url(tmp_path):
    command = "import sys; from bot.cli import main; sys.exit(main(['demo', '--no-browser']))"
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-c", command, stdout=asyncio.subprocess.PIPE, cwd=tmp_path
    )
    try:
        announcement = await asyncio.wait_for(demo.stdout.readline(), 60)
        yield re.search(r"http://127\.0\.0\.1\S+", announcement.decode())[0]
    finally:
        demo.terminate()
        code = await asyncio.wait_for(demo.wait(), 30)
    assert code == 0 or sys.platform == "win32"
    assert list(tmp_path.iterdir()) == []


async def test_a_newcomer_plays_a_hole_against_the_computers(demo_url):
    async with phone(demo_url) as screen:
        await screen.sees("Press Begin")
        await screen.tap("Begin")
        await screen.stops_seeing("Press Begin")
        await screen.tap("Peek 1")
        await screen.sees("Slot 1 is")

        await screen.view_as("Bob")
        await screen.stops_seeing("Slot 1 is")
        await screen.sees("Ann's turn")
        await screen.view_as("Ann")
        await screen.tap("Draw")
        await screen.sees("You drew")
        await screen.stops_seeing("Slot 1 is")

        await screen.tap("Slot 2")
        await screen.tap("GOLF!")
        await screen.sees("Wedge's turn")
        await screen.images_loaded()
        assert await screen.chat.locator("img.custom-emoji").count() >= 12

        await screen.sees("Your total is your number")
        await screen.chat.get_by_alt_text(re.compile("The reveal")).wait_for()
        await screen.sees("Count:")
        await screen.tap("Skip the count")
        await screen.button("Leaderboard").wait_for()
