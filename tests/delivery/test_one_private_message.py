"""A person has one private message, and their hand is never lost under it."""

import pytest

from tests.cogs.club import DEAL


@pytest.fixture
async def holding(golf):
    await golf.tap(golf.ann, "Draw")
    return golf


def only_message(club, who):
    [message] = club.private(who)
    return message


@pytest.mark.parametrize("command", ["golf rules", "help", "drinks stats", "houserules show"])
async def test_a_page_covers_the_hand_until_it_is_closed(holding, command):
    await holding.slash(holding.ann, command)
    assert "A♥" not in only_message(holding, holding.ann).text
    await holding.tap(holding.ann, "Close")
    await holding.tap(holding.ann, "3")
    assert holding.table.play.moves[-1] == (0, "swap", 3)
    assert holding.private(holding.ann) == []


async def test_a_refusal_goes_above_the_hand(holding):
    await holding.slash(holding.ann, "golf draw")
    await holding.tap(holding.bob, "More")
    shown = only_message(holding, holding.ann)
    assert "already holding" in shown.text
    assert "Discard" in shown.labels


async def test_a_peek_shows_where_it_was_tapped_and_gives_way_to_the_hand(holding):
    ann = holding.ann
    assert "You drew" in holding.told(ann)
    await holding.tap(ann, "Peek")
    slots = only_message(holding, ann)
    await holding.tap(ann, "2")
    assert only_message(holding, ann).id == slots.id
    assert "9♠" in holding.told(ann)
    await holding.wait(8.1)
    assert "9♠" not in only_message(holding, ann).everything
    assert "You drew A♥" in holding.told(ann)
    assert "Last chance" not in holding.told(ann)
    await holding.restart()
    await holding.slash(ann, "golf discard")
    assert "A♥" not in holding.told(ann)


async def test_a_paid_peek_says_its_price_and_a_free_offer_lapses(club):
    club.stack(DEAL)
    await club.start("golf", paid_peeks=True, timer=15)
    await club.tap(club.ann, "Peek")
    assert only_message(club, club.ann).labels == ["1", "2", "3", "4", "Cancel"]
    await club.wait(15)
    assert club.private(club.ann) == []
    await club.tap(club.ann, "Peek")
    assert "Card 1 · 1 sip" in only_message(club, club.ann).labels
    await club.slash(club.ann, "drinks sober", on=True)
    await club.tap(club.ann, "Peek")
    assert "Card 1 · 1 point" in only_message(club, club.ann).labels


async def test_a_limit_notice_waits_while_a_card_is_on_screen(club):
    await club.slash(club.ann, "drinks limit", sips=1)
    club.stack(DEAL)
    await club.start("golf", paid_peeks=True)
    for slot in (1, 2):
        await club.peek(club.ann, slot)
    assert "9♠" in only_message(club, club.ann).text
    await club.wait(8.1)
    assert "reached tonight's limit" in only_message(club, club.ann).text
