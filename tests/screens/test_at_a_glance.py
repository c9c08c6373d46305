"""What every board must say, in games of six people who pick winners and wander off."""

import random
import re

from benchmarks.bus import person
from bot.games.brain_damage.rules import LOST_BY
from bot.games.cards import card_name
from tests.cogs.club import DEAL
from tests.demo.tour import ORDINARY_NAMES

# Each of these once stood for something that a player had to guess.
MARKS = re.compile(r"[🂠🎟✓✅❌👍👎👈→←]|\d/\d")


def large_cards(message):
    return [part["description"] for part in message.parts if "media" in part]


def check_plainness(board):
    assert not MARKS.search(board.markdown), board.markdown
    assert "strokes" not in board.markdown or "⛳" in board.markdown


async def six_people(club, game):
    people = list(map(club.member, ORDINARY_NAMES))
    await club.slash(people[2], "drinks sober", on=True)
    await club.start(game, *people, timer=60)
    return people


async def test_brain_damage_says_who_lost_each_hand_and_why_down_to_the_last(club):
    people, rng, endings = await six_people(club, "braindamage"), random.Random(0), set()
    assert "deal in this order" in club.board.text
    while (table := club.table).turn is not None:
        if rng.random() < 0.03:
            await club.wait(61)
        else:
            [who] = [each for each in people if each.id == table.at(table.turn).id]
            await club.move(who, *table.game.best_move(table.play.state, table.turn)[1:])
        play, board = club.table.play, club.board
        check_plainness(board)
        if duel := play.state.duel:
            latest = (
                duel.dealer_cards[-1:]
                if play.state.phase == "dealer"
                else duel.player_cards[1:][-1:]
            )
            assert (
                duel.showdown
                or club.table.clock.nudged
                or large_cards(board) == [card_name(card) for card in latest]
            )
        elif any(
            news.step == play.step and news.what.key in LOST_BY.values() for news in play.news
        ):
            last = play.state.last
            loser = club.table.at(last.loser).name
            assert re.search(
                rf"### (🍺 )?{loser} (drinks \d sip|gets \d penalty point)", board.text
            )
            assert re.search(
                "went over 7½|closer to 7½|wins a tie|is higher|five cards", board.text
            )
            for card in last.player_cards + last.dealer_cards:
                assert card_name(card) in board.markdown
            assert f"{loser} −{last.bet}" in board.text
            endings.add(last.ending)
        assert "Join" in board.labels or "Skip my drink" in board.labels
    assert len(endings) >= 4 and "The last hand:" in club.board.text


async def test_the_bus_tells_every_doubt_who_rides_and_each_of_their_guesses(club):
    people, rng, told = await six_people(club, "bus"), random.Random(1), set()
    while (table := club.table).turn is not None:
        who = rng.choice([each for each in people if table.find(each.id) in table.awaited])
        _, verb, argument = person(0.5)(table.play.state, table.play.seat_of(who.id), rng)
        if verb == "play":
            seat = rng.choice([at for at in range(6) if table.at(at).id != who.id])
            await club.slash(who, "bus play", slot=argument, seat=seat + 1)
        elif verb == "doubt":
            await club.slash(who, "bus doubt", seat=argument + 1)
        else:
            await club.move(who, verb)
        await club.wait(1)
        state, board = club.table.play.state, club.board
        check_plainness(board)
        told |= set(re.findall(r"(?:caught .* with|but it was) (\w+.):", board.text))
        if state.ride and state.ride.guesses:
            word, card = state.ride.guesses[-1].word, card_name(state.ride.turned_up[-1])
            assert re.search(f"guessed {word} than .*, and got {card}", board.text)
        elif state.ride:
            assert "most cards left" in board.text
            assert large_cards(board) == [card_name(state.ride.deck[0])]
    doubted = {card_name(gift.card) for gift in state.gifts if gift.outcome != "believed"}
    assert told == doubted and len(doubted) > 3
    assert re.search(r"Game over.* 1 sip per \d tickets", club.board.text)


async def test_golf_tells_three_kinds_of_move_apart_and_shows_the_pile_large(golf):
    for who, verbs, words, top in (
        (golf.ann, ["draw", "discard"], "Ann drew A♥ and threw it", "A♥"),
        (golf.bob, ["take", "swap"], "Bob swapped A♥ in as card 2, and threw 4♥", "4♥"),
        (golf.ann, ["draw", "swap"], "Ann drew, swapped card 2 and threw 9♠", "9♠"),
    ):
        for verb in verbs:
            await golf.move(who, verb, 2)
        assert words in golf.board.text and large_cards(golf.board) == [top]
        check_plainness(golf.board)


async def test_a_shared_lead_names_who_shares_it(club):
    club.stack("5S 9S KS 2S  5H 9H KH 2H")
    await club.start("golf")
    await club.move(club.ann, "call")
    for verb in ("draw", "discard"):
        await club.move(club.bob, verb)
    await club.tap(club.bob, "End count")
    assert "The count was skipped" in club.board.text and "switch" in club.board.verbs
    await club.tap(club.bob, "Next hole")
    assert "Ann and Bob lead with 26 strokes" in club.board.text


async def test_buttons_that_can_do_nothing_are_not_live(club):
    def dead(message):
        return [part["label"] for part in message.parts if part.get("disabled")]

    club.stack(DEAL)
    await club.slash(club.ann, "golf start")
    assert dead(club.board) == ["Begin"]
    await club.tap(club.bob, "Join")
    assert dead(club.board) == []
    await club.tap(club.ann, "Begin")
    await club.tap(club.ann, "Draw")
    await club.slash(club.ann, "table pause")
    assert dead(club.private(club.ann)[0]) == ["1", "2", "3", "4", "Discard"]
