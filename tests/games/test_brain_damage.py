from dataclasses import replace

import pytest

from bot.games.brain_damage import BRAIN_DAMAGE
from bot.games.brain_damage.deck import DECK, total, total_text
from bot.games.brain_damage.rules import CHARLIES
from bot.games.display import Cast
from tests.games.scripted import NAMES, Script

CUT_IN_SEAT_ORDER = "10S 7S 6S 5S 4S 3S 2S AS"


def table(deck: str = "", *later_decks: str, players: int = 3, **rules: int) -> Script:
    """Ann deals first, from a deck with these cards on top: the player's, then her own."""
    return Script(BRAIN_DAMAGE, players, [CUT_IN_SEAT_ORDER, deck, *later_decks], **rules)


def late_in_the_deal(left: str, *later_decks: str, **rules: int) -> Script:
    """Ann is to deal to Bob, and all but these cards have been played."""
    game = table("", *later_decks, **rules)
    deck = tuple(left.split())
    spent = tuple(card for card in DECK if card not in deck)
    game.state = replace(game.state, deal=replace(game.state.deal, deck=deck, spent=spent))
    return game


def cards_left(count: int, **rules: int) -> Script:
    return late_in_the_deal(" ".join(DECK[:count]), **rules)


def quick_hand(game: Script) -> str:
    """Plays a hand in which nobody hits, and says who played it."""
    dealer = game.turn
    game.play(f"{dealer} deal")
    player = game.turn
    game.play(f"{player} bet 1, {player} stand")
    if game.state.phase == "dealer":
        game.play(f"{dealer} stand")
    return f"{dealer}-{player}"


def dealing_order(game: Script) -> list[str]:
    return [NAMES[seat] for seat in game.state.order]


def buttons(game: Script) -> list[str]:
    return [choice.verb for row in game.scene.rows for choice in row]


def test_the_deck_has_no_eights_nines_or_red_tens():
    assert len(set(DECK)) == 42
    assert [card for card in DECK if card[0] in "891"] == ["10S", "10C"]


@pytest.mark.parametrize(
    ("cards", "worth"),
    [
        ("KH", "½"),
        ("AS JD QC", "2"),
        ("7H KH", "7½"),
        ("10S", "7½"),
        ("10C 7H", "7½"),
        ("10S 10C 6H", "7½"),
        ("10S 10C 7H", "8"),
        ("10S 7H KH", "8"),
    ],
)
def test_a_wild_is_worth_what_helps_most_but_at_least_a_half(cards, worth):
    assert total_text(total(tuple(cards.split()))) == worth


@pytest.mark.parametrize(
    ("cut", "order"),
    [
        pytest.param("KS 7S 10C AS", "Cat Bob Dan Ann", id="a wild is highest and a king lowest"),
        pytest.param("KS JS 2S 3S 4S 7S", "Dan Cat Bob Ann", id="later cards only break ties"),
        pytest.param("2S 5S 2H 5H 7S AS 6S 3S", "Dan Bob Ann Cat", id="two ties in seat order"),
        pytest.param("2S 2H 2D 3S 4S 7S 4H 5S 6S", "Dan Bob Cat Ann", id="still level"),
        pytest.param("2S 5S 2H 5H 7S 7H 6S 6H", "Bob Dan Ann Cat", id="level only across ties"),
    ],
)
def test_the_cut_orders_the_dealers(cut, order):
    game = Script(BRAIN_DAMAGE, 4, [cut])
    assert dealing_order(game) == order.split()
    assert sum(len(seat.cut) for seat in game.state.seats) == len(cut.split())


def test_an_emptied_cutting_deck_is_shuffled_whole_again():
    in_pairs = " ".join(sorted(DECK, key=lambda card: total((card,))))
    game = Script(BRAIN_DAMAGE, 2, [in_pairs, "2S 3S", "7H"])
    assert dealing_order(game) == ["Bob", "Ann"]
    assert [len(shuffle) for shuffle in game.shuffled] == [42, 42, 42]
    assert game.state.deal.deck[0] == "7H"


