"""Stores a few nights and a table in every phase, with the messages on screen.

Run it with the release that it is for, whose own `tests/cogs/club.py` it uses:

    git archive COMMIT | tar -x -C FOLDER
    cd FOLDER && PYTHONPATH=. python PATH/TO/make_phases.py COMMIT

A fixture that has been written is never written again.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from bot.demo.simulator import SteppedEnv
from tests.cogs.club import DEAL, Club, play_to_reveal

BOB_WINS = "KS QS JS 10S  AH 2H 3H 4H  8D  9C 6C JD"
# Ann's four guesses are right, and Bob rides.
BUS_DEAL = "2H 9S 5C KD  3S 4S QH 7D  9H 7C 6D"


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


async def last_reveal(club, *labels):
    await reveal(club, "Skip", "Next hole")
    await club.finish_hole(club.ann, club.bob)
    for label in ("Skip", *labels):
        await club.tap(club.ann, label)


async def brain_damage(club, until, *people, **options):
    people = people or (club.ann, club.bob)
    club.stack("7S 4S 2S")
    await club.start("braindamage", *people, **options)
    await club.play_out(*people, until=lambda table: until(table.play.state))


async def paused(club, game):
    await club.start(game)
    await club.slash(club.ann, "table pause")


async def everyone_away(club):
    await golf(club)
    for who in (club.ann, club.bob):
        await club.slash(who, "table away")


async def settings(club):
    await club.slash(club.ann, "golf start", computers=1)
    await club.tap(club.ann, "Settings")


async def nudged(club):
    await golf(club, timer=0)
    await club.wait(46)


async def long_hole(club):
    await golf(club, timer=0)
    await club.play_out(club.ann, club.bob, until=lambda table: len(table.play.moves) >= 70)


async def card_in_hand(club):
    people = club.ann, club.bob, club.cy
    await brain_damage(club, lambda state: state.last and state.phase == "bet", *people)
    await club.slash(club.bob, "braindamage back", side="player")
    await club.tap(club.cy, "Look")


async def walked_out(club):
    people = club.ann, club.bob, club.cy
    await brain_damage(club, lambda state: state.last, *people, timer=0)
    await club.slash(club.cy, "table leave")
    await club.press(club.cy, "walk-out")
    await club.play_out(*people, until=lambda table: table.play.state.deal.hands >= 4)


async def open_match(club):
    """Two holes of a match with no set length, and a word for the third."""
    await golf(club)
    await play_to_reveal(club)
    for label in ("Skip", "Next hole"):
        await club.tap(club.ann, label)
    await club.finish_hole(club.ann, club.bob)
    await club.tap(club.ann, "Skip")
    await club.slash(club.bob, "table shuffle", word="banana")


async def line(club):
    guests = [club.member(f"Guest {number}") for number in range(8)]
    await club.start("golf", club.ann, club.bob, *guests, holes=1, timer=0)
    await club.tap(club.cy, "Join")


async def bus(club, *steps):
    """Each step is what Ann and Bob do in one round."""
    club.stack(BUS_DEAL)
    await club.start("bus", timer=0)
    for step in steps:
        for who, labels in zip((club.ann, club.bob), step, strict=True):
            for label in labels.split():
                await club.tap(who, label)
        await club.wait(1)


QUESTIONS = [(label, label) for label in ("Red", "Higher", "Inside", "♦")]
BLUFFS = [("2♥ Bob", "Hold"), ("", "Believe"), ("5♣ Bob", "Hold"), ("", "Believe")]
HOLDS = [("Hold", "Hold")] * 8


async def bus_over(club):
    await bus(club, *QUESTIONS, *BLUFFS, *HOLDS)
    await club.play_out(club.ann, club.bob)


# Those that a clock would change come last.
PHASES = {
    "bus question": lambda club: bus(club, ("Red", "")),
    "bus pyramid": lambda club: bus(club, *QUESTIONS, *BLUFFS),
    "bus card half given": lambda club: bus(club, *QUESTIONS, ("9♠", "Hold")),
    "bus doubt": lambda club: bus(club, *QUESTIONS, BLUFFS[0]),
    "bus ride": lambda club: bus(club, *QUESTIONS, *BLUFFS, *HOLDS),
    "bus over": bus_over,
    "bus paused": lambda club: paused(club, "bus"),
    "bus lobby": lambda club: club.slash(club.ann, "bus start", computers=1),
    "golf open match": open_match,
    "golf with a line": line,
    "braindamage after a walkout": walked_out,
    "golf nudged": nudged,
    "golf long hole": long_hole,
    "golf lobby": settings,
    "golf card in hand": lambda club: golf(club, "Draw"),
    "golf menu open": lambda club: golf(club, "More"),
    "golf paused": lambda club: paused(club, "golf"),
    "golf everyone away": everyone_away,
    "golf between holes": lambda club: reveal(club, "Skip"),
    "golf scorecard": lambda club: last_reveal(club, "Final scorecard"),
    "braindamage lobby": lambda club: club.slash(club.ann, "braindamage start", computers=1),
    "braindamage card in hand": card_in_hand,
    "braindamage paused": lambda club: paused(club, "braindamage"),
    "braindamage between hands": lambda club: brain_damage(club, lambda state: state.last),
    "braindamage showdown": lambda club: brain_damage(club, lambda state: state.phase == "pick"),
    "braindamage over": lambda club: brain_damage(club, lambda state: False, hands_per_dealer=1),
    "golf before the count": reveal,
    "golf last reveal": last_reveal,
    "golf peek on screen": lambda club: golf(club, "Peek", "2"),
    "golf mid-count": lambda club: reveal(club, "Start the count"),
}


async def earlier_nights(club):
    """Ann wins the first and the third, and Bob the second. Dee is forgotten afterwards."""
    ann, bob, cy, dee = club.ann, club.bob, club.cy, club.member("Dee")
    for deals, people in (
        ((DEAL, DEAL, BOB_WINS), (ann, bob)),
        ((BOB_WINS, BOB_WINS), (ann, bob, cy, dee)),
        ((DEAL,), (ann, bob)),
    ):
        for deal in deals:
            club.stack(deal)
            await club.start("golf", *people, holes=1)
            await (play_to_reveal(club) if deal is DEAL else club.finish_hole(*people))
            await club.slash(ann, "table end")
            await club.wait(1200)
        await club.wait(7 * 24 * 3600)
    await club.slash(dee, "drinks forget")
    await club.press(dee, "forget")


def on_screen(club, people):
    seen = {m.id: (m, name) for name, who in people.items() for m in club.messages(who)}
    return [
        {"id": m.id, "only_for": name if m.private else None, "components": m.stored.components}
        for m, name in seen.values()
        if m.stored.components
    ]


async def main(commit):
    target = Path(__file__).with_name("fixtures") / f"phases-{commit}"
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "live.sqlite3"
        env = SteppedEnv(Club.make_bot(database))
        try:
            await env.start()
            club, phases = Club(env, database), {}
            people = {"ann": club.ann, "bob": club.bob, "cy": club.cy}
            await club.slash(club.member("Admin", manage_guild=True), "houserules limit", sips=1000)
            await club.slash(club.cy, "drinks sober", on=True)
            await earlier_nights(club)
            for name, reach in PHASES.items():
                club.channel = club.guild.create_text_channel(name.replace(" ", "-"))
                await reach(club)
                phases[name] = {"channel": club.channel.id, "messages": on_screen(club, people)}
            ids = {"guild": club.guild.id} | {name: who.id for name, who in people.items()}
            stored = ids | {"now": club.room.tables.now(), "phases": phases}
            await club.room.db.write(())
            club.rows("VACUUM INTO ?", str(target.with_suffix(".sqlite3")))
            target.with_suffix(".json").write_text(json.dumps(stored) + "\n")
        finally:
            await env.shutdown()
            await env.bot.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
