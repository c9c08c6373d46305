"""Screenshots of the demo at phone width.

python -m tests.demo.screenshots            the README's, into docs/screenshots
python -m tests.demo.screenshots FOLDER     every phase, with ten long names, for review
"""

import asyncio
import random
import sys
from pathlib import Path

from PIL import Image

from bot.demo.server import SEATS, demo_server
from tests.cogs.club import Club
from tests.demo.phone import phone

README_FOLDER = Path(__file__).parents[2] / "docs" / "screenshots"
README_SHOTS = {"golf-draw", "golf-count-off", "brain-damage-hit"}
LONG_NAMES = [
    *(f"The_Honourable_*Player*_Number_{number}" for number in range(6)),
    *("WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW", "@everyone **x** <@1> [a](b) ||c||"[:32]),
    *("長い名前" * 8, "لاعب باسم طويل جدا جدا جدا جدا ١"),
]


class Tour:
    def __init__(self, demo, screen, folder, wanted):
        self.demo, self.screen, self.folder, self.wanted = demo, screen, folder, wanted
        self.club = Club(demo.env, demo.bot.settings.database_path, demo.channel)
        self.me = demo.seats[0]
        self.rng = random.Random(19)
        self.club.room.tables.shuffle = lambda cards: tuple(self.rng.sample(cards, len(cards)))
        self.taken = set()

    @property
    def up(self):
        table = self.club.table
        return next(seat for seat in self.demo.seats if seat.id == table.at(table.turn).id)

    async def shoot(self, name, messages=1):
        """The last few messages that the first seat sees."""
        if name in self.taken or (self.wanted and name not in self.wanted):
            return
        self.taken.add(name)
        await self.demo.preview.refresh()
        await asyncio.sleep(1.5)
        await self.screen.images_loaded()
        shown = self.screen.chat.locator("> *")
        await shown.last.evaluate("message => message.scrollIntoView({block: 'end'})")
        first = await shown.nth(await shown.count() - messages).bounding_box()
        last = await shown.last.bounding_box()
        top = first["y"]
        clip = {"x": 0, "y": top, "width": 390, "height": last["y"] + last["height"] - top + 8}
        path = self.folder / f"{name}.png"
        await self.screen.page.screenshot(path=path, clip=clip)
        Image.open(path).convert("RGB").quantize(dither=Image.Dither.NONE).save(path, optimize=True)

    async def computer_plays_for_whoever_is_up(self):
        verb, argument = self.club.cautious_move()
        await self.club.move(self.up, verb, self.rng.randint(1, 5) if verb == "bet" else argument)

    async def clear_private_messages(self):
        for message in self.club.private(self.me):
            self.club.env.backend.delete_message(self.club.channel.id, message.id)

    async def golf(self):
        club, me, shoot = self.club, self.me, self.shoot
        await club.slash(me, "golf start", holes=2, caller_doubles=True)
        for friend in self.demo.seats[1:]:
            await club.tap(friend, "Join")
        await shoot("golf-lobby", 2)
        await club.tap(me, "Got it")
        await club.tap(self.demo.seats[2], "Play for points")
        await club.tap(me, "Begin")
        await club.tap(me, "Peek 2")
        await shoot("golf-peek", 2)
        await club.tap(me, "Got it")
        for _ in range(2 * len(self.demo.seats)):
            await self.computer_plays_for_whoever_is_up()
        await self.clear_private_messages()
        await club.tap(me, "Draw")
        await shoot("golf-draw", 2)
        await club.tap(me, "Slot 1")
        await club.tap(me, "GOLF!")
        await club.wait(61)
        await shoot("golf-called-and-nudge", 2)
        await club.wait(30)
        await club.slash(me, "table pause")
        await shoot("golf-paused", 2)
        await club.tap(me, "Resume")
        for hole in (1, 2):
            while club.table.turn is not None:
                await self.computer_plays_for_whoever_is_up()
            await self.clear_private_messages()
            await shoot(f"golf-reveal-{hole}")
            await club.wait(30)
            await shoot("golf-count-off")
            await club.wait(60)
            if hole == 1:
                await club.tap(me, "Next hole")
                await club.tap(me, "GOLF!")
        await shoot("golf-scorecard")

    async def brain_damage(self):
        club, me, shoot = self.club, self.me, self.shoot
        await club.tap(me, "Play Brain Damage")
        await shoot("brain-damage-cut")
        while club.table.turn is not None:
            state = club.table.play.state
            duel, showdown = state.duel, bool(state.duel and state.duel.showdown)
            phase = f"showdown-{state.phase}" if showdown else state.phase
            phase = "running-low" if phase == "deal" and state.count_hidden else phase
            if state.last and (phase != "player" or duel.player_cards[1:]):
                await self.clear_private_messages()
                if phase in ("bet", "player") and self.up is me:
                    await club.tap(me, "Look at my card")
                    await shoot(f"brain-damage-{'bet' if phase == 'bet' else 'hit'}", 2)
                elif phase not in ("bet", "player"):
                    await shoot(f"brain-damage-{phase}")
            await self.computer_plays_for_whoever_is_up()
        await self.clear_private_messages()
        await shoot("brain-damage-summary")

    async def everything_else(self):
        club, me = self.club, self.me
        await club.tap(me, "More")
        await self.shoot("menu")
        commands = ["drinks stats", "golf rules", "braindamage rules", "help", "houserules show"]
        for command in (*commands, "drinks privacy", "drinks forget", "drinks leaderboard"):
            await club.slash(me, command)
            await self.shoot(command.replace(" ", "-"))
        await club.tap(me, "Rematch")
        await club.slash(me, "table leave")
        await self.shoot("ways-out")
        await club.wait(3 * 90 * len(self.demo.seats))
        await self.shoot("everyone-away")
        await club.wait(12 * 3600)
        await self.shoot("closed")


async def main(folder, names, wanted):
    folder.mkdir(parents=True, exist_ok=True)
    async with (
        demo_server(names=names, open_table=False) as demo,
        phone(demo.preview.url, height=2400, scale=2 if wanted else 1) as screen,
    ):
        await asyncio.sleep(2)
        async with demo.live.busy:
            tour = Tour(demo, screen, folder, wanted)
            await tour.golf()
            await tour.brain_damage()
            await tour.everything_else()


if __name__ == "__main__":
    if sys.argv[1:]:
        asyncio.run(main(Path(sys.argv[1]), LONG_NAMES, None))
    else:
        asyncio.run(main(README_FOLDER, SEATS, README_SHOTS))
