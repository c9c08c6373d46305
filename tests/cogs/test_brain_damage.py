"""Brain Damage through the real client."""

import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from bot.games.brain_damage.state import Duel
from bot.games.record import parse_record
from bot.games.replay import RecordedShuffles, replay

CUT = "7S 4S 2S"
# Bob's hidden card is 3♦ and the dealer Ann's is 5♣. Then come 2♥ and 6♥.
DECK = "3D 5C 2H 6H"
RECORDS = Path(__file__).parents[1] / "games" / "records"


@pytest.fixture
async def game(club):
    club.stack(CUT, DECK)
    await club.start("braindamage", club.ann, club.bob, club.cy, hands_per_dealer=1, bet_limit=5)
    return club


async def play_a_hand(club, dealer, player):
    await club.tap(dealer, "Deal")
    await club.press(player, "show")
    await club.tap(player, "Bet 2 sips")
    await club.tap(player, "Stand")
    if "Hit" in club.board.labels:
        await club.tap(dealer, "Stand")


async def test_the_board_teaches_a_hand_and_keeps_its_secret(game):
    ann, bob = game.ann, game.bob
    for words in ("Dealer 1 of 3", "Ann · 7♠", "Cy · 2♠", "deal to Bob"):
        assert words in game.board.text
    await game.tap(ann, "Deal")
    assert "It's Bob's move" in await game.press(ann, "show")
    assert "Your hidden card is 3♦" in await game.press(bob, "show")
    await game.tap(bob, "Bet 4 sips")
    assert "You have 5" in await game.tap(bob, "Hit")
    assert "Bob · bets 4" in game.board.text and "2♥ = 2, plus a hidden card" in game.board.text
    assert not game.sees(ann, "5♣")
    await game.tap(bob, "Stand")
    assert "Ann (dealer): 5♣ = 5" in game.board.text
    await game.slash(ann, "table pause")
    assert "3♦" in await game.slash(bob, "braindamage peek")
    await game.tap(ann, "Resume")
    for other in (ann, game.cy, game.spectator):
        assert not game.sees(other, "3♦")
    await game.tap(ann, "Stand")
    assert "the dealer wins a tie" in game.board.text
    assert re.findall("(?m)^### .*", game.board.text) == ["### 🍺 Bob drinks 4 sips"]
    assert "Dealer 2 of 3" in game.board.text
    assert not game.sees(bob, "You have")


async def test_more_gives_the_dealing_order_and_the_scores(club):
    club.stack(CUT, DECK)
    await club.start("braindamage", club.ann, club.bob, club.cy)
    await club.tap(club.ann, "Deal")
    assert "Still to deal: Ann, Bob, Cy\n-# Scores: Ann 0, Bob 0, Cy 0" in await club.tap(
        club.cy, "More"
    )


async def test_a_game_ends_with_a_summary_and_a_rematch(game):
    ann, bob, cy = game.ann, game.bob, game.cy
    game.stack("7D 2C", "AD 6C")
    for dealer, player in ((ann, bob), (bob, cy), (cy, ann)):
        await play_a_hand(game, dealer, player)
    assert "Cy (winner): score +4, sips or points 0" in game.board.text
    assert "Bob: score −4, sips or points 4" in game.board.text
    assert "Cy" in game.board.stored.attachments[0]["description"]
    await game.tap(bob, "Rematch")
    assert "Dealer 1 of 3" in game.board.text


async def test_old_buttons_work_after_a_restart_in_every_phase(game):
    ann, bob = game.ann, game.bob
    taps = [(ann, "Deal"), (bob, "My card"), (bob, "Bet 3 sips"), (bob, "Hit"), (bob, "Stand")]
    for who, label in [*taps, (ann, "Hit")]:
        await game.restart()
        await game.tap(who, label)
    assert "Ann went over 7½" in game.board.text and "Ann drinks 3 sips" in game.board.text
    assert not game.sees(bob, "You have")


