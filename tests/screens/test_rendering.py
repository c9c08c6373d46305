"""Every game's messages, over random play: inside Discord's limits, and giving nothing away."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.drinks.limits import Allowance
from bot.games.brain_damage import BRAIN_DAMAGE
from bot.games.cards import card_name
from bot.games.golf import GOLF
from bot.languages import speaking
from bot.tables.changes import actions, count_off, settling
from bot.tables.draft import Draft
from bot.tables.model import Actor, NextDeal, Phase, Player, Setup, Table
from bot.tables.play import OwedLook
from cogs.art.deck import EMOJI_NAMES
from cogs.art.description import alt_text
from cogs.delivery.emojis import CardArt
from cogs.screens import board_layout, lobby_layout, names, private_layout, result_layout
from cogs.screens.components import Upload, walk
from tests.games.playing import random_move, reshuffled, rule_mixes
from tests.games.registering import EVERY_GAME
from tests.languages.catalogues import TRANSLATED

pytestmark = pytest.mark.usefixtures("third_game")

NOW = 1_800_000_000.0
SECRET = "0" * 64
SNOWFLAKE = 9_000_000_000_000_000_000


class Emoji(SimpleNamespace):
    def __str__(self):
        return f"<:{self.name}:{SNOWFLAKE}>"


ART = CardArt()
ART.use({name: Emoji(name=name, url=f"emojis/{name}.png") for name in EMOJI_NAMES})


def evening(game, rules, seed, holes, language="en-US"):
    """A table of ten whose 32-character names need the most escaping, at every step of a match."""
    rng = random.Random(seed)
    players = tuple(Player(SNOWFLAKE + seat, "*" * 31 + str(seat)) for seat in range(10))
    host = Actor(players[0].id, players[0].name)
    setup = Setup(game.key, rules, holes, turn_seconds=90, language=language)
    table = Table.opened(
        table_id=SNOWFLAKE, guild_id=1, channel_id=1, setup=setup, host=host, now=NOW
    )
    table.next_deal = NextDeal(SECRET)
    table.players = tuple(replace(player, language=language) for player in players)

    def after(action):
        draft = Draft(table.draft_copy(), NOW, lambda cards: tuple(rng.sample(cards, len(cards))))
        action(draft)
        draft.table.put(replace(players[9], misses=1))
        settling.settle(
            draft, {player.id: Allowance(rng.choice((0, 3, 99)), 999) for player in players}
        )
        return draft.table

    yield table
    for hole in range(holes or 1):
        table = after(
            lambda draft, deal=actions.play_on if hole else actions.begin: deal(draft, host)
        )
        while table.turn is not None:
            yield table
            move = random_move(game, table.play.state, 10, rng, latecomers=False)
            table = after(lambda draft, move=move: draft.apply(move))
        yield table
        while table.phase is Phase.COUNTING:
            table = after(lambda draft: count_off.tick(draft, draft.match.count_off))
            if not hole:
                yield table
    if holes:
        yield after(lambda draft: actions.finish_match(draft, host))


def hand_message(table, seat):
    return private_layout.turn_panel(table, table.at(seat).id, ART)


def assert_within_limits(message):
    parts = list(walk(message.components))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) <= 40
    assert (
        len("".join(p.get("content", "") for p in walk(message.components)).encode("utf-16-le"))
        <= 8000
    )
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
    assert all(len(part.get("label", "")) <= 80 for part in parts)
    assert all(part["content"].strip() for part in parts if "content" in part)
    assert all(1 <= len(part["components"]) <= 5 for part in parts if part["type"] == 1)


@pytest.mark.parametrize("game", EVERY_GAME.values(), ids=EVERY_GAME)
def test_every_message_is_inside_discords_limits(game):
    mixes = rule_mixes(game)
    widest = [mix | {"hands_per_dealer": 0} if "bet_limit" in mix else mix for mix in mixes[-2:]]
    for seed, rules in enumerate([mixes[0], *widest]):
        for table in evening(game, rules, seed, 18 if game.hole_result and not seed else None):
            board = board_layout.render(table, ART)
            assert_within_limits(board)
            if table.turn is not None and (hand := hand_message(table, table.turn)):
                assert_within_limits(hand)
            if picture := result_layout.picture(table):
                words = str(board.components).replace("\ufe0e", "")
                for card in (card for row in picture.rows for card in row.cards):
                    assert card_name(card) in words
                    assert card_name(card) in alt_text(picture)
                shown = Upload("picture.png", b"", alt_text(picture))
                assert len(shown.alt_text) <= 1024
                assert_within_limits(board_layout.render(table, ART, shown))
        assert_within_limits(
            private_layout.menu(table, table.host, for_points=False, wants_tips=True, may_host=True)
        )
        assert_within_limits(
            private_layout.looks(table, [OwedLook(0, "10S", "Card 1", 0)] * 4, ART, covers=True)
        )


@pytest.mark.parametrize("language", TRANSLATED)
def test_so_it_is_in_every_language(language):
    for game in (GOLF, BRAIN_DAMAGE):
        rules = rule_mixes(game)[-1] | ({} if game is GOLF else {"hands_per_dealer": 1})
        for table in evening(game, rules, 0, 3 if game is GOLF else None, language):
            assert_within_limits(board_layout.render(table, ART))
            if table.turn is not None and (hand := hand_message(table, table.turn)):
                assert_within_limits(hand)
            if picture := result_layout.picture(table):
                cards = [card_name(card) for row in picture.rows for card in row.cards]
                assert all(card in alt_text(picture) for card in cards)
        with speaking(language):
            for setting in ("", "GAME", "SWITCH", "TIMER", "LANGUAGE"):
                panel = lobby_layout.settings_panel(table, setting)
                options = [o for part in walk(panel.components) for o in part.get("options", ())]
                assert max(len(option["label"]) for option in options) <= 100


@pytest.mark.parametrize("game", EVERY_GAME.values(), ids=EVERY_GAME)
def test_reshuffling_unseen_cards_changes_no_rendered_text_or_button(game):
    rng, compared = random.Random(1), 0
    for seed, rules in enumerate(rng.choices(rule_mixes(game), k=40)):
        if seed >= 4 and compared > 200:
            break  # Only a short game needs more than four evenings.
        for table in evening(game, rules, seed, None):
            if table.turn is None or rng.random() < 0.5:
                continue
            for seat in (None, table.turn, rng.randrange(10)):
                twin = table.draft_copy()
                twin.play.state = reshuffled(game, table.play.state, seat, rng)
                compared += twin.play.state != table.play.state
                assert board_layout.render(twin, ART) == board_layout.render(table, ART)
                if seat is not None:
                    assert hand_message(twin, seat) == hand_message(table, seat)
    assert compared > 200


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("# Big", "\\# Big"),
        ("1. First", "1\\. First"),
        ("[a](https://b.example)", "\\[a\\](https:\u200b//b.example)"),
        ("<t:1:R>", "\\<t:1:R\\>"),
        ("a\u202eb\nc", "ab c"),
        ("שלום", "\u2068שלום\u2069"),
        ("\u3164", "Player"),
        ("\u2800\u200b\ufe0f", "Player"),
        ("Zoë O'Neil", "Zoë O'Neil"),
    ],
)
def test_a_name_cannot_format_link_or_reorder_a_message(name, shown):
    assert names.escape(names.clean(name)) == shown


def test_names_that_would_read_the_same_are_told_apart():
    long = "A rather long name, {} indeed"
    shown = names.labels({4: "Ann", 3: "Ann", 2: long.format("one"), 1: long.format("two")})
    assert shown == {4: "Ann (2)", 3: "Ann (1)", 2: "A ra…one i…ed", 1: "A ra…two i…ed"}
    alike = names.labels(dict(enumerate(("Ann", "Ann\u200b", "Ann (1)"))))
    assert list(alike.values()) == ["Ann (2)", "Ann\u200b (3)", "Ann (1)"]
