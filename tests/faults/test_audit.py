"""The shared check is only worth something if each part of it can fail."""

import json

import pytest

from bot.games.cards import card_name
from cogs.art.deck import face_emoji_name
from tests.faults import audit

pytestmark = pytest.mark.asyncio(loop_scope="module")


def with_text(message, words):
    changed, payload = message.snapshot(), message.payload
    payload["components"].append({"type": 10, "content": f"Look:\n{words}"})
    changed.encoded = json.dumps(payload, separators=(",", ":"))
    return changed


@pytest.mark.parametrize(("game", "placing"), [("golf", "swap"), ("braindamage", "bet")])
async def test_a_card_shown_too_soon_is_noticed(venue, game, placing):
    players = await venue.sit(game)
    while True:
        await players.play_up_to(placing)
        await venue.board_catches_up(players)
        state, (board, moment) = (
            venue.table(players).play.state,
            venue.published[players.channel][-1],
        )
        card = state.held if game == "golf" else state.duel.player_cards[0]
        # The cut puts a few cards on show before the deck is shuffled again.
        if card not in list(venue.audit(players).values())[-1].face_up[-1]:
            break
        await players.play()
    await players.play_up_to("again")
    games = venue.audit(players)

    for spelling in (card_name(card), f"<:{face_emoji_name(card)}:1>", card):
        with pytest.raises(AssertionError, match="hidden card"):
            audit.check_secrecy(games, [(with_text(board, spelling), moment)])
        with pytest.raises(AssertionError, match="in the log"):
            audit.check_log(f"DEBUG state=({spelling!r},)")
    with pytest.raises(AssertionError, match="hidden card"):
        audit.check_secrecy(games, [(players.board, moment)])


async def test_a_lost_move_and_a_wrong_ledger_are_noticed(venue):
    players = await venue.sit("braindamage")
    await players.play_up_to("again")
    games = venue.audit(players)
    guild_id = players.channel.guild.id

    for tampering in (
        "DELETE FROM ledger WHERE serial = 1",
        "UPDATE ledger SET points = points + 1 WHERE serial = 1",
        "UPDATE totals SET sips = sips + 1",
    ):
        with venue.db() as db, pytest.raises(AssertionError, match="ledger"):
            db.execute("BEGIN")
            db.execute(tampering)
            audit.check_ledger(db, guild_id, games)
    [game] = games.values()
    game.moves = game.moves[:1]
    with pytest.raises(AssertionError, match="moves are lost"):
        audit.check_moves(games, players.steps)
