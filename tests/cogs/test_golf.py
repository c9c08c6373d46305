"""Whole holes of Golf through the real client, and what each person could see."""

import re

import pytest

from tests.cogs.club import DEAL, play_to_reveal


async def test_lobby_offers_its_buttons_and_shows_the_rules_in_force(club):
    await club.slash(club.ann, "golf start", must_swap=True)
    assert {"Join", "Leave", "Rules", "Begin"} <= set(club.board.labels)
    assert "No discarding" in club.board.text
    await club.tap(club.bob, "Join")
    await club.tap(club.cy, "Join")
    await club.tap(club.bob, "Leave")
    assert "Ann (host), Cy\n" in club.board.text
    assert "No discarding" in await club.tap(club.spectator, "Rules")


async def test_a_hole_by_buttons_ends_on_the_leaderboard(golf):
    ann, bob = golf.ann, golf.bob
    board_id = golf.board.id
    assert "**Ann**," in golf.board.text
    assert "8♦" in golf.board.text
    assert "left in the deck: 43" in await golf.tap(bob, "More")

    assert "Card 3 is K♠" in await golf.peek(ann, 3)
    assert "You drew A♥" in await golf.tap(ann, "Draw")
    for other in (bob, golf.spectator):
        assert not golf.sees(other, "K♠")
        assert not golf.sees(other, "A♥")
    await golf.tap(ann, "3")
    assert "Ann drew, swapped card 3 and threw K♠" in golf.board.text
    assert not golf.sees(ann, "A♥")

    await golf.call(ann)
    assert "Ann called GOLF!" in golf.board.text
    assert "**Bob**, draw" in golf.board.text
    await golf.tap(bob, "Draw")
    await golf.tap(bob, "3")

    assert golf.board.id == board_id
    for words in ("Ann wins with 17", "**17 sips:** Ann", "**20 sips:** Bob", "6♣"):
        assert words in golf.board.text
    leaderboard = await golf.slash(ann, "drinks leaderboard")
    assert "Bob (#1): sips or points 20. Ann (#2): sips or points 17" in leaderboard


async def test_a_hole_by_commands(club):
    ann, bob = club.ann, club.bob
    club.stack(DEAL)
    await club.slash(ann, "golf start")
    await club.slash(bob, "table join")
    await club.slash(ann, "table begin")
    assert "Card 3 is Q♥" in await club.slash(bob, "golf peek", slot=3)
    assert "A♥" in await club.slash(ann, "golf draw")
    assert not club.sees(bob, "A♥")
    await club.slash(ann, "golf discard")
    await club.slash(bob, "golf take")
    await club.slash(bob, "golf swap", slot=3)
    await club.slash(bob, "golf call")
    await club.slash(ann, "golf draw")
    await club.slash(ann, "golf swap", slot=3)
    assert "Bob wins with 15" in club.board.text
    assert (club.tab(ann), club.tab(bob)) == ((3, 0), (2, 0))


async def test_a_peek_fades_and_cannot_be_reopened(golf):
    await golf.peek(golf.ann, 2)
    await golf.wait(7)
    assert golf.sees(golf.ann, "9♠")
    await golf.wait(1.1)
    assert not golf.sees(golf.ann, "9♠")
    assert "had your peek" in await golf.refused(golf.ann, "golf peek", slot=2)
    assert "no hidden card" in await golf.refused(golf.ann, "golf card")


async def test_a_peek_goes_on_a_tap(golf):
    await golf.tap(golf.ann, "Draw")
    await golf.peek(golf.ann, 2)
    await golf.tap(golf.ann, "Got it")
    assert not golf.sees(golf.ann, "9♠")
    assert "You drew A♥" in golf.told(golf.ann)


@pytest.mark.parametrize("down_for", [0, 120])
async def test_a_peek_fades_across_a_restart(golf, down_for):
    await golf.peek(golf.ann, 2)
    await golf.restart(down_for)
    await golf.wait(8.1)
    assert not golf.sees(golf.ann, "9♠")


