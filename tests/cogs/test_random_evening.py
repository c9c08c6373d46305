"""A seeded evening of random taps and commands. SEEDS="0 50" STEPS=400 makes it a long one."""

import logging
import os
import random

import pytest

from bot.games.cards import card_name

SEEDS = range(*map(int, os.environ.get("SEEDS", "0 2").split()))
STEPS = int(os.environ.get("STEPS", "150"))
RARE = {"End it": 0.1, "Leave": 0.3, "Rules": 0.1, "Leaderboard": 0.05, "Last game's record": 0.2}
COMMANDS = (
    *("table join",) * 4, "table leave", "table show", "table begin", "table next", "table pause",
    *("table resume",) * 3, "table kick", "drinks pass", "drinks sober", "drinks limit",
    "drinks forget", "golf call", "golf draw", "golf peek", "golf card", "golf discard",
    "braindamage peek", "braindamage lay", "braindamage deal", "braindamage hit", "golf start",
)  # fmt: skip


async def step(club, rng, people):
    who, table, roll = rng.choice(people), club.table, rng.random()
    if table is None:
        options = rng.choice([
            ("golf", {"paid_peeks": True}), ("golf", {"holes": 2}), ("golf", {"must_swap": True}),
            ("braindamage", {"hands_per_dealer": 2}), ("braindamage", {}),
        ])  # fmt: skip
        await club.slash(who, f"{options[0]} start", computers=rng.choice((0, 0, 1)), **options[1])
        return who, "start", ""
    if roll < 0.35 and table.turn is not None and not table.pause:
        up = next((p for p in people if p.id == table.at(table.turn).id), None)
        if up and not table.at(table.turn).gone:
            await club.move(up, *club.cautious_move())
            return up, "move", ""
    if roll < 0.45:
        await club.wait(seconds := rng.choice((3, 3, 10, 25, 95)))
        return None, f"wait {seconds}", ""
    if roll < 0.46:
        await club.restart(rng.choice((0, 200)))
        return None, "restart", ""
    if roll < 0.68:
        command = rng.choice(COMMANDS)
        options = {
            "table kick": {"member": rng.choice(people)},
            "drinks sober": {"on": rng.random() < 0.4},
            "drinks limit": {"sips": rng.choice((5, 30, 500))},
            "golf peek": {"slot": rng.randint(1, 4)},
        }.get(command, {})
        return who, command, await club.slash(who, command, **options)
    offers = [
        (message, part["label"])
        for message in club.messages(who)
        for part in message.parts
        if "custom_id" in part and "label" in part and not part.get("disabled")
        and "standings" not in part["custom_id"]
    ]  # fmt: skip
    message, label = rng.choices(offers, [RARE.get(label, 1) for _, label in offers])[0]
    answer = await club.tap(who, label, on=message)
    return who, label, "" if "Host:" in answer or "Seats:" in answer else answer


def check(club, last_checked, present_before):
    table = club.table
    live = [message for message in club.messages() if "Rules" in message.labels]
    assert len(live) == (table is not None)
    if table is None or table.play is None:
        return
    play = table.play
    assert table.host in [p.id for p in table.seated if p.is_person]
    assert len(table.seated) <= 10
    booked = dict(club.rows("SELECT serial, sips FROM ledger WHERE table_id = ?", table.id))
    for booking in play.bookings:
        player = table.at(booking.seat)
        if player.is_person:
            assert booked.get(booking.serial, 0) == booking.sips
        if booking.sips and booking.serial > last_checked.get(table.id, 0):
            assert player.id in present_before or not (player.gone or player.misses)
            [(sober, limit, drunk)] = club.rows(
                "SELECT for_points, coalesce(sip_limit, 150), (SELECT total(sips) FROM ledger"
                " WHERE user_id = people.user_id) FROM people WHERE user_id = ?", player.id,
            )  # fmt: skip
            assert not sober
            assert drunk <= min(limit, 150)
    last_checked[table.id] = table.drinks_booked
    if table.turn is not None and table.game_key == "golf":
        state = play.state
        named = " ".join(play.recent)
        hidden = [c for seat in state.seats for c in seat.cards] + list(state.stock)
        hidden += [state.held] if state.held and not state.held_is_public else []
        for card in hidden:
            if f"{{{card}}}" not in named:
                assert card_name(card) not in live[0].text


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_random_evening(club, caplog, seed):
    rng, cards = random.Random(seed), random.Random(seed)
    people = [club.ann, club.bob, club.cy, club.member("Mod", manage_messages=True)]
    trail, last_checked = [], {}
    for _ in range(STEPS):
        club.room.tables.shuffle = lambda deck: tuple(cards.sample(list(deck), len(deck)))
        seated = club.table.seated if club.table else []
        present_before = {p.id for p in seated if not p.misses}
        who, did, answer = await step(club, rng, people)
        trail.append((who and who.name, did, answer[:70]))
        try:
            assert not [r for r in caplog.records if r.levelno >= logging.ERROR]
            check(club, last_checked, present_before)
        except AssertionError:
            print(*trail[-12:], sep="\n")
            raise
