"""Screenshots of the demo at phone width.

python -m tests.demo.screenshots            the manual's, into docs/screenshots
python -m tests.demo.screenshots FOLDER     every screen, with six players and with ten long names
python -m tests.demo.screenshots FOLDER de  every screen with six players, in that language
"""

import asyncio
import sys
from pathlib import Path

from PIL import Image

from tests.demo.tour import LONG_NAMES, ORDINARY_NAMES, whole_evening

README_FOLDER = Path(__file__).parents[2] / "docs" / "screenshots"
README_SHOTS = {
    "golf-first-draw": "golf-draw",
    "golf-count-off-1": "golf-count-off",
    "brain-damage-player-hit": "brain-damage-hit",
    "bus-pyramid": "bus-pyramid",
}


async def shoot(folder, names, file_names=None, language="en-US"):
    async def visit(tour, name, first_id, is_page):
        if file_names is None or name in file_names:
            height, *_rest = await tour.screen.heights_from(first_id, False)
            path = folder / f"{file_names[name] if file_names else name}.png"
            foot = await tour.screen.chat.locator("[data-message-id]").last.bounding_box()
            end = foot["y"] + foot["height"]
            top = max(end - height, await tour.screen.top_of_the_chat())
            clip = {"x": 0, "y": top, "width": 390, "height": end - top + 4}
            await tour.screen.page.screenshot(path=path, clip=clip)
            shot = Image.open(path).convert("RGB").quantize(dither=Image.Dither.NONE)
            shot.save(path, optimize=True)
            print(f"{height:4.0f} px  {path}")

    folder.mkdir(parents=True, exist_ok=True)
    await whole_evening(names, visit, scale=2 if file_names else 1, language=language)


if __name__ == "__main__":
    if sys.argv[2:]:
        asyncio.run(shoot(Path(sys.argv[1]), ORDINARY_NAMES, language=sys.argv[2]))
    elif sys.argv[1:]:
        asyncio.run(shoot(Path(sys.argv[1], "six"), ORDINARY_NAMES))
        asyncio.run(shoot(Path(sys.argv[1], "ten"), LONG_NAMES))
    else:
        asyncio.run(shoot(README_FOLDER, ORDINARY_NAMES, README_SHOTS))
