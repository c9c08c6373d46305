"""An evening through nearly every message: `python -m tests.languages.evening de` prints it."""

import asyncio
import re
import sys
import tempfile
from pathlib import Path

from bot.demo.simulator import SteppedEnv
from tests.cogs.club import Club, Seen
from tests.cogs.test_random_evening import Evening
from tests.demo.tour import ORDINARY_NAMES, Tour

_COMMANDS = (
    *("table join", "table leave", "table begin", "table next", "table pause", "table resume"),
    *("table cover", "table away", "table show", "table record", "table fair", "table end"),
    *("golf draw", "golf take", "golf discard", "golf card", "golf call", "braindamage deal"),
    *("braindamage lay", "braindamage hit", "braindamage peek", "drinks pass", "drinks limit"),
    *("drinks export", "drinks recap", "drinks stats", "drinks leaderboard", "houserules show"),
    *("houserules golf", "help", "bus hold", "bus believe", "bus doubt", "bus cards"),
)


def record(club):
    """Fills, as the evening goes on, with each distinct message: as (is private, its words)."""
    seen, settle = {}, club.env._settle_internal

    async def settle_and_look(**options):
        await settle(**options)
        for stored in club.env.backend.messages.get(club.channel.id, {}).values():
            if (key := (stored.id, str(stored.components), stored.content)) not in looked_at:
                looked_at.add(key)
                message = Seen(stored)
                seen[message.private, _words(message)] = None

    looked_at = set()
    club.env._settle_internal = settle_and_look
    return seen


async def play(club, seats, language=None):
    """`language` is saved as the server's. The people in `seats` have their own."""
    admin = club.member("Zed", manage_guild=True, manage_messages=True)
    club.env.locales[admin.id] = club.env.locales[seats[0].id]
    for who in (seats[0], admin):
        await club.slash(who, "houserules reset")
    if language:
        await club.slash(admin, "houserules language", language=language)

    async def pass_by(*stop):
        """The tour stops at each screen for a browser's sake."""

    await _try_everything(club, seats[0])
    await Tour(club, seats, pass_by).whole_evening()
    for game in ("golf", "braindamage", "bus"):
        for who in (*seats[:2], admin):
            if club.table is None:
                await club.start(game, *seats[:3])
            await _try_everything(club, who)
    await _keep_house(club, admin, seats[0])
    for seed in (1, 4):
        evening = Evening(club, seed)
        evening.people, evening.may_restart = [*seats[:3], admin], False
        for _step in range(120):
            await evening.step()
        await club.slash(admin, "table end")


async def _try_everything(club, who):
    for command in _COMMANDS:
        await club.slash(who, command)
    await club.wait(61)


async def _keep_house(club, admin, guest):
    for who in (guest, admin):
        await club.slash(who, "houserules timer", seconds=5)
        await club.slash(who, "houserules limit", sips=21)
        await club.slash(who, "houserules braindamage", bet_limit=2, hands_per_dealer=5)
        await club.slash(who, "drinks remove", member=guest)
        await club.slash(who, "drinks limit", sips=22)
        for on in (True, False):
            await club.slash(who, "houserules points_only", on=on)
            await club.slash(who, "drinks sober", on=False)
        for by in ("sips", "wins", "games"):
            await club.slash(who, "drinks leaderboard", by=by, period="week", game="golf")
    await club.slash(admin, "houserules braindamage", hands_per_dealer=0)


def _words(message):
    lines = [message.text.strip()]
    for part in message.parts:
        if part["type"] == 1:
            lines.append(" ".join(f"[{b['label']}]" for b in part["components"] if "label" in b))
        if options := part.get("options"):
            labels = " | ".join(option["label"] for option in options)
            lines.append(f"[{part['placeholder']} ▾ {labels}]")
    words = "\n".join(line for text in lines for line in text.splitlines() if line)
    return re.sub(r"<:\w+:\d+>", "", words)


async def _tell(language):
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "evening.sqlite3")
        env = SteppedEnv(Club.make_bot(database))
        try:
            await env.start()
            club = Club(env, database)
            seats = [club.member(name) for name in ORDINARY_NAMES]
            env.locales = {seat.id: language for seat in seats}
            seen = record(club)
            await play(club, seats)
        finally:
            await env.shutdown()
            await env.bot.close()
    told = set()
    for is_private, words in seen:
        # A message is worth reading if it has a line that is new but for names, cards and numbers.
        lines = re.sub("|".join((*ORDINARY_NAMES, r"`\w*`|[AJQK]?[♠♥♦♣]|[\d½👈 ,·]")), "", words)
        if new := set(lines.splitlines()) - told:
            told |= new
            print(f"--- {'private' if is_private else 'public'}\n{words}")


if __name__ == "__main__":
    asyncio.run(_tell(sys.argv[1]))
