"""Ride the Bus at a table."""

import json

import pytest

from bot.games.record import parse_record
from bot.games.replay import replay
from bot.tables.model import Phase
from tests.faults.audit import cards_in

# Ann holds 2♥ 9♠ 5♣ K♦, Bob 3♠ 4♠ Q♥ 7♦ and Cy 8♥ 8♣ J♣ A♠. The pyramid starts 9♥ 7♣ 6♦.
DEAL = "2H 9S 5C KD  3S 4S QH 7D  8H 8C JC AS  9H 7C 6D"
QUESTIONS = ("Red", "Higher", "Inside", "♦")


@pytest.fixture
async def bus(club):
    club.stack(DEAL)
    await club.start("bus", club.ann, club.bob, club.cy, tickets_per_sip=4)
    return club


@pytest.fixture
async def pyramid(bus):
    """Ann has no tickets, Bob two and Cy three."""
    for label in QUESTIONS:
        await everyone_taps(bus, label)
    return bus


async def everyone_taps(club, label, *people):
    for who in people or (club.ann, club.bob, club.cy):
        await club.tap(who, label)
    await club.wait(1)


async def give(club, who, card, name):
    await club.tap(who, card)
    await club.tap(who, name)


def line_of(club, name):
    return next(x for x in club.board.markdown.splitlines() if x.startswith(f"-# {name} ·"))


def tickets(club):
    return club.table.game.scores(club.table.play.state)


def nudges(club):
    return [message for message in club.messages() if "your move" in message.text]


async def test_a_guess_is_one_tap_and_only_its_owner_sees_the_card(bus):
    await everyone_taps(bus, "Red", bus.ann)
    [panel] = bus.private(bus.ann)
    assert "Waiting for Bob and Cy" in bus.board.text
    assert "Your guess: **Red**" in panel.text and panel.labels == []
    await everyone_taps(bus, "Black", bus.bob, bus.cy)
    assert line_of(bus, "Ann") == "-# Ann · 0 tickets · Red was right"
    assert line_of(bus, "Cy") == "-# Cy · 1 ticket · Black was wrong"
    assert cards_in(bus.told(bus.ann)) == {"2H"} and not cards_in(bus.board.everything)
    await everyone_taps(bus, "Higher")
    assert [each.id for each in bus.private(bus.ann)] == [panel.id]
    assert cards_in(bus.told(bus.ann)) == {"2H", "9S"}


async def test_a_choice_is_final_and_a_double_tap_is_no_fault(bus):
    await everyone_taps(bus, "Red", bus.ann, bus.ann)
    assert "final" not in bus.told(bus.ann)
    assert "final" in await bus.tap(bus.ann, "Black")
    assert "no answer to this" in await bus.refused(bus.bob, "bus guess", answer="higher")
    assert [move.verb for move in bus.table.play.moves] == ["red"]


async def test_what_was_chosen_cannot_be_told_from_any_other_screen(pyramid):
    club, before = pyramid, pyramid.board.everything
    await club.tap(club.ann, "9♠")
    await club.wait(1)
    assert "9♠ matches 9♥" in club.told(club.ann) and club.board.everything == before
    await club.tap(club.ann, "Cancel")
    await give(club, club.ann, "K♦", "Bob")
    await club.wait(1)
    assert club.board.everything.replace("Waiting for Bob and Cy", "All to choose") == before
    assert "Ann" not in club.told(club.bob)


async def test_a_caught_bluff_is_told_and_its_card_goes_back(pyramid):
    club = pyramid
    await give(club, club.ann, "9♠", "Cy")
    await give(club, club.bob, "Q♥", "Ann")
    await everyone_taps(club, "Hold", club.cy)
    assert "Ann to Cy, Bob to Ann" in club.board.text and cards_in(club.board.text) == {"9H"}
    await everyone_taps(club, "Doubt", club.ann, club.cy)
    assert "Ann caught Bob bluffing with Q♥: Bob takes 2 tickets." in club.board.text
    assert "Cy doubted Ann, but it was 9♠: Cy takes 2 tickets." in club.board.text
    assert "1 sip:** Bob, Cy" in club.board.text and "who has another 7?" in club.board.text
    assert tickets(club) == (0, 4, 5) and club.tab(club.bob) == (1, 0)
    assert "Q♥" in club.private(club.bob)[0].labels
    await everyone_taps(club, "Hold")
    assert "caught" not in club.board.text and "sip:" not in club.board.text


async def test_each_of_two_cards_can_be_doubted_and_a_believed_one_stays_unseen(pyramid):
    club = pyramid
    await club.slash(club.bob, "bus play", slot=1, seat=1)
    await club.slash(club.cy, "bus play", slot=1, seat=1)
    await everyone_taps(club, "Hold", club.ann)
    assert "Choose the seat" in await club.refused(club.ann, "bus doubt")
    before = club.board.everything
    assert "Believe both: 2 tickets" in club.private(club.ann)[0].labels
    await everyone_taps(club, "Doubt Cy", club.ann)
    assert club.board.everything == before
    await everyone_taps(club, "Believe", club.ann)
    assert tickets(club) == (1, 2, 5) and cards_in(club.board.text) == {"7C", "8H"}


