"""Watchers back a side. It costs nothing, and disturbs nobody."""

import re

import pytest


@pytest.fixture
async def hand(club):
    """Ann has dealt Bob a 3 against her own 5, and Cy is watching."""
    club.stack("7S 4S 2S", "3D 5C 2H  7D 2C")
    await club.start("braindamage", club.ann, club.bob, club.cy, hands_per_dealer=2)
    await club.tap(club.ann, "Deal")
    return club


async def ann_wins(club):
    for who, *move in ((club.bob, "bet", 1), (club.bob, "stand"), (club.ann, "stand")):
        await club.move(who, *move)


@pytest.mark.parametrize(("side", "right"), [("Ann", 1), ("Bob", 0)])
async def test_a_right_call_is_named_and_counted_and_neither_costs_anything(hand, side, right):
    before = hand.table
    await hand.tap(hand.cy, f"Pick {side}")
    after = hand.table
    assert (after.play.step, after.play.moves, after.deadline) == (
        before.play.step,
        before.play.moves,
        before.deadline,
    )
    await hand.wait(1)
    assert f"picks: Bob {1 - right}, Ann {right}" in hand.board.text
    await hand.restart()
    await ann_wins(hand)
    assert ("picked right: Cy" if right else "No watcher picked the winner") in hand.board.text
    assert ("Winners picked: 1" in await hand.slash(hand.cy, "drinks stats")) == right
    assert hand.tab(hand.cy) == (0, 0)
    await hand.play_out(hand.ann, hand.bob, hand.cy)
    assert hand.rows("SELECT user_id, right_calls FROM picks") == [(hand.cy.id, 1)] * right
    assert "back" not in (await hand.download(hand.cy, "table record")).decode()


async def test_who_may_back_and_when(hand):
    async def refusal(who):
        return await hand.refused(who, "braindamage back", side="player")

    old = hand.board
    assert "You're playing in this one" in await refusal(hand.ann)
    await hand.move(hand.bob, "bet", 1)
    assert "You picked Ann" in await hand.slash(hand.spectator, "braindamage back", side="dealer")
    assert "You've picked Ann" in await refusal(hand.spectator)
    await hand.move(hand.bob, "hit")
    assert "Pick Bob" in hand.board.labels
    await hand.move(hand.bob, "stand")
    assert "too late" in await refusal(hand.cy)
    assert "Pick Bob" not in hand.board.labels
    await hand.move(hand.ann, "stand")
    assert "no winner to pick" in await refusal(hand.cy)
    await hand.move(hand.ann, "deal")
    assert hand.board.id_of("side") == old.id_of("side")


async def test_of_eight_taps_at_once_the_first_is_answered_with_the_board_and_seven_share_an_edit(
    club,
):
    people = [club.member(f"Guest {number}") for number in range(10)]
    await club.start("braindamage", *people)
    await club.move(people[club.table.turn], "deal")
    state = club.table.play.state
    watchers = [
        who for seat, who in enumerate(people) if seat not in (state.dealer, state.duel.player)
    ]
    await club.wait(1)
    board, before = club.board, len(club.env.http_requests)
    await club.at_once(*((who, board, board.id_of("side")) for who in watchers))
    await club.wait(3)
    bodies = [call.json or {} for call in club.env.http_requests[before:]]
    assert sum("components" in body.get("data", {}) for body in bodies) == 1
    assert sum("components" in body for body in bodies) == 1
    assert re.search(r"picks: Guest \d 8, Guest \d 0", club.board.text)


async def test_a_watcher_backs_without_a_seat_and_is_never_poured_anything(club):
    club.stack("7S 4S", "3D 5C 2H")
    await club.start("braindamage")
    await club.tap(club.ann, "Deal")
    assert "Pick the winner, for free" in club.board.text
    await club.tap(club.spectator, "Pick Ann")
    await club.wait(1)
    assert "picks: Bob 0, Ann 1" in club.board.text
    await ann_wins(club)
    assert "picked right: Sam" in club.board.text
    assert club.table.find(club.spectator.id) is None and club.tab(club.spectator) == (0, 0)
    assert "Winners picked: 1" in await club.slash(club.spectator, "drinks stats")

    await club.slash(club.spectator, "drinks forget")
    await club.press(club.spectator, "forget")
    await club.wait(15 * 60)
    assert str(club.spectator.id) not in club.dump() and "Sam" not in club.dump()


async def test_leaving_and_joining_again_gives_no_second_call(club):
    club.stack("4S 2S 7S")
    everyone = (club.ann, club.bob, club.cy)
    await club.start("braindamage", *everyone, hands_per_dealer=1)
    await club.play_out(*everyone, until=lambda t: t.play.state.deals_done and t.play.state.duel)
    await club.slash(club.cy, "braindamage back", side="dealer")
    for command in ("table leave", "table join"):
        await club.slash(club.cy, command)
    assert "You've picked" in await club.refused(club.cy, "braindamage back", side="player")
