"""What must hold after any fault, worked out from the stored records by the rules alone."""

import json
import re
from collections import Counter
from typing import NamedTuple

from bot.games.cards import FULL_DECK, card_name
from bot.games.events import WINS, Drink, Feat, Move, Told
from bot.games.phrases import template
from bot.games.record import parse_record
from bot.games.registry import GAMES
from bot.games.replay import RecordedShuffles
from bot.tables.stored import history, snapshots
from cogs.art.deck import face_emoji_name
from cogs.screens.buttons import moves_in
from tests.faults.players import steps_on

_CARDS_BY_SPELLING = {
    spelling: card
    for card in FULL_DECK
    for spelling in (card, card_name(card), face_emoji_name(card))
}
_ANY_CARD = re.compile(rf"(?<!\w)(?:{'|'.join(_CARDS_BY_SPELLING)})(?!\w)")


class Moment(NamedTuple):
    """How far a table had got, by what was committed."""

    game_number: float
    step: float


IN_THE_LOBBY = Moment(0, 0)
ALL_OVER = Moment(float("inf"), 0)


def cards_in(text):
    return {_CARDS_BY_SPELLING[spelling] for spelling in _ANY_CARD.findall(text)}


class Replayed:
    """One game, finished, abandoned or live. `people` maps seats to user ids."""

    def __init__(self, record, people):
        self.record = record
        self.moves = []  # As (step, user id, verb, argument).
        self.drinks = []  # As (user id, sips, reason).
        game, shuffle = GAMES[record.game], RecordedShuffles(record.shuffles)
        state, events = game.start(record.rules, len(record.players), shuffle)
        opening, last_hand, this_hand = _told_cards(game, events), set(), set()
        self.face_up = [opening]  # By step, the cards that a public message may name.
        for move in record.moves:
            before = state
            state, events = game.apply(before, move, shuffle)
            self.moves.append((len(self.face_up) - 1, people.get(move.seat), *move[1:]))
            owed = [e for e in events if isinstance(e, Drink) and e.seat in people]
            self.drinks += [(people[drink.seat], drink.sips, drink.reason) for drink in owed]
            this_hand |= _told_cards(game, events)
            # A game of many hands reshuffles, so a card shown long ago may be hidden again.
            hand_ended = any(isinstance(event, Feat) and event.name == WINS for event in events)
            if hand_ended and not game.hole_result:
                last_hand, this_hand = this_hand, set()
            if game.ends_round(before, move, state):
                self.face_up.append(opening | last_hand | this_hand)
        self.state = state
        assert record.proof and record.proof.holds_for(record.shuffles), "a deal is not fair"
        self.finished = game.waiting_on(state) is None


def _told_cards(game, events):
    told = (event.what for event in events if isinstance(event, Told | Drink))
    return cards_in(" ".join(template(what, game.phrases) for what in told))


def stored_table(db, channel_id):
    row = db.execute("SELECT snapshot FROM tables WHERE channel_id = ?", (channel_id,)).fetchone()
    if table := row and snapshots.load(row[0]):
        parts = "SELECT body FROM history WHERE table_id = ? AND first_move < ? ORDER BY first_move"
        archived = table.play.archived[0] if table.play else 0
        history.put_back(table, [body for (body,) in db.execute(parts, (table.id, archived))])
    return table


def stored_moment(db, channel_id):
    row = db.execute(
        "SELECT json_extract(snapshot, '$.play.number'), json_extract(snapshot, '$.play.step')"
        " FROM tables WHERE channel_id = ?",
        (channel_id,),
    ).fetchone()
    return ALL_OVER if row is None else Moment(*row) if row[0] else IN_THE_LOBBY


def replay_games(db, channel_id):
    """By (table id, game number)."""
    games = {}
    stored = "SELECT table_id, game_number, body FROM records WHERE channel_id = ?"
    seats = "SELECT seat, user_id FROM record_seats WHERE table_id = ? AND game_number = ?"
    for *key, body in db.execute(stored, (channel_id,)).fetchall():
        games[tuple(key)] = Replayed(parse_record(body.encode()), dict(db.execute(seats, key)))
    table = stored_table(db, channel_id)
    if table and table.play:
        people = {seat: user for seat, user in enumerate(table.play.seating) if user > 0}
        live = Replayed(table.record(), people)
        assert live.state == table.play.state, "the snapshot differs from its own moves"
        key = table.id, table.play.number
        assert (key in games) == live.finished, "a game has a record once it is over"
        assert games.setdefault(key, live).moves == live.moves, "the record differs from the game"
    return games


def check_moves(games, steps):
    """Each confirmed tap accounts for a stored move of its own."""
    confirmed, stored = Counter(), Counter()
    for key, game in games.items():
        open_verbs = GAMES[game.record.game].open_verbs
        for step, user_id, verb, argument in game.moves:
            stored[key, None if verb in open_verbs else step, user_id, verb, argument] += 1
    every_open_verb = {verb for game in GAMES.values() for verb in game.open_verbs}
    for step in steps:
        if step.is_move and step.accepted:
            button, user_id = step.button, step.interaction.member.id
            move = Move(user_id, *moves_in(button.argument)[-1])
            when = None if move.verb in every_open_verb else button.step
            key = (button.table_id, button.game_number), when, *move
            # Draw, tapped again in the same turn, only shows the card again.
            confirmed[key] = confirmed[key] + 1 if when is None else 1
    assert not confirmed - stored, f"confirmed moves are lost: {confirmed - stored}"


def check_ledger(db, guild_id, games, was_restored=False):
    owed = Counter((*key, *drink) for key, game in games.items() for drink in game.drinks)
    rows = "SELECT table_id, game_number, user_id, sips + points, reason FROM ledger"
    booked, ranked = (
        Counter(db.execute(f"{rows} WHERE guild_id = ? AND {which}", (guild_id,)))
        for which in ("true", "ranked")
    )
    # A restore carries over drinks whose games it has lost, and those are never ranked.
    extra = (ranked if was_restored else booked) - owed
    assert not (extra or owed - booked), (
        f"the ledger has {extra} too many, and lacks {owed - booked}"
    )
    sums = "SELECT user_id, sum(sips), sum(points) FROM {} guild_id = ? GROUP BY 1"
    by_ledger, by_totals = (
        {row for row in db.execute(sums.format(source), (guild_id,)) if any(row[1:])}
        for source in ("ledger WHERE ranked AND", "totals WHERE")
    )
    assert by_ledger == by_totals, "the leaderboard's totals differ from the ledger"


def check_secrecy(games, published):
    """`published` pairs each public message with the moment at which Discord got it."""
    for message, moment in published:
        payload = message.payload
        shown = cards_in(json.dumps(payload, ensure_ascii=False).replace("\\n", " "))
        if not shown and not message.attachments:
            continue
        drawn_at = steps_on(message)
        # It may be out of date, but all of it must have been public at one time up to then.
        assert any(
            shown <= face_up
            and (not message.attachments or (game.finished and face_up is game.face_up[-1]))
            for (_, number), game in games.items()
            # The end of a match is a step of its own, with no move.
            for step, face_up in enumerate(game.face_up + game.face_up[-1:] * game.finished)
            if (number, step) <= moment and drawn_at <= {(number, step)}
        ), f"a hidden card was shown at {moment}: {message!r}"


def check_log(log):
    assert not cards_in(log), f"a card is in the log:\n{log}"
    assert "Traceback" not in log, log
