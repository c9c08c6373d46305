"""The card emojis that a message can use. Without them, cards are plain text."""

import discord

from bot.games.cards import Card, card_name
from cogs.art.deck import BACKS, FACES
from cogs.screens.components import Component, beside_a_picture, text


class CardFaces:
    def __init__(self) -> None:
        self.faces: dict[Card, str] = {}
        self.backs: dict[int, str] = {}
        """By slot. 0 is the plain one."""
        self.large: dict[Card, str] = {}
        """The address of each emoji's own image, so that showing a card large uploads nothing."""

    def shown_large(self, card: Card, words: str) -> Component:
        url = self.large.get(card)
        return beside_a_picture(words, url, card_name(card)) if url else text(words)

    def use(self, emojis: dict[str, discord.Emoji]) -> None:
        self.faces = {card: str(emojis[name]) for name, card in FACES.items()}
        self.backs = {slot: str(emojis[name]) for name, slot in BACKS.items()}
        self.large = {card: emojis[name].url for name, card in FACES.items()}