def test_the_dealer_plays_the_others_round_and_round_from_the_next_seat():
    game = Script(BRAIN_DAMAGE, 3, ["2S 7S 3S"])
    assert [quick_hand(game) for _ in range(3)] == ["Bob-Cat", "Bob-Ann", "Bob-Cat"]


def test_only_the_player_sees_a_card_until_they_stand():
    game = table("5H 3D")
    game.play("Ann deal, Bob bet 1")
    assert [game.view(name).duel.hidden for name in ("Bob", "Ann", None)] == ["5H", None, None]
    assert game.view("Ann").duel.dealer_cards == ()
    game.play("Bob stand")
    assert (game.view().duel.dealer_cards, game.view("Ann").duel.hidden) == (("3D",), None)


@pytest.mark.parametrize(("rules", "limit"), [({}, 5), ({"bet_limit": 20}, 20)])
def test_the_player_must_bet_once_within_the_limit(rules, limit):
    game = table(**rules)
    game.play("Ann deal")
    game.refuses("Bob hit", "bet comes first")
    game.refuses("Ann bet 1", "It's {1}'s move")
    game.refuses("Bob bet 0", f"1 to {limit}")
    game.refuses(f"Bob bet {limit + 1}", f"1 to {limit}")
    game.play(f"Bob bet {limit}")
    game.refuses("Bob bet 1", "bet is in")


@pytest.mark.parametrize(
    ("deck", "moves", "loser"),
    [
        pytest.param("5H 3D 3H", "Bob hit", "Bob", id="a bust ends the hand at once"),
        pytest.param("10S 3D 7H KH", "Bob hit, Bob hit", "Bob", id="a wild can bust"),
        pytest.param("5H 3D 5D", "Bob stand, Ann hit", "Ann", id="a bust dealer"),
        pytest.param("5H 4D", "Bob stand, Ann stand", "Ann", id="the dealer is lower"),
        pytest.param("5H 6D", "Bob stand, Ann stand", "Bob", id="the player is lower"),
        pytest.param("5H 5D", "Bob stand, Ann stand", "Bob", id="a tie"),
        pytest.param("5H 7D KD", "Bob stand, Ann hit", "Bob", id="the dealer stands on 7½"),
        pytest.param("10C 10S", "Bob stand", "Bob", id="the dealer stands on a wild"),
        pytest.param("7H 7D KH", "Bob hit, Bob stand, Ann stand", "Ann", id="the player does not"),
        pytest.param("AH 2S AD AC AS 4H", "Bob hit," * 3 + "Bob hit", "Bob", id="a bust in five"),
        pytest.param(
            "5H AH AD AC AS KH",
            "Bob stand," + "Ann hit," * 4 + "Ann stand",
            "Ann",
            id="no Charlie for the dealer",
        ),
    ],
)
def test_who_drinks_the_bet(deck, moves, loser):
    game = table(deck)
    game.play(f"Ann deal, Bob bet 3, {moves}")
    assert game.sips == {loser: 3}
    assert game.wins == {"Ann" if loser == "Bob" else "Bob": 1}
    assert (game.turn, game.view().duel, game.feats(CHARLIES)) == ("Ann", None, {})


def test_a_five_card_charlie_beats_a_wild_and_all_cards_are_shown():
    game = table("AH 10S AD AC AS KH")
    game.play("Ann deal, Bob bet 2, Bob hit, Bob hit, Bob hit, Bob hit")
    assert (game.sips, game.feats(CHARLIES)) == ({"Ann": 2}, {"Bob": 1})
    last = game.view().last
    assert (last.player_cards, last.dealer_cards) == (("AH", "AD", "AC", "AS", "KH"), ("10S",))


@pytest.mark.parametrize(
    ("player", "dealer", "loser"),
    [(1, 2, "Ann"), (2, 1, "Bob"), (1, 3, "Bob"), (4, 5, "Ann")],
    ids=["dealer lower", "player lower", "tie", "a wild beats a seven"],
)
def test_one_showdown_ends_the_deal(player, dealer, loser):
    game = late_in_the_deal("5H 2H 5D 10S 7H KH")
    game.play(f"Ann lay, Bob bet 4, Bob pick {player}, Ann pick {dealer}")
    assert game.sips == {loser: 4}
    assert game.wins == {"Ann" if loser == "Bob" else "Bob": 1}
    assert (game.turn, game.view().cards_left) == ("Bob", 42)


