"""Card emojis and pictures: welcome when they are there, never needed."""

import discord

from cogs.art.deck import EMOJI_NAMES
from tests.cogs.club import DEAL, play_to_reveal


def uploads(club):
    return [call for call in club.env.http_requests if call.path.endswith("/emojis") and call.json]


async def test_boards_use_the_emojis_and_an_ordinary_move_uploads_nothing(golf):
    assert [part["description"] for part in golf.board.parts if "media" in part] == ["8♦"]
    await golf.tap(golf.ann, "Draw")
    assert "<:c2_b1:" in golf.board.text
    [large] = [part for part in golf.private(golf.ann)[-1].parts if "media" in part]
    assert large["description"] == "A♥"
    assert all(not message.stored.attachments for message in golf.messages(golf.ann))


async def test_text_cards_serve_until_a_failed_upload_has_resumed(club):
    emojis = club.env.backend.application_emojis
    for emoji_id in list(emojis)[-5:]:
        del emojis[emoji_id]
    club.env.inject_error("POST", "/applications/*/emojis", status=503)
    await club.restart()
    club.stack(DEAL)
    await club.start("golf")
    assert "`1` `2` `3` `4`" in club.board.text
    assert "You drew A♥" in await club.tap(club.ann, "Draw")
    assert "<:" not in club.board.text
    await club.wait(60)
    await club.tap(club.ann, "Discard")
    assert "<:c2_b1:" in club.board.text
    await club.restart()
    assert sorted(emoji.name for emoji in emojis.values()) == sorted(EMOJI_NAMES)
    assert len(uploads(club)) == 1 + 5


async def test_the_reveal_has_a_picture_with_alt_text_that_survives_the_count(golf):
    await play_to_reveal(golf)
    [picture] = golf.board.stored.attachments
    assert all(fact in picture["description"] for fact in ("Ann", "17", "Bob", "20", "A♥"))
    await golf.wait(60)
    assert golf.board.stored.attachments == [picture]


async def test_pictures_are_skipped_without_attach_files(club):
    denied = {club.guild.me: discord.PermissionOverwrite(attach_files=False)}
    club.channel = club.guild.create_text_channel("plain", overwrites=denied)
    await club.hole()
    assert "20 sips or points" in await club.slash(club.ann, "drinks leaderboard")
    await club.wait(60)
    assert [message.stored.attachments for message in club.messages()] == [[], []]
