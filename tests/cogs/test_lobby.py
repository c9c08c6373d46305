"""The host sets up the night by button, and the lobby says what it means."""

import re

import pytest

from benchmarks.evening import simulate
from bot.games.registry import GAMES
from bot.tables.model import Phase
from tests.cogs.club import play_to_reveal


async def open_settings(club, game, *guests, **options):
    await club.slash(club.ann, f"{game} start", **options)
    for guest in guests:
        await club.tap(guest, "Join")
    await club.tap(club.ann, "Settings")


async def test_length_strength_rules_and_timer_are_set_without_typing(club):
    ann = club.ann
    await open_settings(club, "golf", club.bob)
    assert "**4–6 min a hole**\nUsually 2 sips each, and at most 4 " in club.board.text
    await club.choose(ann, "HOLES", 6)
    await club.choose(ann, "counts_per_sip", 5)
    assert "**25–40 min**\nUsually 9 sips each, and at most 24 " in club.board.text
    await club.choose(ann, "TIMER", 0)
    for switch in ("must_swap on", "opening_peeks on", "paid_peeks on", "paid_peeks off"):
        await club.choose(ann, "SWITCH", switch)
    await club.restart()
    await club.tap(ann, "Begin")
    await club.wait(1)
    rules = club.table.play.state.rules
    assert (rules.must_swap, rules.opening_peeks, rules.paid_peeks) == (True, 2, False)
    assert (rules.counts_per_sip, club.table.match.holes, club.table.deadline) == (5, 6, None)
    assert "More settings" not in club.private(ann)[0].labels


async def test_settings_are_the_hosts(club):
    await open_settings(club, "golf", club.bob)
    assert "for the host" in await club.tap(club.bob, "Settings")
    await club.slash(club.member("Mod", manage_messages=True), "table kick", member=club.ann)
    await club.tap(club.ann, "Join")
    await club.tap(club.ann, "Settings")
    assert "for the host" in club.told(club.ann)
    assert club.table.setup.holes is None


async def test_typed_options_show_in_the_settings(club):
    await open_settings(club, "golf", holes=7, counts_per_sip=3)
    options = [o for part in club.private(club.ann)[0].parts for o in part.get("options", ())]
    assert [o["label"] for o in options if o["default"]] == [
        "7 holes",
        "1 sip per 3 strokes, rounded up",
    ]


async def test_a_long_strong_match_promises_what_the_pace_will_pour(club):
    await club.slash(club.ann, "golf start", holes=9, counts_per_sip=1)
    assert "27 sips each" in club.board.text


async def test_a_choice_for_the_game_before_is_refused_plainly(club):
    mod = club.member("Mod", manage_messages=True)
    await open_settings(club, "golf")
    await club.switch(mod, "braindamage")
    await club.choose(club.ann, "counts_per_sip", 5)
    assert "Open **Settings** again" in club.told(club.ann)


async def test_a_points_only_server_cannot_be_overruled(club):
    await club.slash(club.member("Admin", manage_guild=True), "houserules points_only", on=True)
    await open_settings(club, "golf")
    assert "sips each" not in club.board.text
    await club.choose(club.ann, "SWITCH", "POINTS_ONLY off")
    assert club.table.setup.points_only
    assert "whole server" in club.told(club.ann)


async def test_in_a_quick_game_each_dealer_plays_everyone_once(club):
    await open_settings(club, "braindamage", club.bob)
    assert "whole deck" in club.board.text
    await club.choose(club.ann, "hands_per_dealer", "quick")
    await club.tap(club.cy, "Join")
    assert "**4–6 min**\nUsually 3 sips each" in club.board.text
    await club.tap(club.ann, "Begin")
    await club.play_out(club.ann, club.bob, club.cy)
    moves = club.table.play.moves
    dealers, players = ([m.seat for m in moves if m.verb == verb] for verb in ("deal", "bet"))
    pairs = [(one, other) for one in range(3) for other in range(3) if one != other]
    assert sorted(zip(dealers, players, strict=True)) == pairs


async def test_switching_games_opens_a_lobby_with_the_same_seats(golf):
    await play_to_reveal(golf)
    await golf.press(golf.bob, "skip")
    assert "ends this match" in await golf.switch(golf.ann, "braindamage")
    await golf.tap(golf.ann, "End the match")
    assert golf.table.phase is Phase.LOBBY
    assert "Settings" in golf.board.labels
    assert golf.sees(golf.spectator, "Ann wins with 17")
    assert "for the host" in await golf.tap(golf.bob, "Begin")
    await golf.tap(golf.ann, "Begin")
    assert (golf.table.play.number, golf.table.play.seating) == (2, (golf.ann.id, golf.bob.id))


async def test_the_host_can_change_the_game_in_the_lobby(club):
    await open_settings(club, "golf", holes=3)
    for game in ("braindamage", "golf"):
        await club.switch(club.ann, game)
        assert club.table.setup.game_key == game
    assert club.table.setup.holes == 3