@pytest.mark.parametrize("seat", [1, 4])
async def test_a_card_for_no_such_receiver_is_not_even_picked(pyramid, seat):
    assert "another player" in await pyramid.refused(pyramid.ann, "bus play", slot=1, seat=seat)


async def test_autocomplete_names_the_other_seats_and_only_ones_own_cards(pyramid):
    async def offered(who, option, typed=""):
        choices = await who.autocomplete(pyramid.channel, "bus play", option, typed)
        return [(choice["name"], choice["value"]) for choice in choices]

    assert await offered(pyramid.bob, "seat") == [("1 · Ann", 1), ("3 · Cy", 3)]
    assert await offered(pyramid.bob, "seat", "c") == [("3 · Cy", 3)]
    assert await offered(pyramid.bob, "slot", "q") == [("3 · Q♥", 3)]
    assert await offered(pyramid.spectator, "slot") == []


async def test_one_nudge_names_all_who_are_late(bus):
    await bus.tap(bus.ann, "Red")
    await bus.wait(31)
    [nudge] = nudges(bus)
    assert f"<@{bus.bob.id}> <@{bus.cy.id}>," in nudge.text and "30–60 seconds" in nudge.text
    await everyone_taps(bus, "Red", bus.bob, bus.cy)
    assert nudges(bus) == []


async def test_a_round_closes_30_seconds_after_half_have_chosen(pyramid):
    club = pyramid
    await club.tap(club.ann, "Hold")
    await club.wait(10)
    await club.tap(club.cy, "8♥")
    await club.tap(club.bob, "Hold")
    await club.wait(29.9)
    assert club.table.play.state.number == 0 and nudges(club)
    await club.wait(0.2)
    assert club.table.play.state.number == 1 and club.table.play.moves[-1] == (2, "hold", None)
    assert "away" in line_of(club, "Cy")


async def test_without_a_timer_a_round_waits_until_the_late_are_covered(club):
    await club.start("bus", club.ann, club.bob, club.cy, timer=0)
    await everyone_taps(club, "Red", club.ann, club.bob)
    await club.wait(300)
    assert club.table.play.step == 0
    await club.tap(club.ann, "Don't wait for them")
    assert club.table.play.step == 1


@pytest.mark.parametrize("how", ["table away", "table leave"])
async def test_someone_absent_delays_no_round_and_never_doubts(pyramid, how):
    club = pyramid
    await everyone_taps(club, "Hold", club.ann, club.bob)
    await club.slash(club.cy, how)
    assert club.table.play.state.number == 1
    await give(club, club.ann, "K♦", "Cy")
    await club.tap(club.bob, "Hold")
    await club.wait(2)  # As for a computer, so that the table sees who gave to whom.
    assert club.table.play.state.number == 2 and tickets(club) == (0, 2, 4)
    assert club.tab(club.cy) == (0, 1)


async def test_a_drink_to_read_does_not_make_anyone_wait_for_the_absent(pyramid):
    club = pyramid
    await club.slash(club.cy, "table away")
    await give(club, club.bob, "Q♥", "Ann")
    await club.tap(club.ann, "Hold")
    await club.tap(club.ann, "Doubt")
    assert "1 sip:** Bob" in club.board.text
    for who in (club.ann, club.bob):
        await club.tap(who, "Hold")
    assert club.table.play.state.number == 2


async def test_the_last_verdict_shows_before_the_absent_hold_their_way_to_the_bus(club):
    club.stack("2H 9S 5C KD  3S 4S QH 7D  9H 7C 6D 2C")
    await club.start("bus", club.ann, club.bob, tickets_per_sip=5)
    await club.slash(club.bob, "table away")
    for label in QUESTIONS:
        await club.tap(club.ann, label)
    for card in ("9♠", "5♣", "K♦", "2♥"):
        await give(club, club.ann, card, "Bob")
        await club.wait(2)
    assert "Bob believed Ann" in club.board.text and club.table.play.state.number == 4
    while not club.table.play.state.ride:
        await club.wait(1)
    assert "Bob rides the bus" in club.board.text


async def test_a_refusal_goes_with_its_round(pyramid):
    club = pyramid
    await club.tap(club.bob, "Hold")
    assert "final" in await club.slash(club.bob, "bus play", slot=1, seat=1)
    await give(club, club.ann, "9♠", "Bob")
    await club.tap(club.cy, "Hold")
    assert (
        "final" not in club.told(club.bob)
        and "Believe: 1 ticket" in club.private(club.bob)[0].labels
    )


