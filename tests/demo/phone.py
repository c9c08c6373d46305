"""Headless Chromium at phone width, on the demo's page."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

PATIENCE_MS = 40_000
_NO_DOUBLE_TAP_SECONDS = 1.3
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "msedge")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


class Phone:
    def __init__(self, page):
        self.page = page
        self.chat = page.locator("#channel-message-list")

    def button(self, label):
        return self.chat.get_by_role("button", name=label, exact=True).last

    async def tap(self, label):
        await asyncio.sleep(_NO_DOUBLE_TAP_SECONDS)
        async with self.page.expect_response(lambda reply: reply.request.method == "POST") as sent:
            await self.button(label).click()
        answer = await (await sent.value).json()
        assert not answer.get("rejected"), answer

    async def sees(self, words):
        await expect(self.chat).to_contain_text(words, timeout=PATIENCE_MS)

    async def stops_seeing(self, words):
        await expect(self.chat).not_to_contain_text(words, timeout=PATIENCE_MS)

    async def view_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)

    async def catch_up(self, preview):
        await preview.refresh()
        revision = max(page.revision for page in preview._pages.values())
        shown = "revision => simcordPreview.publishedRevision >= revision && simcordPreview.ready"
        await self.page.wait_for_function(shown, arg=revision)
        await self.images_loaded()

    async def span_from(self, message_id):
        """The top of that message on the page, and how far below it the channel ends."""
        last = self.chat.locator("[data-message-id]").last
        await last.evaluate("message => message.scrollIntoView({block: 'end'})")
        first = await self.chat.locator(f'[data-message-id="{message_id}"]').first.bounding_box()
        foot = await last.bounding_box()
        return first["y"], foot["y"] + foot["height"] - first["y"]

    async def images_loaded(self):
        await self.page.wait_for_function(
            "() => [...document.querySelectorAll('#channel-message-list img')]"
            ".every(image => image.naturalWidth > 0)"
        )


@asynccontextmanager
async def phone(url, height=844, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        try:
            page = await browser.new_page(
                viewport={"width": 390, "height": height}, device_scale_factor=scale
            )
            page.set_default_timeout(PATIENCE_MS)
            await page.goto(url)
            yield Phone(page)
        finally:
            await browser.close()