async def test_leaving_early_offers_points_or_a_walkout(game):
    bob = game.bob
    assert "nobody leaves until their own deal is over" in await game.refused(bob, "table leave")
    await game.tap(bob, "Play on for points")
    await play_a_hand(game, game.ann, bob)
    assert game.tab(bob) == (0, 2)
    await game.slash(bob, "table leave")
    await game.tap(bob, "Give my seat to the computer")
    assert "Walkouts: 1" in await game.slash(bob, "drinks stats")
    await game.wait(5)
    assert "**Cy**, look and bet" in game.board.text


async def test_a_dealer_who_is_done_may_leave_and_a_latecomer_deals_last(game):
    await play_a_hand(game, game.ann, game.bob)
    await game.slash(game.ann, "table leave")
    await game.tap(game.spectator, "Join")
    assert "Dealer 2 of 4" in game.board.text
    assert "You deal last" in game.told(game.spectator)
    assert "Still to deal: Bob, Cy, Sam" in await game.tap(game.bob, "More")
    assert "Walkouts" not in await game.slash(game.ann, "drinks stats")


@pytest.mark.parametrize(
    "name", ["braindamage-whole-game-default-rules", "golf-caller-doubled", "golf-paid-peek"]
)
async def test_a_sample_played_by_commands_comes_back_as_the_same_record(club, name):
    sample = parse_record((RECORDS / f"{name}.json").read_bytes())
    people = [club.member(player) for player in sample.players]
    club.room.tables.shuffle = RecordedShuffles(sample.shuffles)
    await club.start(sample.game, *people, **sample.rules)
    for seat, verb, argument in sample.moves:
        if verb == "call":
            assert "stays secret" in await club.refused(people[0], "table record")
        await club.move(people[seat], verb, argument)
    assert parse_record(await club.download(club.spectator, "table record")) == sample
    assert [sum(club.tab(person)) for person in people] == replay(sample).result()["sips"]


async def test_a_latecomer_is_named_in_the_record(game):
    await game.tap(game.spectator, "Join")
    while game.table.turn is not None:
        who = (game.ann, game.bob, game.cy, game.spectator)[game.table.turn]
        await game.move(who, *game.cautious_move())
    record = json.loads(await game.download(game.ann, "table record"))
    assert (record["players"], record["moves"][0]) == (["Ann", "Bob", "Cy"], [3, "join", "Sam"])


async def test_what_the_computer_wins_for_a_leaver_stays_off_the_leaderboard(club):
    club.stack(CUT, "2D 10S", "2D 10S")
    await club.start("braindamage", hands_per_dealer=2)
    await club.slash(club.ann, "table kick", member=club.bob)
    await club.play_out(club.ann)
    assert "Bob (left)" in club.board.text
    assert all(seat.wins and seat.sips for seat in club.table.play.state.seats)
    for by in ("wins", "sips"):
        ranking = await club.slash(club.ann, "drinks leaderboard", by=by)
        assert ("Ann" in ranking, "Bob" in ranking) == (True, False)


async def test_someone_who_leaves_and_joins_again_has_one_line_in_the_summary(game):
    await play_a_hand(game, game.ann, game.bob)
    await game.slash(game.ann, "table leave")
    await game.slash(game.ann, "table join")
    await game.play_out(game.ann, game.bob, game.cy)
    assert len(re.findall(r"Ann[^:.]*: score", game.board.text)) == 1


async def test_a_seat_held_for_a_leaver_gives_way_to_a_newcomer_once_it_has_dealt(club):
    club.stack("7S 6S 5S 4S 3S 2S AS 10S KS 7H 2H 3H 4H 5H")
    guests = [club.member(f"Guest {number}") for number in range(10)]
    await club.start("braindamage", *guests, hands_per_dealer=1)
    await club.slash(guests[0], "table kick", member=guests[7])
    assert "Ten are playing" in await club.refused(club.ann, "table join")
    await club.wait(2 + 90 + 4)
    assert club.table.play.state.deals_done == 1
    assert "You're in." in await club.slash(club.ann, "table join")


