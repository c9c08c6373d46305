"""Shuffles that anyone can check afterwards. docs/records.md has the scheme."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.games.cards import Card, Cards

LONGEST_WORD = 40


@dataclass(frozen=True, slots=True)
class Proof:
    secret: str = field(repr=False)
    commitment: str
    salt: str

    @property
    def words(self) -> list[str]:
        """The players'. With none, the salt is an id that they never saw."""
        return self.salt[1:].split("+") if self.salt.startswith("+") else []

    def shuffle(self, number: int, cards: Sequence[Card]) -> Cards:
        def place(card: Card) -> bytes:
            message = _bytes(f"{self.salt}:{number}:{card}")
            return hmac.digest(_bytes(self.secret), message, "sha256")

        return tuple(sorted(cards, key=place))

    def holds_for(self, shuffles: Sequence[Cards]) -> bool:
        return commitment_to(self.secret) == self.commitment and all(
            order == self.shuffle(number, order) for number, order in enumerate(shuffles)
        )


def new_secret() -> str:
    return secrets.token_hex(32)


def commitment_to(secret: str) -> str:
    return hashlib.sha256(_bytes(secret)).hexdigest()


def _bytes(text: str) -> bytes:
    # A record from someone else can hold half of a surrogate pair.
    return text.encode(errors="surrogatepass")
