"""The demo in Chromium at phone width."""

import asyncio
import os
import re
import sys
from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from bot.languages import _, speaking
from tests.demo.phone import find_chromium, phone
from tests.demo.tour import LONG_NAMES, ORDINARY_NAMES, whole_evening

PHONE_SCREEN = 650
# A notice or More pushes the board up for as long as it is open.
NOTICE = 170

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
        await screen.sees("Golf and Brain Damage")
        await expect(screen.chat.get_by_text("Press Begin")).to_be_in_viewport(ratio=1)
        await expect(screen.button("Begin")).to_be_in_viewport(ratio=1)
        await screen.tap("Begin")
        await screen.stops_seeing("Press Begin")
        await expect(screen.chat).to_contain_text(re.compile("in (1 minute|2 minutes)"))
        shown_time = await screen.page.evaluate("simcordPreview.profile.presentationTime")
        assert abs(datetime.fromisoformat(shown_time) - datetime.now(UTC)).total_seconds() < 30
        await screen.tap("Peek")
        await screen.tap("1")
        await screen.sees("Slot 1 is")

        await screen.view_as("Bob")
        await screen.stops_seeing("Slot 1 is")
        await screen.view_as("Ann")
        await screen.tap("Draw")
        await screen.sees("You drew")
        await screen.stops_seeing("Slot 1 is")

        await screen.tap("2")
        await screen.tap("GOLF!")
        await screen.tap("Yes, call it")
        await screen.sees("your last turn")
        await screen.chat.get_by_alt_text(re.compile("The reveal")).wait_for()
        await screen.tap("Skip")
        await screen.button("Next hole").wait_for()


@pytest.mark.parametrize(
    ("names", "language", "tallest"),
    [
        (ORDINARY_NAMES, "en-US", 700),
        (LONG_NAMES, "en-US", 900),
        (ORDINARY_NAMES, "de", 760),
        (ORDINARY_NAMES, "ru", 760),
    ],
    ids=["six", "ten", "de", "ru"],
)
async def test_every_screen_fits_a_phone(names, language, tallest):
    too_tall = {}
    with speaking(language):
        more, one_screen = _("More"), PHONE_SCREEN if language == "en-US" else tallest

    async def measure(tour, name, first_id, is_page):
        top, height = await tour.screen.span_from(first_id)
        buttons = tour.screen.chat.locator(f'[data-message-id="{first_id}"]').get_by_role(
            "button", name=more, exact=True
        )
        extra = NOTICE * name.startswith("notice-")
        if height > (one_screen if is_page else tallest + extra):
            too_tall[name] = height
        # What to do stands just above the board's two rows of buttons, or in the panel below them.
        below = 0 if is_page else top + height - (await buttons.bounding_box())["y"]
        if below > PHONE_SCREEN - 150:
            too_tall[f"{name}, from its prompt"] = height

    visited = await whole_evening(names, measure, language=language)
    assert too_tall == {}
    for moment in ("cut", "bet", "player", "dealer", "running-low", "showdown-pick", "summary"):
        assert f"brain-damage-{moment}" in visited
