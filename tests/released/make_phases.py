"""Stores a table in every phase, with the messages on screen: run by the release that it is for.

    git archive COMMIT | tar -x -C FOLDER
    cd FOLDER && PYTHONPATH=. python PATH/TO/make_phases.py COMMIT

It uses only what the first release had. A fixture that has been written is never written again.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from bot.demo.simulator import SteppedEnv
from tests.cogs.club import DEAL, Club, play_to_reveal


async def golf(club, *labels, **options):
    club.stack(DEAL)
    await club.start("golf", **options)
    for label in labels:
        await club.tap(club.ann, label)


async def reveal(club, *labels):
    await golf(club, holes=2)
    await play_to_reveal(club)
    for label in labels:
        await club.tap(club.ann, label)


async def brain_damage(club, until, **options):
    club.stack("7S 4S")
    await club.start("braindamage", **options)
    while not until(club.table.play.state):
        await club.move((club.ann, club.bob)[club.table.turn], *club.cautious_move())


async def paused(club, game):
    await club.start(game)
    await club.slash(club.ann, "table pause")


async def scorecard(club):
    await reveal(club, "Skip the count", "Next hole", "GOLF!")
    await club.move(club.bob, "draw")
    await club.move(club.bob, "discard")
    await club.tap(club.ann, "Skip the count")


async def card_in_hand(club):
    await brain_damage(club, lambda state: state.last and state.phase == "bet")
    await club.tap(club.bob, "Look at my card")


PHASES = {
    "golf lobby": lambda club: club.slash(club.ann, "golf start", computers=1),
    "golf card in hand": lambda club: golf(club, "Draw"),
    "golf peek on screen": lambda club: golf(club, "Peek 2"),
    "golf paused": lambda club: paused(club, "golf"),
    "golf before the count": reveal,
    "golf mid-count": lambda club: reveal(club, "Start the count"),
    "golf between holes": lambda club: reveal(club, "Skip the count"),
    "golf scorecard": scorecard,
    "braindamage lobby": lambda club: club.slash(club.ann, "braindamage start", computers=1),
    "braindamage card in hand": card_in_hand,
    "braindamage paused": lambda club: paused(club, "braindamage"),
    "braindamage between hands": lambda club: brain_damage(club, lambda state: state.last),
    "braindamage showdown": lambda club: brain_damage(club, lambda state: state.phase == "pick"),
    "braindamage over": lambda club: brain_damage(
        club, lambda state: state.phase == "over", hands_per_dealer=1
    ),
}


def on_screen(club):
    people = {"ann": club.ann, "bob": club.bob}
    seen = {m.id: (m, name) for name, who in people.items() for m in club.messages(who)}
    return [
        {"id": m.id, "only_for": name if m.private else None, "components": m.stored.components}
        for m, name in seen.values()
        if any(part.get("custom_id", "").startswith("nh:") for part in m.parts)
    ]


async def main(commit):
    target = Path(__file__).with_name("fixtures") / f"phases-{commit}"
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "live.sqlite3"
        env = SteppedEnv(Club.make_bot(database))
        try:
            await env.start()
            club, phases = Club(env, database), {}
            for who in (club.ann, club.bob):
                await club.slash(who, "drinks sober", on=False)
            await club.slash(club.member("Admin", manage_guild=True), "houserules limit", sips=1000)
            for name, reach in PHASES.items():
                club.channel = club.guild.create_text_channel(name.replace(" ", "-"))
                await reach(club)
                phases[name] = {"channel": club.channel.id, "messages": on_screen(club)}
            ids = {"guild": club.guild.id, "ann": club.ann.id, "bob": club.bob.id}
            club.rows("VACUUM INTO ?", str(target.with_suffix(".sqlite3")))
            target.with_suffix(".json").write_text(json.dumps(ids | {"phases": phases}) + "\n")
        finally:
            await env.shutdown()
            await env.bot.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
