"""Shared code assumes nothing about which games there are."""

import re
from dataclasses import replace
from io import BytesIO
from unittest.mock import patch

import pytest
from PIL import Image

from bot.games.cards import FULL_DECK
from bot.games.pictures import Picture, PictureRow
from bot.games.registry import GAMES
from cogs.art.drawing import draw_picture
from tests.games.third_game import PARCEL
from tests.languages.catalogues import ROOT, SOURCES


def test_shared_code_names_no_game():
    names = "|".join(f'/{game.key}|{game.title}|"{game.key}"' for game in GAMES.values())
    modules = [game.start.__module__.split(".")[2] for game in GAMES.values()]
    own = (*modules, "registry", "app", "migrations")
    shared = [
        path for path in SOURCES if not set(own) & set(path.relative_to(ROOT).with_suffix("").parts)
    ]
    named = [path for path in shared if re.search(names, path.read_text("utf-8"))]
    assert len(shared) > 100 and named == []


async def test_any_number_of_games_can_be_switched_to(club):
    more = {key: replace(PARCEL, key=key, title=key) for key in ("third", "fourth", "fifth")}
    with patch.dict(GAMES, more):
        await club.hole()
        await club.tap(club.ann, "End count")
        await club.switch(club.ann, "fifth")
        assert club.table.setup.game_key == "fifth"


def test_a_long_hand_stays_clear_of_its_total():
    def right_edge(cards):
        row = PictureRow("Ann", "Seat 1", ("9",), FULL_DECK[:cards])
        image = Image.open(BytesIO(draw_picture(Picture("hands", "", "", ("",), (row,)))))
        return image.convert("RGB").crop((614, 0, *image.size)).tobytes()

    assert right_edge(1) == right_edge(4) == right_edge(9)


def test_a_game_of_rounds_must_say_what_a_round_is():
    with pytest.raises(ValueError, match="needs `round`"):
        replace(PARCEL, choosing=lambda state: {0: False})
