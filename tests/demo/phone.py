"""Headless Chromium at phone width, on the demo's page."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

PATIENCE_MS = 40_000
_NO_DOUBLE_TAP_SECONDS = 1
# The prompt stands just above a board's buttons.
_PROMPT = 60
# The page asks for news every half second. A tour would wait for that, and mostly get none.
_POLL_ON_DEMAND = """
const later = setTimeout;
window.polls = [];
window.setTimeout = (job, ms, ...rest) =>
  ms === 500 ? void polls.push(job) : later(job, ms, ...rest);
"""
_SHOWS = """revision => {
  if (simcordPreview.publishedRevision < revision) window.polls?.splice(0).forEach(poll => poll());
  return simcordPreview.publishedRevision >= revision && simcordPreview.ready;
}"""
# From a message, from the last one, from that message's buttons, and from below its sender's name.
_HEIGHTS = """id => {
  const messages = [...document.querySelectorAll("#channel-message-list [data-message-id]")];
  const first = messages.find(message => message.dataset.messageId === id), last = messages.at(-1);
  const inside = ["button", "container"].map(kind => first.querySelector(`.component-${kind}`));
  return [first, last, ...inside].map(
    part => part && last.getBoundingClientRect().bottom - part.getBoundingClientRect().top);
}"""
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "msedge")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


class Phone:
    def __init__(self, page):
        self.page = page
        self.chat = page.locator("#channel-message-list")

    def button(self, label):
        return self.chat.get_by_role("button", name=label, exact=True).last

    async def tap(self, label):
        await asyncio.sleep(_NO_DOUBLE_TAP_SECONDS)
        await self.in_view(self.button(label))
        async with self.page.expect_response(lambda reply: reply.request.method == "POST") as sent:
            await self.button(label).click()
        answer = await (await sent.value).json()
        assert not answer.get("rejected"), answer

    async def in_view(self, part):
        await expect(part).to_be_in_viewport(ratio=0.99, timeout=PATIENCE_MS)

    async def sees(self, words):
        await expect(self.chat).to_contain_text(words, timeout=PATIENCE_MS)

    async def stops_seeing(self, words):
        await expect(self.chat).not_to_contain_text(words, timeout=PATIENCE_MS)

    async def view_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)

    async def catch_up(self, demo):
        async with demo.live.busy:
            await self.show_latest(demo.preview)

    async def show_latest(self, preview):
        page = list(preview._pages.values())[-1]  # Each load of the page is one of its own.
        await preview.env.settle()
        preview._advance_presentation_time()
        preview._publish(page, reason="refresh")
        await self.page.wait_for_function(_SHOWS, arg=page.revision)
        await self.images_loaded()

    async def heights_from(self, message_id, has_a_move):
        """To the end of the channel: from that message, its first line, and what to do now."""
        whole, last, buttons, board = await self.page.evaluate(_HEIGHTS, str(message_id))
        # Their own panel ends on its buttons, under any page.
        return whole, board or whole, last if has_a_move or buttons is None else buttons + _PROMPT

    async def top_of_the_chat(self):
        return (await self.page.locator("#channel-timeline").bounding_box())["y"]

    async def images_loaded(self):
        await self.page.wait_for_function(
            "() => [...document.querySelectorAll('#channel-message-list img')]"
            ".every(image => image.naturalWidth > 0)"
        )


@asynccontextmanager
async def phone(url, scale=1, polls_on_demand=False):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        try:
            page = await browser.new_page(
                viewport={"width": 390, "height": 844}, device_scale_factor=scale
            )
            page.set_default_timeout(PATIENCE_MS)
            if polls_on_demand:
                await page.add_init_script(_POLL_ON_DEMAND)
            await page.goto(url)
            yield Phone(page)
        finally:
            await browser.close()