async def test_a_verdict_stays_five_seconds_against_a_computer_and_goes_with_the_next_deal(club):
    club.stack("2S 7S", "3D 5C 7H")
    await club.start("braindamage", club.ann, computers=1)
    await club.wait(2)
    for move in (("bet", 2), ("hit",)):
        await club.move(club.ann, *move)
    await club.wait(4.9)
    assert "Ann drinks 2 sips" in club.board.text and "Skip my drink" in club.board.labels
    await club.wait(0.2)
    assert "drinks" not in club.board.text and "Skip my drink" not in club.board.labels
    assert "Skipped" in await club.tap(club.ann, "Skip my drink"), "More still has it"


async def test_a_showdown_numbers_its_cards_and_marks_the_picked_one(club):
    await club.start("braindamage")

    def leave_six(draft):
        deal = draft.play.state.deal
        draft.play.state = replace(draft.play.state, deal=replace(deal, deck=deal.deck[:6]))

    await club.room.tables.act(club.channel.id, None, leave_six)
    for move in (("lay",), ("bet", 1), ("pick", 5)):
        await club.move((club.ann, club.bob)[club.table.turn], *move)
    assert re.findall(r"<:c2_b(\d)", club.board.text) == list("12346")
    assert "took card 5" in club.board.text


async def test_news_is_in_order(game):
    await game.tap(game.spectator, "Join")
    assert re.search("(?s)deal in this order.*Sam joined", game.board.text)


@pytest.mark.parametrize(
    ("name", "headline"),
    [
        ("trap", "The trap! With six cards or fewer"),
        ("laid_early", "needs six cards or fewer in the deck, and it has more"),
        ("ran_out", "**The deck ran out"),
    ],
)
async def test_the_rare_events_are_explained(club, name, headline):
    rng = random.Random(0)
    club.room.tables.shuffle = lambda cards: tuple(rng.sample(cards, len(cards)))
    await club.start("braindamage", bet_limit=1)

    def run_the_deck_down(draft):
        deal = draft.play.state.deal
        left = {"trap": 6, "laid_early": 8, "ran_out": 2}[name]
        short = replace(deal, deck=deal.deck[:left], spent=deal.deck[left:])
        draft.play.state = replace(draft.play.state, deal=short)
        if name == "ran_out":
            duel = Duel(1 - draft.table.turn, ("KS",), ("QS",), bet=1)
            draft.play.state = replace(
                draft.play.state, phase="player", duel=duel, deal=replace(short, deck=())
            )

    await club.room.tables.act(club.channel.id, None, run_the_deck_down)
    verb = {"trap": "deal", "laid_early": "lay", "ran_out": "hit"}[name]
    await club.move((club.ann, club.bob)[club.table.turn], verb)
    assert headline in club.board.text


async def test_wilds_are_explained_and_a_hit_on_the_best_total_is_warned_of(club):
    club.stack("7S 4S", "3D 5C 10S")
    await club.start("braindamage")
    await club.tap(club.ann, "Deal")
    for verb, argument in (("bet", 1), ("hit", None)):
        await club.move(club.bob, verb, argument)
    assert "10♠, plus a hidden card. The wild 10 fills a hand up to 7½" in club.board.text
    assert "7½ is the best" in club.told(club.bob)
    assert club.private(club.bob)[0].labels == ["Stand", "Hit anyway"]


async def test_a_long_run_of_bets_is_one_menu(club):
    club.stack("7S 4S", "AD 5C")
    await club.start("braindamage", bet_limit=20)
    await club.tap(club.ann, "Deal")
    await club.press(club.bob, "show")
    [panel] = club.private(club.bob)
    [menu] = [part for part in panel.parts if "options" in part]
    assert [option["value"] for option in menu["options"]] == [f"bet {n}" for n in range(1, 21)]
    assert menu["placeholder"] == "Bet 1 sip … Bet 20 sips"
    await club.choose(club.bob, "bet", menu["options"][16]["value"])
    assert club.table.play.moves[-1] == (1, "bet", 17)
    assert club.private(club.bob)[0].labels == ["Hit", "Stand"]
