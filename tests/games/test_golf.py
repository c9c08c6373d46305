import pytest

from bot.games.events import Look, fact
from bot.games.golf import GOLF
from bot.games.golf.rules import BEST_HAND, CALLS_WON
from tests.games.scripted import NAMES, Script

TEN = "AS 2S 3S 4S"
ALSO_TEN = "AH 2H 3H 4H"
TWENTY = "5S 5H 5D 5C"
FORTY = "10S JS QS KS"
ALSO_FORTY = "10H JH QH KH"


def hole(*hands: str, **rules: int) -> Script:
    """Ann deals. The pile starts with 9♦, and the stock with 8♦ 7♦ 6♦."""
    hands = hands or (TEN, TWENTY, FORTY)
    return Script(GOLF, len(hands), [" ".join(hands) + " 9D 8D 7D 6D"], **rules)


def pass_turns(golf: Script, *names: str) -> None:
    for name in names:
        golf.play(f"{name} draw, {name} discard")


def test_four_cards_each_are_dealt_in_a_block_and_the_next_starts_the_pile():
    golf = hole()
    assert golf.state.seats[1].cards == ("5S", "5H", "5D", "5C")
    assert (golf.view().top, golf.view().stock, golf.turn) == ("9D", 39, "Ann")


def test_everyone_drinks_their_total_and_pairs_do_not_cancel():
    golf = hole()
    golf.play("Ann call")
    pass_turns(golf, "Bob", "Cat")
    assert golf.turn is None
    assert golf.sips == golf.feats(BEST_HAND) == {"Ann": 10, "Bob": 20, "Cat": 40}
    assert golf.wins == golf.feats(CALLS_WON) == {"Ann": 1}


def test_a_tie_shares_the_win_and_the_first_winner_in_seat_order_counts():
    golf = hole(FORTY, TEN, ALSO_TEN)
    golf.play("Cat call")
    pass_turns(golf, "Ann", "Bob")
    assert golf.wins == {"Bob": 1, "Cat": 1}
    assert golf.feats(CALLS_WON) == {"Cat": 1}
    result = GOLF.hole_result(golf.state)
    assert (result.scores, result.counter) == ((40, 10, 10), 1)


def test_the_free_peek_is_one_card_once_and_needs_no_turn():
    golf = hole()
    assert golf.play("Cat peek 2") == [Look(2, "JS", fact("golf.slot", number=2))]
    golf.refuses("Cat peek 2", "had your peek")
    golf.refuses("Cat peek 3", "had your peek")
    assert golf.turn == "Ann"


def test_a_peeked_card_cannot_be_read_again_from_the_view():
    golf = hole()
    golf.play("Cat peek 2")
    assert "JS" not in repr(golf.view("Cat"))


def test_the_free_peek_lasts_until_the_end_of_ones_own_first_turn():
    golf = hole()
    pass_turns(golf, "Ann")
    golf.refuses("Ann peek 1", "ended with your first turn")
    assert golf.play("Bob draw, Bob peek 1") == [Look(1, "5S", fact("golf.slot", number=1))]


def test_the_dealer_opens_from_the_stock_but_may_take_later():
    golf = hole(TEN, TWENTY)
    golf.refuses("Ann take", "must draw from the deck")
    golf.play("Ann draw, Ann discard, Bob take, Bob swap 1, Ann take")
    assert golf.view().held == "5S"


def test_only_the_dealer_has_to_open_with_a_draw():
    golf = hole()
    golf.play("Ann call, Bob take")
    assert golf.view().held == "9D"


def test_a_drawn_card_is_seen_by_the_drawer_alone():
    golf = hole()
    golf.play("Ann draw")
    assert [golf.view(name).held for name in ("Ann", "Bob", None)] == ["8D", None, None]


def test_a_swap_puts_the_old_card_on_the_pile_and_ends_the_turn():
    golf = hole()
    golf.play("Ann draw, Ann swap 3")
    assert golf.state.seats[0].cards == ("AS", "2S", "8D", "4S")
    assert (golf.view().top, golf.turn) == ("3S", "Bob")


def test_a_taken_card_may_be_put_back():
    golf = hole()
    golf.play("Ann draw, Ann discard, Bob take, Bob discard")
    assert (golf.state.pile, golf.turn) == (("8D", "9D"), "Cat")


def test_a_turn_is_one_card_picked_up_and_then_placed():
    golf = hole()
    golf.refuses("Bob draw", "It's {0}'s turn")
    golf.refuses("Ann swap 1", "not holding a card")
    golf.refuses("Ann discard", "not holding a card")
    golf.play("Ann draw")
    golf.refuses("Ann draw", "already holding")
    golf.refuses("Ann swap 5", "1 to 4")
    golf.refuses("Bob swap 1", "It's {0}'s turn")


def test_a_call_off_turn_gives_the_others_one_turn_from_whoever_is_up():
    golf = hole()
    pass_turns(golf, "Ann")
    golf.play("Cat call")
    pass_turns(golf, "Bob", "Ann")
    assert golf.turn is None