async def test_a_peek_whose_answer_fails_still_arrives_and_is_charged_once(club):
    ann = club.ann
    club.stack(DEAL)
    await club.start("golf", paid_peeks=True)
    for slot, card, charged in ((1, "5♠", 0), (2, "9♠", 1)):
        await club.tap(ann, "Peek")
        [slots] = club.private(ann)
        club.env.inject_error("POST", "/interactions/*/callback", status=500)
        await club.at_once((ann, slots, slots.ids[slot - 1]))
        await club.wait(1)
        assert card in club.told(ann)
        assert club.tab(ann) == (charged, 0)
    assert len(club.table.play.moves) == 2


async def test_buttons_that_need_no_turn_keep_their_ids_through_a_hole(club):
    def ids():
        return {each for each in club.board.ids if each.split(":")[1] in ("ask", "pass", "show")}

    await club.start("golf", paid_peeks=True)
    for slot in (1, 2):
        await club.move(club.ann, "peek", slot)
    seen = ids()
    for _ in range(6):
        await club.move((club.ann, club.bob)[club.table.turn], *club.cautious_move())
        seen |= ids()
    assert sorted(each.split(":")[1] for each in seen) == ["ask", "ask", "pass"]


async def test_a_double_tap_on_a_paid_peek_charges_once(club):
    await club.start("golf", paid_peeks=True)
    await club.peek(club.ann, 1)
    await club.tap(club.ann, "Peek")
    [slots] = club.private(club.ann)
    await club.at_once(*[(club.ann, slots, slots.ids[1])] * 2)
    assert "Card 2 is" in club.told(club.ann)
    assert club.tab(club.ann) == (1, 0)


async def test_a_drawn_card_can_be_shown_again_and_never_piles_up(golf):
    await golf.tap(golf.ann, "Got it")
    await golf.tap(golf.ann, "Draw")
    for _ in range(3):
        assert "A♥" in await golf.tap(golf.ann, "My card")
    assert len(golf.private(golf.ann)) == 1
    assert "A♥" not in await golf.tap(golf.bob, "My card")
    await golf.slash(golf.ann, "golf swap", slot=1)
    for _ in range(3):
        await golf.slash(golf.ann, "golf draw")
    assert len(golf.private(golf.ann)) == 1
    assert not golf.sees(golf.ann, "A♥")
    await golf.wait(31)
    assert golf.private(golf.ann) == []


async def test_a_doubled_caller_is_told_why(club):
    club.stack(DEAL)
    await club.start("golf", caller_doubles=True)
    await club.call(club.ann)
    await club.tap(club.bob, "Draw")
    await club.tap(club.bob, "Discard")
    assert "Ann (called, so 26 × 2): 5♠ 9♠ K♠ 2♠, strokes 52" in club.board.text


async def test_old_buttons_work_after_a_restart_in_every_phase(club):
    ann, bob = club.ann, club.bob
    await club.slash(ann, "golf start")
    taps = [
        *((bob, "Join"), (ann, "Begin"), (bob, "Peek"), (bob, "1"), (ann, "Draw"), (ann, "3")),
        *((ann, "GOLF!"), (ann, "Yes, call it"), (bob, "Draw"), (bob, "My card"), (bob, "3")),
        *((ann, "Start now"), (ann, "Faster"), (bob, "End count"), (bob, "Next hole")),
    ]
    for who, label in taps:
        await club.restart()
        club.stack(DEAL)
        await club.tap(who, label)
    assert not club.sees(ann, "You drew")
    assert not club.sees(bob, "You drew")
    assert "Hole 2" in club.board.text
    assert (club.tab(ann), club.tab(bob)) == ((2, 0), (2, 0))


async def test_holes_rotate_the_dealer_and_end_on_a_scorecard(club):
    ann, bob = club.ann, club.bob
    club.stack(DEAL, DEAL)
    await club.start("golf", holes=2)
    await play_to_reveal(club)
    await club.tap(club.cy, "Join")
    assert "In from the next deal: Cy" in club.board.text
    await club.press(bob, "skip")
    await club.tap(bob, "Next hole")
    assert "Hole 2 of 2" in club.board.text
    assert "**Bob**," in club.board.text
    await club.call(bob)
    for player in (club.cy, ann):
        await club.tap(player, "Draw")
        await club.tap(player, "Discard")
    for total in ("Ann (42 in the match", "Cy (44 in the match", "Bob (46 in the match"):
        assert total in club.board.text.replace("winner, ", "")
    await club.wait(60)
    assert "Ann wins the match with 42" in club.board.text
    assert [len(message.stored.attachments) for message in club.messages()] == [1, 1, 1]
    await club.tap(ann, "Rematch")
    assert "Hole 1 of 2" in club.board.text


