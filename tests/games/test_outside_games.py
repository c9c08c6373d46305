"""Games written by the manual's recipe, in shapes that the bot's own two do not have."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from bot import app
from bot.games.contract import HouseRule
from bot.games.display import Choice, Hand
from bot.games.registry import GAMES
from cogs.ui.game_cog import GameCog
from tests.games.third_game import PARCEL, scene

OUR_OPTIONS = ("timer", "language", "points_only")
KEEPS = tuple(Choice(f"Keep {number}", "keep", number) for number in range(1, 9))
WIDE = replace(
    PARCEL,
    house_rules=(
        *PARCEL.house_rules,
        *(HouseRule(name, "Its own", 2, f"{name} {{}}".format, 1, 5) for name in OUR_OPTIONS),
    ),
    apply=lambda state, move, shuffle: PARCEL.apply(state, move._replace(argument=None), shuffle),
    scene=lambda view, cast: replace(scene(view, cast), rows=(KEEPS[:5], KEEPS[5:])),
    hand=lambda view, cast: Hand("AS", "A card, and no choice."),
)


class WideCog(GameCog, group_name=WIDE.key, group_description=WIDE.pitch):
    game = WIDE


@pytest.fixture(scope="module", autouse=True)
def registered():
    with (
        patch.dict(GAMES, parcel=WIDE),
        patch.object(app, "COMMAND_COGS", (*app.COMMAND_COGS, WideCog)),
    ):
        yield


async def test_all_its_choices_stay_on_the_board(club):
    await club.start("parcel")
    assert club.board.labels[:8] == [choice.label for choice in KEEPS]
    await club.tap(club.ann, "Keep 8")
    assert club.table.turn == 1


async def test_its_house_rules_keep_names_that_start_has_since_taken(club):
    await club.slash(club.ann, "parcel start", timer=3, language=4, points_only=5)
    await club.tap(club.ann, "Settings")
    await club.choose(club.ann, "timer", 1)
    table = club.table
    assert [table.setup.rules[name] for name in OUR_OPTIONS] == [1, 4, 5]
    assert (table.setup.turn_seconds, table.setup.language, table.setup.points_only) == (
        90,
        "en-US",
        False,
    )
