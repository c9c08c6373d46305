"""How much there is to read on a board, with six people who back hands and wander off."""

import random
import re
import statistics

import pytest

from tests.demo.tour import ORDINARY_NAMES


def words_on(board):
    """Runs of two letters or more. Cards, figures and the clock are seen, not read."""
    return re.findall(r"[^\W\d_½]{2,}(?:'s)?", re.sub("<[^>]*>", "", board.markdown))


@pytest.mark.parametrize("game", ["braindamage"])
async def test_twenty_words_as_a_rule_never_over_35_and_five_buttons(club, game):
    people, rng, boards = list(map(club.member, ORDINARY_NAMES)), random.Random(0), {}
    await club.slash(people[2], "drinks sober", on=True)
    await club.start(game, *people, timer=60)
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
    counts = [len(words_on(board)) for board in boards.values()]
    print(f"{game}: median {statistics.median(counts)}, most {max(counts)}, of {len(counts)}")
    assert statistics.median(counts) <= 20
    assert [board.markdown for board in boards.values() if len(words_on(board)) > 35] == []
    assert max(len(board.labels) for board in boards.values()) <= 5
