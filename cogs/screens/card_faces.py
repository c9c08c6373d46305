"""The card emojis that a message can use. Without them, cards are plain text."""

import discord

from bot.games.cards import Card
from cogs.art.deck import back_emoji_name, face_emoji_name


class CardFaces:
    def __init__(self) -> None:
        self._markup: dict[str, str] = {}
        self._urls: dict[str, str] = {}

    def face(self, card: Card) -> str | None:
        return self._markup.get(face_emoji_name(card))

    def back(self, slot: int) -> str | None:
        return self._markup.get(back_emoji_name(slot))

    def large(self, card: Card) -> str | None:
        """The emoji's own image, so that showing a card large uploads nothing."""
        return self._urls.get(face_emoji_name(card))

    def use(self, emojis: list[discord.Emoji]) -> None:
        self._markup = {emoji.name: str(emoji) for emoji in emojis}
        self._urls = {emoji.name: emoji.url for emoji in emojis}
