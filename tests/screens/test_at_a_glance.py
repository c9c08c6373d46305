"""How much there is to read on a board, with six people who back hands and wander off."""

import random

from benchmarks.bus import person
from tests.demo.tour import ORDINARY_NAMES


async def test_a_board_has_five_buttons_at_most(club):
    people, rng, boards = list(map(club.member, ORDINARY_NAMES)), random.Random(0), {}
    await club.slash(people[2], "drinks sober", on=True)
    await club.start("braindamage", *people, timer=60)
    while club.table.turn is not None:
        table = club.table
        if "side" in club.board.verbs and rng.random() < 0.4:
            await club.tap(rng.choice(people), rng.choice(("Back player", "Back dealer")))
            await club.wait(1)
        elif rng.random() < 0.04:
            await club.wait(rng.choice((46, 61)))
        else:
            [who] = [each for each in people if each.id == table.at(table.turn).id]
            await club.move(who, *table.game.best_move(table.play.state, table.turn)[1:])
        boards[club.board.markdown] = club.board
    check(boards)


async def test_ride_the_bus_keeps_to_the_same_limits(club):
    people, rng, boards = list(map(club.member, ORDINARY_NAMES)), random.Random(1), {}
    await club.slash(people[2], "drinks sober", on=True)
    await club.start("bus", *people, timer=60)
    while (table := club.table).turn is not None:
        who = rng.choice([each for each in people if table.find(each.id) in table.awaited])
        _, verb, argument = person()(table.play.state, table.play.seat_of(who.id), rng)
        if rng.random() < 0.03:
            await club.wait(25)
        elif verb == "play":
            seat = rng.choice([at for at in range(6) if table.at(at).id != who.id])
            await club.slash(who, "bus play", slot=argument, seat=seat + 1)
        elif verb == "doubt":
            await club.slash(who, "bus doubt", seat=argument + 1)
        else:
            await club.move(who, verb)
        await club.wait(1)
        if club.table.turn is not None:
            boards[club.board.markdown] = club.board
    check(boards)


def check(boards):
    assert max(len(board.labels) for board in boards.values()) <= 5