def test_a_showdown_goes_bet_then_player_then_dealer_on_different_cards():
    game = cards_left(3)
    game.play("Ann lay")
    game.refuses("Bob pick 1", "bet comes first")
    game.play("Bob bet 1")
    game.refuses("Ann pick 1", "It's {1}'s move")
    game.refuses("Bob hit", "Take one")
    game.refuses("Bob pick 4", "1 to 3")
    game.play("Bob pick 2")
    game.refuses("Ann pick 2", "Take another")


@pytest.mark.parametrize(
    ("left", "trap", "count", "verbs"),
    [
        (13, True, 13, ["deal"]),
        (12, True, None, ["deal", "lay"]),
        (6, True, None, ["deal", "lay"]),
        (7, False, 7, ["deal"]),
        (6, False, 6, ["lay"]),
    ],
)
def test_the_trap_hides_the_count_from_twelve_cards_down(left, trap, count, verbs):
    game = cards_left(left, short_deck_trap=trap)
    assert (game.view().cards_left, buttons(game)) == (count, verbs)
    assert ("the deck is low" in game.scene.progress) == (count is None)


def test_dealing_from_six_cards_means_a_whole_new_deck_for_the_player_who_was_next():
    game = cards_left(8)
    assert quick_hand(game) == "Ann-Bob"
    before = game.sips
    game.play("Ann deal")
    assert (game.turn, game.view().duel, game.view().cards_left) == ("Ann", None, 42)
    assert game.sips == before
    assert quick_hand(game) == "Ann-Cat"


def test_the_trap_falls_once_per_dealer_and_is_set_again_for_the_next():
    game = cards_left(6)
    game.play("Ann deal")
    for _ in range(17):
        quick_hand(game)
    assert game.view().cards_left == 8
    game.refuses("Ann lay", "More than six")
    quick_hand(game)
    game.refuses("Ann deal", "Six cards or fewer")
    game.play("Ann lay, Bob bet 1, Bob pick 1, Ann pick 2")
    for _ in range(15):
        quick_hand(game)
    assert (game.turn, game.view().cards_left) == ("Bob", None)


@pytest.mark.parametrize("left", [7, 12])
def test_laying_early_costs_a_sip_and_the_hand_must_be_dealt(left):
    game = cards_left(left)
    game.play("Ann lay")
    assert (game.sips, game.wins, buttons(game)) == ({"Ann": 1}, {}, ["deal"])
    game.refuses("Ann lay", "More than six")
    assert quick_hand(game) == "Ann-Bob"


def test_the_dealer_can_lay_early_again_before_the_next_hand():
    game = late_in_the_deal("AS 7S 2S 3S 4S 5S 6S JS QS KS")
    game.play("Ann lay")
    quick_hand(game)
    game.play("Ann lay")
    assert game.sips == {"Ann": 2, "Bob": 1}


def test_only_the_right_move_is_legal_while_the_count_shows():
    cards_left(13).refuses("Ann lay", "More than six")
    cards_left(7, short_deck_trap=False).refuses("Ann lay", "More than six")
    cards_left(6, short_deck_trap=False).refuses("Ann deal", "Six cards or fewer")


def test_a_deck_that_empties_in_mid_hand_is_refilled_from_finished_hands_and_then_passed_on():
    left = "JS JH JD JC QS QH QD"
    game = late_in_the_deal(left, "5H")
    game.play("Ann deal, Bob bet 1, Bob hit, Bob hit, Bob hit, Bob stand, Ann hit, Ann hit")
    assert len(game.shuffled) == 2
    game.play("Ann hit")
    assert set(game.shuffled[2]) == set(DECK) - set(left.split())
    assert game.view().duel.dealer_cards == ("JH", "QH", "QD", "5H")
    game.play("Ann stand")
    assert (game.sips, game.turn, game.view().cards_left) == ({"Bob": 1}, "Bob", 42)