async def test_someone_who_comes_back_in_time_chooses_for_themselves(pyramid):
    await pyramid.slash(pyramid.cy, "table away")
    await give(pyramid, pyramid.cy, "A♠", "Ann")
    assert pyramid.table.play.moves[-1] == (2, "give", 0)


async def test_with_everyone_away_the_game_waits(pyramid):
    for who in (pyramid.ann, pyramid.bob, pyramid.cy):
        await pyramid.slash(who, "table away")
    await pyramid.wait(600)
    assert (pyramid.table.phase, pyramid.table.play.state.number) == (Phase.PAUSED, 0)


async def test_computers_have_chosen_before_anyone_could_time_them(club):
    await club.start("bus", club.ann, computers=5)
    while not (table := club.table).play.state.ride:
        assert not table.thinking or table.awaited == table.thinking
        await (
            club.move(club.ann, *club.cautious_move(club.ann)) if table.thinking else club.wait(5)
        )
    assert any(move.verb == "give" for move in table.play.moves)


async def test_a_restart_in_mid_round_keeps_each_choice_and_each_panel(pyramid):
    club = pyramid
    await give(club, club.ann, "9♠", "Bob")
    await club.restart(down_for=300)
    await club.wait(10)
    await everyone_taps(club, "Hold", club.bob, club.cy)
    await club.tap(club.bob, "Believe")
    assert tickets(club) == (0, 3, 3)


async def test_the_sober_one_gets_points_and_a_drink_can_be_passed(club):
    club.stack(DEAL)
    await club.slash(club.cy, "drinks sober", on=True)
    await club.start("bus", club.ann, club.bob, club.cy, tickets_per_sip=1)
    await everyone_taps(club, "Black")
    assert "🍺 1 sip:** Ann · **1 penalty point:** Cy" in club.board.text
    await club.tap(club.ann, "Skip my drink")
    assert club.tab(club.ann) == club.tab(club.cy) == (0, 1) and "🍺" not in club.board.text


async def test_a_whole_game_has_a_winner_a_badge_a_record_and_a_seat_for_the_latecomer(pyramid):
    club, people = pyramid, (pyramid.ann, pyramid.bob, pyramid.cy)
    await club.tap(club.spectator, "Join")
    assert "next deal" in await club.slash(club.spectator, "bus hold")
    assert "next deal" in await club.tap(club.spectator, "My cards")
    await club.play_out(*people, until=lambda table: table.play.state.ride)
    assert "Cy rides the bus" in club.board.text and "Cy is riding" in await club.tap(
        club.ann, "Lower"
    )
    await club.play_out(*people)
    assert "Ann wins with 0 tickets" in club.board.text
    assert (club.ann.id, "psychic") in club.rows("SELECT user_id, badge FROM badges")
    data = await club.download(club.ann, "table record")
    sips = [sum(club.tab(who)) for who in people]
    assert replay(parse_record(data)).result() == {
        "finished": True,
        "sips": sips,
        "wins": [1, 0, 0],
    }
    assert json.loads(data)["players"] == ["Ann", "Bob", "Cy"]
    await club.tap(club.ann, "Rematch")
    assert len(tickets(club)) == 4


async def test_the_win_of_someone_who_left_goes_to_the_next_in_every_account(pyramid):
    club = pyramid
    await club.slash(club.ann, "table leave")
    await club.play_out(club.bob, club.cy)
    assert "Bob wins with 2 tickets" in club.board.text
    for sql in ("feats WHERE name = 'wins'", "results WHERE won"):
        assert club.rows(f"SELECT user_id FROM {sql}") == [(club.bob.id,)]


async def test_a_new_table_has_five_stops_and_a_small_one_is_told_of_very_light(club):
    await club.slash(club.ann, "bus start", computers=2)
    assert club.table.setup.rules == {"tickets_per_sip": 5, "stops": 5}
    assert "Very light" in club.board.text
    await club.tap(club.bob, "Join")
    assert "Very light" not in club.board.text


async def test_a_wanderer_who_rides_is_waited_for_once_and_misses_one_guess_at_a_time(pyramid):
    club = pyramid
    await club.play_out(club.ann, club.bob, club.cy, until=lambda table: table.play.state.ride)
    for seconds, guesses in ((89, 0), (1.1, 1), (29, 1), (1.1, 2), (1.8, 3)):
        await club.wait(seconds)
        assert len(club.table.play.state.ride.guesses) == guesses


@pytest.mark.parametrize("stops", [5, 10])
async def test_the_computers_ride_takes_ten_seconds_at_most(club, stops):
    club.stack(DEAL, "8S 8H 8D 8C 2S 2H 2D 2C 9S 9H 9D")
    await club.start("bus", club.ann, club.bob, club.cy, stops=stops, tickets_per_sip=1)
    await club.slash(club.cy, "table leave")
    await club.play_out(club.ann, club.bob, until=lambda table: table.play.state.ride)
    await club.wait(10)
    assert club.table.turn is None and len(club.table.play.state.ride.guesses) == stops