@pytest.mark.parametrize(
    ("key", "players", "rules", "games"),
    [
        ("golf", 2, {"counts_per_sip": 1}, 150),
        ("golf", 6, {}, 40),
        ("golf", 10, {}, 20),
        ("golf", 10, {"stock_ends_hole": False}, 30),
        ("golf", 4, {"counts_per_sip": 5}, 60),
        ("braindamage", 3, {}, 10),
        ("bus", 2, {}, 40),
        ("bus", 6, {"tickets_per_sip": 2}, 15),
        ("braindamage", 6, {"hands_per_dealer": 5, "bet_limit": 10}, 6),
    ],
)
def test_the_estimates_match_simulated_games(key, players, rules, games):
    game = GAMES[key]
    rules = game.opening_rules() | rules
    estimate, (seconds, low) = game.estimate(rules, players), simulate(game, rules, players, games)
    high = simulate(game, rules, players, games, high=True)[1] if "bet_limit" in rules else low
    assert estimate[:2] == pytest.approx((seconds, (low + high) / 2), rel=0.15)


async def test_looking_at_settings_between_holes_changes_nothing(golf):
    await play_to_reveal(golf)
    await golf.tap(golf.bob, "End count")
    before = golf.table.play
    await golf.tap(golf.ann, "Settings")
    await golf.choose(golf.ann, "counts_per_sip", 5)
    assert "ends this match" in golf.told(golf.ann)
    await golf.tap(golf.ann, "Keep playing")
    assert (golf.table.play, golf.table.setup.rules["counts_per_sip"]) == (before, 1)

    await golf.tap(golf.ann, "Settings")
    await golf.choose(golf.ann, "TIMER", 60)
    assert (golf.table.play, golf.table.setup.turn_seconds) == (before, 60)

    await golf.choose(golf.ann, "counts_per_sip", 5)
    await golf.tap(golf.ann, "End the match")
    assert (golf.table.phase, golf.table.setup.rules["counts_per_sip"]) == (Phase.LOBBY, 5)


@pytest.mark.parametrize(("chosen", "spoken"), [({}, "fr"), ({"language": "de"}, "de")])
async def test_a_saved_language_reaches_a_rematch_unless_the_host_chose_one(club, chosen, spoken):
    await club.start("golf", holes=1, points_only=True, **chosen)
    await club.slash(club.member("Admin", manage_guild=True), "houserules language", language="fr")
    assert club.table.setup.language == chosen.get("language", "en-US")
    await club.finish_hole(club.ann, club.bob)
    await club.slash(club.ann, "table next")
    assert club.table.setup.language == spoken


async def test_the_host_finds_settings_under_more_and_keeps_the_seats(club):
    await club.hole()
    await club.tap(club.ann, "End count")
    await club.tap(club.bob, "More")
    assert "Settings" not in club.private(club.bob)[0].labels
    await club.tap(club.ann, "Settings")
    assert club.messages(club.ann)[-1].private, "the panel is below its lobby"
    await club.choose(club.ann, "counts_per_sip", 10)
    await club.tap(club.ann, "Begin")
    assert club.table.play.seating == (club.ann.id, club.bob.id)
    assert (club.table.setup.rules["counts_per_sip"], club.table.setup.holes) == (10, 1)


async def test_saved_rules_reach_an_open_lobby_and_the_next_unless_the_host_chose(club):
    admin = club.member("Admin", manage_guild=True)

    def settings():
        table = club.table
        return (
            table.setup.rules["counts_per_sip"],
            table.setup.rules["must_swap"],
            table.setup.turn_seconds,
            table.setup.language,
        )

    await club.slash(club.ann, "golf start", counts_per_sip=1, holes=1, points_only=True)
    await club.slash(admin, "houserules golf", counts_per_sip=5, must_swap=True)
    await club.slash(admin, "houserules timer", seconds=30)
    await club.slash(admin, "houserules language", language="fr")
    assert settings() == (1, True, 30, "fr")
    await club.tap(club.ann, "Settings")
    await club.choose(club.ann, "TIMER", 60)
    await club.tap(club.bob, "Join")
    await club.tap(club.ann, "Begin")

    await club.slash(admin, "houserules reset")
    assert settings() == (1, True, 60, "fr"), "a game under way keeps what it has"
    await club.finish_hole(club.ann, club.bob)
    await club.restart()
    await club.tap(club.ann, "Settings")
    await club.choose(club.ann, "HOLES", 2)
    assert settings() == (1, False, 60, "en-US")


@pytest.mark.parametrize(
    ("game", "options", "computers"),
    [("braindamage", {}, 5), ("braindamage", {}, 9), ("golf", {"holes": 9}, 5)],
)
async def test_past_half_an_hour_quick_is_one_tap(club, game, options, computers):
    await club.slash(club.ann, f"{game} start", computers=computers, **options)
    await club.tap(club.ann, "Shorten")
    assert 15 <= int(re.search(r"(\d+)–\d+ min", club.board.text)[1]) <= 30
    assert "Shorten" not in club.board.labels


async def test_start_asks_before_it_cuts_off_a_count(club):
    await club.hole()
    assert "count is still on" in await club.refused(club.ann, "golf start")
