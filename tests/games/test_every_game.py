"""What must hold for every registered game, checked over seeded random play."""

import random
import re
from collections import Counter
from dataclasses import dataclass

import pytest
from pydantic import TypeAdapter

from bot.games.contract import JOIN, LEAVE, MAX_PLAYERS, MIN_PLAYERS, Rules
from bot.games.display import SHOW_HAND, Cast, Choice
from bot.games.events import WINS, Drink, Feat, Look, Move, Refusal, Told
from bot.games.phrases import template
from bot.games.record import parse_record
from bot.games.replay import RecordedShuffles, narrate, replay
from tests.games.adapters import ADAPTERS
from tests.games.playing import (
    Step,
    candidate_moves,
    legal_moves,
    random_game,
    record_of,
    refusal_of,
    reshuffled,
    reshuffled_before,
    rule_mixes,
)
from tests.games.registering import EVERY_GAME

TABLE_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
SAMPLE = 1_500
CAST = Cast([f"Player {seat}" for seat in range(2 * MAX_PLAYERS)])


@dataclass(frozen=True)
class Match:
    rules: Rules
    steps: list[Step]


@pytest.fixture(scope="module", params=EVERY_GAME)
def game(request, third_game):
    return EVERY_GAME[request.param]


@pytest.fixture(scope="module")
def adapter(game):
    return ADAPTERS[game.key]


@pytest.fixture(scope="module")
def matches(game):
    """Each mix of house rules and each table size at least once, and more if games are short."""
    mixes = rule_mixes(game)
    played = []
    while len(played) < max(len(mixes), len(TABLE_SIZES)) or (
        sum(len(match.steps) for match in played) < SAMPLE
    ):
        seed = len(played)
        rules, players = mixes[seed % len(mixes)], TABLE_SIZES[seed % len(TABLE_SIZES)]
        played.append(Match(rules, list(random_game(game, rules, players, seed))))
    return played


@pytest.fixture(scope="module")
def steps(matches):
    return [step for match in matches for step in match.steps]


@pytest.fixture(scope="module")
def sample(steps):
    """Steps from all over, for the checks that are too slow to make at every one."""
    return random.Random(0).sample(steps, SAMPLE)


@pytest.fixture(scope="module")
def turns(game, sample):
    """States of unfinished games, each with a seat that is awaited."""
    return [(step.state, seat) for step in sample for seat in game.awaited(step.state)[-1:]]


def some_viewer(game, step, rng):
    """The seat on turn, a spectator or any seat."""
    return rng.choice([game.waiting_on(step.state), None, rng.randrange(step.seats)])


def shown_to(game, state, seat):
    view = game.view(state, seat)
    over = game.waiting_on(state) is None
    asked = [
        answers_to(game, state, seat, Choice("", verb, asks=True))
        for verb in sorted(game.open_verbs)
    ]
    hand = game.hand(view, CAST)
    asked += [answers_to(game, state, seat, c) for row in hand.rows for c in row] if hand else []
    return (
        view,
        asked,
        game.scene(view, CAST),
        hand,
        over and game.picture(view, CAST),
    )


def events_for(events, seat):
    return [event for event in events if not isinstance(event, Look) or event.seat == seat]


def answers_to(game, state, seat, choice):
    move = f"{choice.verb} {choice.argument or ''}".strip()
    try:
        asked = choice.asks and game.question(game.view(state, seat), CAST, move)
    except Refusal:
        return []
    return [answer for row in asked.rows for answer in row] if asked else [choice]


def offered_to(game, state, seat):
    scene = game.scene(game.view(state, None), CAST)
    hand = game.hand(game.view(state, seat), CAST)
    # A choice in one's own panel comes first, and the board need not know of it.
    rows = (
        *(hand.rows if hand and hand.rows else scene.rows),
        *(scene.rows if game.choosing(state) else ()),
        (scene.aside,) if scene.aside else (),
    )
    rows += tuple((c,) for row in scene.rows for c in row if c.verb in game.open_verbs)
    choices = [choice for row in rows for choice in row if choice.verb != SHOW_HAND]
    choices = [answer for choice in choices for answer in answers_to(game, state, seat, choice)]
    for first in {choice.first for choice in choices if choice.first}:
        halfway, _ = game.apply(state, Move(seat, *first), tuple)
        then = {Move(seat, c.verb, c.argument) for c in choices if c.first == first}
        assert then == set(legal_moves(game, halfway, seat)) - set(legal_moves(game, state, seat))
    return {Move(seat, *(choice.first or (choice.verb, choice.argument))) for choice in choices}


def test_every_game_has_an_adapter():
    assert ADAPTERS.keys() == EVERY_GAME.keys(), "describe the game in tests/games/adapters.py"


def test_no_two_games_share_a_badge_or_an_award():
    keys = [honour[0] for each in EVERY_GAME.values() for honour in (*each.badges, *each.awards)]
    assert [key for key, count in Counter(keys).items() if count > 1] == []


def test_random_play_makes_every_move_and_any_further_shuffle(game, adapter, steps):
    assert {step.move.verb for step in steps if step.move} == set(adapter.arguments)
    assert set(adapter.interruptions) == game.open_verbs
    assert any(step.move and step.shuffles for step in steps) == adapter.reshuffles


def test_no_card_is_lost_or_duplicated(adapter, steps):
    deck = sorted(adapter.deck)
    for step in steps:
        assert sorted(adapter.cards(step.state)) == deck, step.move


def test_play_goes_on_to_an_end_after_which_nothing_is_legal(game, matches):
    # `random_game` itself fails if the seat on turn is ever left without a move.
    for match in matches:
        end = match.steps[-1]
        for seat in range(end.seats + 1):
            assert legal_moves(game, end.state, seat) == []
        assert all(game.best_move(end.state, seat) is None for seat in range(end.seats))