def test_a_turn_in_progress_at_the_call_finishes_and_does_not_count():
    golf = hole()
    golf.play("Ann draw, Bob call, Ann discard")
    pass_turns(golf, "Cat", "Ann")
    assert golf.turn is None


def test_heads_up_a_turn_in_progress_is_followed_by_the_same_players_last():
    golf = hole(TEN, TWENTY)
    golf.play("Ann draw, Bob call, Ann discard")
    pass_turns(golf, "Ann")
    assert golf.turn is None


@pytest.mark.parametrize("pick_up", ["draw", "take"])
def test_nobody_calls_with_a_card_in_hand(pick_up):
    golf = hole()
    golf.play(f"Ann draw, Ann discard, Bob {pick_up}")
    golf.refuses("Bob call", "Place the card")


def test_there_is_one_call_per_hole():
    golf = hole()
    golf.play("Bob call")
    golf.refuses("Cat call", "already called")


def test_the_pile_less_its_top_card_is_shuffled_only_when_an_empty_stock_is_drawn_from():
    golf = Script(GOLF, 10, [])
    pass_turns(golf, *NAMES[:10], "Ann")
    assert (golf.view().stock, len(golf.shuffled)) == (0, 1)
    golf.play("Bob take, Bob discard")
    top, *rest = golf.state.pile
    golf.play("Cat draw")
    assert golf.shuffled[1:] == [tuple(rest)]
    assert (golf.state.pile, golf.view().stock) == ((top,), 10)


def test_two_opening_peeks_go_to_different_slots():
    golf = hole(opening_peeks=2)
    golf.play("Bob peek 1")
    golf.refuses("Bob peek 1", "a different one")
    golf.play("Bob peek 4")
    golf.refuses("Bob peek 2", "had your peek")


def test_must_swap_forbids_discarding_a_drawn_or_a_taken_card():
    golf = hole(must_swap=True)
    golf.play("Ann draw")
    golf.refuses("Ann discard", "must be swapped")
    golf.play("Ann swap 1, Bob take")
    golf.refuses("Bob discard", "must be swapped")


def test_paid_peeks_cost_a_sip_each_until_the_reveal():
    golf = hole(TEN, TWENTY, paid_peeks=True)
    golf.play("Bob peek 1")
    assert golf.sips == {}
    golf.play("Bob peek 2, Ann draw, Ann discard, Ann peek 1, Ann call, Ann peek 1")
    assert golf.sips == {"Ann": 2, "Bob": 1}
    pass_turns(golf, "Bob")
    golf.refuses("Ann peek 1", "hole is over")


def test_paying_to_see_the_same_slot_again_keeps_the_second_free_peek():
    golf = hole(opening_peeks=2, paid_peeks=True)
    golf.play("Bob peek 1, Bob peek 1, Bob peek 2")
    assert golf.sips == {"Bob": 1}


@pytest.mark.parametrize(
    ("hands", "doubles", "sips"),
    [
        pytest.param((FORTY, TEN, TWENTY), True, 80, id="highest"),
        pytest.param((FORTY, TEN, ALSO_FORTY), True, 80, id="tied for highest"),
        pytest.param((TWENTY, TEN, FORTY), True, 20, id="beaten but not highest"),
        pytest.param((FORTY, ALSO_FORTY), True, 40, id="all level"),
        pytest.param((FORTY, TEN, TWENTY), False, 40, id="house rule off"),
    ],
)
def test_caller_doubles(hands, doubles, sips):
    golf = hole(*hands, caller_doubles=doubles)
    golf.play("Ann call")
    pass_turns(golf, *NAMES[1 : len(hands)])
    assert golf.sips["Ann"] == sips
    assert max(golf.sips[name] for name in NAMES[1 : len(hands)]) <= 40


def test_the_double_counts_on_the_scorecard_but_not_for_peeks():
    golf = hole(FORTY, TEN, caller_doubles=True, paid_peeks=True)
    golf.play("Ann peek 1, Ann peek 2, Ann call, Bob draw, Bob discard")
    assert golf.sips["Ann"] == 81
    assert GOLF.hole_result(golf.state).scores == (80, 10)


@pytest.mark.parametrize(("counts", "sips"), [(10, (8, 1)), (3, (27, 4)), (1, (80, 10))])
def test_the_sips_are_the_number_over_the_counts_to_a_sip_rounded_up(counts, sips):
    golf = hole(FORTY, TEN, caller_doubles=True, counts_per_sip=counts)
    golf.play("Ann call, Bob draw, Bob discard")
    assert (golf.sips["Ann"], golf.sips["Bob"]) == sips
    assert GOLF.hole_result(golf.state).numbers == (80, 10)


def test_the_call_stays_on_the_board_through_the_last_turns():
    golf = Script(GOLF, 3, [])
    golf.play("Ann draw, Bob call, Ann discard, Cat draw, Cat discard")
    assert "Bob called GOLF! The others get one last turn." in golf.scene.subtitle
