"""A look goes to its seat, whoever tapped."""

import pytest

from bot.games.cards import card_name

pytestmark = pytest.mark.usefixtures("third_game")


def cards_seen(club, who):
    return {
        card
        for card in ("2S", "3H", "4D")
        if any(card_name(card) in m.text for m in club.messages(who))
    }


async def test_each_seat_sees_its_own_card_at_the_deal_and_no_other(club):
    club.stack("2S 3H 4D")
    await club.start("parcel", club.ann, club.bob, club.cy)
    people = (club.ann, club.bob, club.cy, club.spectator)
    assert [cards_seen(club, who) for who in people] == [{"2S"}, {"3H"}, {"4D"}, set()]
    await club.wait(9)
    assert not any(cards_seen(club, who) for who in people)


async def test_a_move_shows_each_card_to_the_seat_that_got_it(club):
    club.stack("2S 3H 4D")
    await club.start("parcel", club.ann, club.bob, club.cy)
    await club.wait(9)
    await club.tap(club.ann, "Trade")
    assert [cards_seen(club, who) for who in (club.ann, club.bob, club.cy)] == [
        {"3H"},
        {"2S"},
        set(),
    ]


async def test_a_computers_card_is_shown_to_nobody(club):
    club.stack("2S 3H")
    await club.start("parcel", club.ann, computers=1)
    await club.wait(9)
    await club.tap(club.ann, "Trade")
    assert cards_seen(club, club.ann) == {"3H"}


async def test_a_game_of_plain_strings_is_refused_told_booked_and_restored(club):
    club.stack("2S 3H")
    await club.start("parcel", rounds=1)
    assert "It's Ann's turn" in await club.refused(club.bob, "parcel keep")
    await club.tap(club.ann, "Keep")
    await club.restart()
    await club.slash(club.bob, "table show")
    assert "Ann kept their parcel" in club.board.text
    await club.tap(club.bob, "Keep")
    assert "Ann is lowest and drinks 2 sips" in club.board.text
    await club.slash(club.ann, "drinks pass")
    assert "Ann is lowest and gets 2 penalty points" in club.board.text


async def test_two_looks_that_wait_for_one_seat_are_both_seen(club):
    await club.slash(club.ann, "parcel start", timer=0)
    await club.tap(club.bob, "Join")
    await club.wait(20 * 60)  # Bob can no longer be reached.
    await club.slash(club.ann, "table begin")
    await club.slash(club.ann, "parcel trade")
    await club.slash(club.bob, "table show")
    assert all(card_name(card) in club.told(club.bob) for card in club.table.play.state.seen[1])
    assert club.told(club.bob).count("Your parcel is") == 2