def test_state_survives_saving_and_loading(game, steps):
    # A snapshot holds the state in an untyped field, and gives it its type on the way back.
    untyped, typed = TypeAdapter(object), TypeAdapter(game.state_type)
    for step in steps:
        saved = untyped.dump_json(step.state)
        assert typed.validate_python(untyped.validate_json(saved)) == step.state


def test_the_record_replays_to_the_same_result(game, matches):
    for match in matches:
        record = record_of(game, match.rules, match.steps)
        played = replay(parse_record(record.to_json().encode()))
        assert played.record == record
        assert played.state == match.steps[-1].state
        assert played.events == [step.events for step in match.steps]

        sips, wins = Counter(), Counter()
        for event in (event for step in match.steps for event in step.events):
            if isinstance(event, Drink):
                sips[event.seat] += event.sips
            elif isinstance(event, Feat) and event.name == WINS:
                wins[event.seat] += 1
        seats = range(match.steps[-1].seats)
        assert played.result() == {
            "finished": True,
            "sips": [sips[seat] for seat in seats],
            "wins": [wins[seat] for seat in seats],
        }
        assert not re.search("[{}]", "".join(narrate(played))), "a placeholder was left unfilled"


def test_a_refused_move_changes_nothing_and_uses_no_shuffle(game, sample):
    rng = random.Random(0)
    saved = TypeAdapter(game.state_type).dump_json
    shuffled = []

    def shuffle(cards):
        shuffled.append(cards)
        return tuple(cards)

    for step in sample:
        snapshot = saved(step.state)
        seat = rng.choice([game.waiting_on(step.state) or 0, rng.randint(-1, step.seats)])
        for move in (*candidate_moves(game, seat), Move(seat, "juggle")):
            shuffled.clear()
            try:
                game.apply(step.state, move, shuffle)
            except Refusal:
                assert not shuffled, move
            else:
                assert move.verb != "juggle"
                assert 0 <= seat < step.seats or move.verb == JOIN
        assert saved(step.state) == snapshot


def test_the_seat_on_turn_is_offered_its_legal_moves_and_no_others(game, adapter, turns):
    for state, seat in (turn for turn in turns if not adapter.is_mid_tap(*turn)):
        offered, legal = offered_to(game, state, seat), set(legal_moves(game, state, seat))
        # The board is shared, so it offers a move that needs no turn if anyone may make it.
        assert {move for move in offered - legal if move.verb not in game.open_verbs} == set()
        # Joining and leaving are the table's buttons, not the game's.
        assert {move for move in legal - offered if move.verb not in (JOIN, LEAVE)} == set()


def test_the_move_for_an_absent_person_is_legal_and_takes_no_risk(game, adapter, turns):
    for state, seat in turns:
        move = game.cautious_move(state, seat)
        assert move.seat == seat
        assert move.verb not in game.open_verbs
        assert refusal_of(game, state, move) is None
        assert not adapter.reckless(state, move), move


def test_unseen_cards_change_nothing_that_is_shown_or_refused(game, sample):
    rng = random.Random(1)
    changed = 0
    for step in sample:
        seat = some_viewer(game, step, rng)
        twin = reshuffled(game, step.state, seat, rng)
        changed += twin != step.state
        assert shown_to(game, twin, seat) == shown_to(game, step.state, seat)
        for move in candidate_moves(game, seat) if seat is not None else ():
            assert refusal_of(game, twin, move) == refusal_of(game, step.state, move)
    assert changed > 0.9 * len(sample)


def test_unseen_cards_change_nothing_that_is_told(game, sample):
    rng = random.Random(2)
    for step in (step for step in sample if step.move):
        seat = some_viewer(game, step, rng)
        twin = reshuffled_before(game, step, seat, rng)
        _, events = game.apply(twin, step.move, RecordedShuffles(step.shuffles))
        assert events_for(events, seat) == events_for(step.events, seat)


def test_unseen_cards_change_nothing_the_computer_does(game, sample):
    rng = random.Random(3)
    for step in sample:
        turn = game.waiting_on(step.state)
        if turn is None:
            continue
        # The seat that has just moved is asked too, as it is at a table.
        for seat in sorted({turn, step.move.seat if step.move else turn}):
            twin = reshuffled(game, step.state, seat, rng)
            move = game.best_move(step.state, seat)
            assert game.best_move(twin, seat) == move
            is_awaited = seat in game.awaited(step.state)
            assert refusal_of(game, step.state, move) is None if move else not is_awaited
            if is_awaited:
                assert game.cautious_move(twin, seat) == game.cautious_move(step.state, seat)


def test_cards_that_the_adapter_counts_as_seen_were_really_shown(game, adapter, matches):
    # Otherwise a state that overstates what a seat knows would excuse a leak above.
    for match in matches:
        shown = set()
        for step in match.steps:
            for event in events_for(step.events, 1):
                if isinstance(event, Look):
                    shown.add(event.card)
                elif isinstance(event, Told | Drink):
                    shown.update(re.findall(r"\{(\w+)\}", template(event.what, game.phrases)))
            if hand := game.hand(game.view(step.state, 1), CAST):
                shown.update([hand.card] if isinstance(hand.card, str) else hand.card)
            assert set(adapter.deck).difference(adapter.unseen(step.state, 1)) <= shown


def test_every_refusal_has_words(game, sample):
    for step in sample[:300]:
        for seat in (game.waiting_on(step.state) or 0, 1, step.seats):
            for move in candidate_moves(game, seat):
                assert refusal_of(game, step.state, move) != ""