@pytest.mark.parametrize(("hits", "dealer"), [(3, "Ann"), (4, "Bob"), (5, "Bob")])
def test_a_hand_that_leaves_fewer_than_two_cards_ends_the_deal(hits, dealer):
    game = late_in_the_deal("JS JH JD JC QS QH QD")
    game.play("Ann deal, Bob bet 1, Bob stand," + "Ann hit," * hits + "Ann stand")
    assert game.turn == dealer


def test_hands_per_dealer_passes_the_deck_and_the_game_ends_when_all_have_dealt():
    game = table(hands_per_dealer=2)
    hands = [quick_hand(game) for _ in range(6)]
    assert hands == ["Ann-Bob", "Ann-Cat", "Bob-Cat", "Bob-Ann", "Cat-Ann", "Cat-Bob"]
    assert (game.turn, len(game.shuffled)) == (None, 4)
    game.refuses("Dan join Dan", "game is over")


def test_hands_per_dealer_counts_from_the_new_deck_after_the_trap():
    game = cards_left(8, hands_per_dealer=2)
    quick_hand(game)
    game.play("Ann deal")
    assert [quick_hand(game) for _ in range(3)] == ["Ann-Cat", "Ann-Bob", "Bob-Cat"]


def test_nobody_leaves_before_their_deal_is_over_or_in_their_own_hand():
    game = table(players=2, hands_per_dealer=1)
    game.refuses("Ann leave", "until their own deal is over")
    game.refuses("Bob leave", "until their own deal is over")
    quick_hand(game)
    game.play("Bob deal")
    game.refuses("Ann leave", "middle of their own hand")


def test_someone_who_has_dealt_may_leave_during_another_hand_and_is_passed_over():
    game = table(hands_per_dealer=1)
    quick_hand(game)
    game.play("Bob deal, Ann leave, Cat bet 1, Cat stand, Bob stand")
    game.refuses("Ann leave", "not in the game")
    assert quick_hand(game) == "Cat-Bob"


def test_a_dealer_with_no_opponent_ends_the_game():
    game = table(players=2, hands_per_dealer=1)
    quick_hand(game)
    game.play("Ann leave")
    assert game.turn is None


def test_a_latecomer_takes_a_new_last_seat_and_deals_last():
    game = Script(BRAIN_DAMAGE, 2, ["2S 7S"], hands_per_dealer=1)
    game.refuses("Dan join Dan", "new last seat")
    game.refuses("Ann join Ann", "new last seat")
    game.play("Cat join Cat")
    game.refuses("Cat leave", "until their own deal is over")
    assert [quick_hand(game) for _ in range(3)] == ["Bob-Cat", "Ann-Bob", "Cat-Ann"]
    assert game.turn is None


def test_someone_who_joins_in_mid_hand_can_be_the_next_opponent():
    game = table("5H 3D", players=2)
    game.play("Ann deal, Cat join Cat, Bob bet 1, Bob stand, Ann stand")
    assert quick_hand(game) == "Ann-Cat"


def test_a_table_of_ten_takes_a_latecomer_only_once_somebody_has_left():
    game = table(players=8, hands_per_dealer=1)
    game.play("Ivy join Ivy, Jon join Jon")
    game.refuses("Kim join Kim", "Ten are playing")
    quick_hand(game)
    game.play("Ann leave, Kim join Kim")
    assert dealing_order(game)[-3:] == ["Ivy", "Jon", "Kim"]


@pytest.mark.parametrize(
    ("cards", "hits", "advice"),
    [("10S 5C", 0, "is safe"), ("10S 5C KH", 1, "can go over"), ("7S 5C KH", 1, "will go over")],
)
def test_the_warning_on_seven_and_a_half_is_true(cards, hits, advice):
    game = Script(BRAIN_DAMAGE, 2, ["7S 4S", cards])
    game.play("Ann deal, Bob bet 1" + ", Bob hit" * hits)
    assert advice in BRAIN_DAMAGE.hand(game.view("Bob"), Cast(NAMES)).text
