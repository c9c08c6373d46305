"""The demo in Chromium at phone width."""

import asyncio
import os
import re
import sys

import pytest
from playwright.async_api import expect

from bot.demo.server import demo_server
from bot.games.golf.rules import VALUES
from bot.games.registry import GAMES
from bot.tables.model import Phase
from tests.demo.phone import find_chromium, phone
from tests.demo.tour import LONG_NAMES, ORDINARY_NAMES, whole_evening

# What an 844 px phone shows of a channel.
PHONE_SCREEN = 620
FOR_A_MOMENT = 50
"""What a tip, a nudge or a private question may add."""
PAGE = 680
HELP_FOR_A_GAME = 90
"""What each game after the third adds to `/help`."""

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


async def test_a_newcomer_finds_the_way_in_and_only_they_see_their_card(demo_url):
    async with phone(demo_url) as screen:
        await expect(screen.chat.get_by_text("Press Begin")).to_be_in_viewport(ratio=1)
        await screen.tap("Begin")
        await screen.stops_seeing("Press Begin")
        await screen.tap("Peek")
        await screen.tap("1")
        await screen.sees("Card 1 is")
        await screen.view_as("Bob")
        await screen.stops_seeing("Card 1 is")


def worst_first(cards):
    return tuple(sorted(cards, key=VALUES.get, reverse=True))


async def test_two_holes_and_their_scorecard_need_no_scrolling():
    """`tap` fails for a button that is out of view."""
    async with demo_server() as demo, phone(demo.preview.url) as screen:
        demo.bot.room.tables.shuffle = worst_first  # Or a computer might call before Ann can.

        async def skip_ahead(is_there):
            async with asyncio.timeout(60):
                while not is_there(demo.bot.room.tables.at(demo.channel.id)):
                    async with demo.live.busy:
                        await demo.env.advance_time(1)
                    await asyncio.sleep(0.05)
            await screen.catch_up(demo)

        await screen.tap("Begin")
        await skip_ahead(lambda table: table.deadline - demo.env.now().timestamp() < 59)
        clock = screen.chat.locator("time.discord-timestamp").last
        await expect(clock).to_contain_text("seconds")
        await expect(clock).not_to_have_text(await clock.inner_text())

        for way_on in ("Next hole", "Final scorecard"):
            await skip_ahead(lambda table: table.at(table.turn).is_person)
            for label in ("Draw", "2", "GOLF!", "Yes, call it"):
                await screen.tap(label)
            await skip_ahead(lambda table: table.phase is Phase.COUNTING)
            await screen.in_view(screen.chat.get_by_alt_text(re.compile("The reveal")).last)
            await screen.in_view(screen.button("More"))
            await screen.page.reload()
            await screen.tap("End count")
            await screen.tap(way_on)
        await screen.in_view(screen.chat.get_by_alt_text(re.compile("Final scorecard")))
        await screen.in_view(screen.chat.get_by_text("Another game").last)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("names", "language", "tallest"),
    [
        (ORDINARY_NAMES, "en-US", PHONE_SCREEN),
        (LONG_NAMES, "en-US", None),
        (ORDINARY_NAMES, "de", 700),
        (ORDINARY_NAMES, "ru", 730),
    ],
    ids=["six", "ten", "de", "ru"],
)
async def test_every_screen_fits_a_phone(names, language, tallest):
    too_tall = {}

    async def measure(tour, name, first_id, is_page):
        height, without_its_heading, from_what_to_do = await tour.screen.heights_from(
            first_id, tour.has_a_move
        )
        if name.startswith("long-"):
            return  # Pages of reference, which are there to be scrolled.
        if is_page:
            limit = PAGE if language == "en-US" else PAGE + 100
            if name == "help":
                limit += HELP_FOR_A_GAME * (len(GAMES) - 3)
        elif tallest and not name.startswith(("notice-", "party-")):
            private = "".join(message.everything for message in tour.club.private(tour.me))
            is_added_to = tour.club.table.clock.nudged or "💡" in private or "Cancel" in private
            height, limit = without_its_heading, tallest + (FOR_A_MOMENT if is_added_to else 0)
        else:
            height, limit = from_what_to_do, PHONE_SCREEN
        if height > limit:
            too_tall[name] = height

    visited = await whole_evening(names, measure, language=language)
    assert not too_tall, ", ".join(f"{name} {height:.0f}" for name, height in too_tall.items())
    for moment in ("cut", "bet", "player", "dealer", "running-low", "showdown-pick", "summary"):
        assert f"brain-damage-{moment}" in visited
    assert {"bus-to-whom", "bus-doubt", "bus-verdicts", "bus-summary"} <= visited
