"""Figures that sentences spell out, so that translators need no plural forms for them."""

import re

import pytest

from bot.drinks.badges import TIPSTER_CALLS
from bot.storage.personal import NIGHT_SECONDS
from bot.tables.changes.clock import _COVER_SECONDS
from bot.tables.changes.count_off import PACES
from bot.tables.changes.presence import HOST_PATIENCE_SECONDS
from bot.tables.membership import MISSING_SERVER_DAYS
from bot.tables.stored.house_rules import SHORTEST_TURN_SECONDS
from bot.tables.stored.records import KEEP_DAYS
from tests.languages.catalogues import read


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        (r"(\d+) hours", [NIGHT_SECONDS // 3600]),
        (r"records for (\d+) days", [KEEP_DAYS]),
        (r"(\d+) days after I'm removed", [MISSING_SERVER_DAYS]),
        (r"(\d+) seconds after its nudge", [_COVER_SECONDS]),
        (r"at least (\d+) seconds", [SHORTEST_TURN_SECONDS]),
        (r"[Ff]rom (\d+)[,;] (?:or )?0 for no timer", [SHORTEST_TURN_SECONDS]),
        (r"picked (\d+) winners", [TIPSTER_CALLS]),
        (r"After (\d+) quiet minutes", [HOST_PATIENCE_SECONDS // 60]),
        (r"pace of (\d+), (\d+) or (\d+)", PACES),
    ],
)
def test_a_figure_in_a_sentence_is_the_one_that_the_code_uses(words, figures):
    sentences = " ".join(str(message.id) for message in read("de"))
    said = {tuple(map(int, found.groups())) for found in re.finditer(words, sentences)}
    assert said == {tuple(figures)}