async def test_a_new_table_is_light_and_the_reveal_says_both_the_number_and_the_sips(club):
    await club.hole(counts_per_sip=None)
    assert "**2 sips:** Ann, Bob" in club.board.text
    assert "Bob: 3♥ 4♥ 6♣ 7♥, strokes 20" in club.board.text
    await club.slash(club.bob, "golf rules")
    assert "30 ml" in await club.tap(club.bob, "All the details")


async def test_a_peek_goes_when_its_slot_may_have_changed_and_can_be_had_again(club):
    club.stack(DEAL)
    await club.start("golf", paid_peeks=True)
    await club.peek(club.ann, 3)
    await club.move(club.ann, "draw")
    await club.move(club.ann, "swap", 3)
    assert "K♠" not in club.told(club.ann)
    assert "A♥" in await club.peek(club.ann, 3)


async def test_a_peek_does_not_outlive_its_hole(club):
    club.stack(DEAL)
    await club.start("golf", points_only=True)
    await club.move(club.ann, "call")
    await club.move(club.ann, "peek", 2)
    await club.play_out(club.bob)
    await club.slash(club.bob, "table next")
    assert "9♠" not in club.told(club.ann)


async def test_a_big_table_is_told_the_rate_and_who_takes_points(club):
    guests = [club.member(f"Guest {number}") for number in range(7)]
    await club.slash(guests[3], "drinks sober", on=True)
    await club.start("golf", *guests, counts_per_sip=10)
    await club.finish_hole(*guests)
    assert "**All owe 1 sip per 10 strokes, rounded up**" in club.board.text
    assert "Penalty points instead of sips: Guest 3\n" in club.board.text


async def test_the_board_shows_the_whole_round_and_a_taken_card_until_that_seats_next_turn(club):
    def seats():
        return re.sub(r"<:c2_(\w+):\d+>", r"\1 ", club.board.text).splitlines()

    club.stack("5S 9S KS 2S  3H 4H QH 7H  2C 3C 4C 5C  8D  AH 6C JD")
    await club.start("golf", club.ann, club.bob, club.cy)
    for who, *labels in (club.ann, "Draw", "3"), (club.bob, "Take", "2"):
        for label in labels:
            await club.tap(who, label)
    assert club.told(club.bob).count("You took") == 0, "its slots were on the board"
    assert {"b1 b2 b0 b4  Ann swapped #3", "b1 KS b3 b4  Bob took K♠"} <= set(seats())
    for who in club.cy, club.ann:
        await club.move(who, "draw")
        await club.move(who, "discard")
    assert "K♠" not in club.board.text and "b1 b2 b3 b4  Cy kept all" in seats()


async def test_after_a_draw_the_board_offers_no_second_card_and_keeps_its_deadline(golf):
    await golf.wait(10)
    await golf.tap(golf.ann, "Draw")
    assert "place the card you drew" in golf.board.text and "Draw" not in golf.board.labels
    await golf.wait(80)
    assert golf.table.find(golf.ann.id).misses == 1, "at the time that the board gave"


async def test_a_grey_line_says_who_leads_the_match(golf):
    await play_to_reveal(golf)
    await golf.slash(golf.ann, "table next")
    assert "\n-# Ann leads with 17 strokes\n" in golf.board.text


async def test_a_hole_that_nobody_calls_ends_with_the_stock(club):
    await club.start("golf", points_only=True)
    while (table := club.table).turn is not None:
        stock = len(table.play.state.stock)
        assert (f"{stock} card" in club.board.text) == (stock <= 6 and not table.play.state.ran_out)
        if table.play.state.ran_out:
            assert "GOLF!" not in club.board.labels
            assert "last turns already" in await club.refused(club.bob, "golf call")
        for verb in ("draw", "discard"):
            await club.move((club.ann, club.bob)[table.turn], verb)
    assert [seat.turns for seat in table.play.state.seats] == [22, 22]
