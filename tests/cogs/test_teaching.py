"""Rules, tips, and what stays on screen while a newcomer reads."""

import pytest

from tests.cogs.club import DEAL
from tests.cogs.test_bus import QUESTIONS, everyone_taps
from tests.faults.audit import cards_in


@pytest.mark.parametrize(
    ("game", "first", "second"),
    [
        ("golf", ["lowest total wins", "GOLF!"], ["winner too", "deck runs out", "worst hand"]),
        (
            "braindamage",
            ["Closest to 7½", "wins a tie", "highest score wins"],
            ["no 8s, 9s or red 10s", "The cut", "player only", "not bet", "count is hidden"],
        ),
        (
            "bus",
            ["fewest tickets win", "30 more once half have chosen"],
            ["equal rank", "goes back", "♠, ♥, ♦, ♣", "after stop 5", "30 seconds once half"],
        ),
    ],
)
async def test_the_rules_are_two_pages_with_all_that_counts(club, game, first, second):
    await club.slash(club.ann, f"{game} start")
    page = await club.tap(club.cy, "Rules")
    assert [words for words in first if words not in page] == []
    details = await club.tap(club.cy, "All the details")
    for_every_game = ["penalty points", "pick the winner", "Who can win", "After 90 seconds"]
    assert [words for words in second + for_every_game if words not in details] == []
    assert await club.tap(club.cy, "How to play") == page


async def test_the_details_follow_the_house_rules(club):
    await club.slash(club.ann, "golf start", caller_doubles=True, counts_per_sip=5, timer=0)
    await club.tap(club.cy, "Rules")
    details = await club.tap(club.cy, "All the details")
    assert "doubled" in details and "per 5 strokes" in details and "no timer" in details


@pytest.mark.parametrize(("game", "kinds"), [("golf", 4), ("braindamage", 4), ("bus", 4)])
async def test_each_tip_comes_once_whatever_the_server_and_across_a_restart(club, game, kinds):
    async def tips_in_a_game():
        await club.start(game, club.ann, computers=1, points_only=True)
        if "Welcome" in club.told(club.ann):
            await club.tap(club.ann, "Got it")
        seen = []
        for _move in range(60):
            if club.table.turn is None:
                break
            if not club.table.thinking:
                await club.wait(2)
                continue
            if "show" in club.board.verbs:
                await club.press(club.ann, "show")
            seen += [line for line in club.told(club.ann).splitlines() if "💡" in line]
            await club.move(club.ann, *club.cautious_move(club.ann))
        await club.slash(club.ann, "table end")
        return seen

    first = await tips_in_a_game()
    assert len(first) >= kinds and not cards_in(" ".join(first))
    await club.restart()
    club.guild = club.env.create_guild("Another")
    club.channel = club.guild.create_text_channel("cards")
    club.ann = club.guild.add_member(club.ann.user)
    both = first + await tips_in_a_game()
    assert len(both) == len(club.rows("SELECT DISTINCT tip FROM tips"))


async def test_a_tip_needs_no_tap_and_goes_with_its_decision(golf):
    await golf.tap(golf.bob, "Got it")
    assert golf.private(golf.bob) == []
    for verb in ("draw", "discard"):
        await golf.move(golf.ann, verb)
    assert "💡 Tap **Peek**" in golf.told(golf.bob)
    await golf.wait(91)
    assert "💡" not in golf.told(golf.bob)


async def test_tips_can_be_turned_off_and_are_personal_data(golf):
    await golf.tap(golf.ann, "Got it")
    await golf.tap(golf.ann, "No more tips")
    await golf.restart()
    assert "💡" not in await golf.tap(golf.ann, "Draw")
    assert "💡" in await golf.slash(golf.ann, "drinks tips", on=True)
    assert "which tips" in await golf.slash(golf.ann, "drinks privacy")
    admin = golf.member("Admin", manage_guild=True)
    golf.rows("INSERT INTO badges VALUES (?, ?, 'eagle', 'golf', 1, 1)", golf.bob.id, golf.guild.id)
    assert b"golf.place" in await golf.download(golf.ann, "drinks export", index=1)
    assert b"golf.place" not in await golf.download(admin, "drinks export", index=1)
    await golf.slash(golf.ann, "drinks forget")
    await golf.press(golf.ann, "forget")
    assert golf.rows("SELECT * FROM tips WHERE user_id = ?", golf.ann.id) == []


async def test_a_half_made_choice_stays_until_its_round_ends(club):
    await club.start("bus", timer=600)
    for label in QUESTIONS:
        await everyone_taps(club, label, club.ann, club.bob)
    await club.press(club.ann, "ask")
    await club.wait(590)
    assert "Who gets it?" in club.told(club.ann)
    await club.wait(11)
    assert "Who gets it?" not in club.told(club.ann)


async def test_whose_turn_it_is_is_not_said_for_longer_than_it_is_true(club):
    club.stack(DEAL)
    await club.start("golf", club.ann, club.bob, club.cy)
    assert "It's Ann's turn" in await club.tap(club.cy, "Draw")
    for verb in ("draw", "discard"):
        await club.move(club.ann, verb)
    assert "Ann's turn" not in club.told(club.cy)


async def test_nobody_who_taps_every_15_seconds_is_pinged_or_timed_out(club):
    await club.start("bus")
    for label in QUESTIONS:
        await club.tap(club.ann, label)
        await club.wait(15)
        await club.tap(club.bob, label)
    await club.tap(club.ann, "Hold")
    await club.wait(14)
    await club.press(club.bob, "ask")
    await club.wait(14)
    await club.tap(club.bob, "Ann")
    assert not any("your move" in str(call.json) for call in club.env.http_requests)
    assert club.table.play.moves[-1] == (1, "give", 0)


async def test_share_is_for_a_card_with_something_on_it_and_for_head_to_head(club):
    await club.slash(club.ann, "drinks stats")
    assert club.private(club.ann)[0].labels == ["Close"]
    await club.hole()
    await club.slash(club.ann, "drinks stats", member=club.bob)
    await club.tap(club.ann, "Share head to head")
    shared = club.messages()[-1].text
    assert "Ann has finished ahead of Bob **1 time**" in shared and "sip" not in shared
