"""Games with stacked decks, for tests that read like a played hand."""

from collections.abc import Sequence

import pytest

from bot.games.cards import Card, Cards
from bot.games.display import Cast
from bot.games.events import WINS, Drink, Event, Feat, Move, Refusal
from bot.games.phrases import template
from bot.games.registry import AnyGame

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kim", "Lee")


class Script:
    """One game. Each stack names the top cards of one shuffle; the rest keep their order."""

    def __init__(self, game: AnyGame, players: int, stacks: Sequence[str], **rules: int) -> None:
        self.game = game
        self.shuffled: list[Cards] = []
        self._stacks = list(stacks)
        self.state, self.events = game.start(game.rules_from(rules), players, self._shuffle)

    def _shuffle(self, cards: Sequence[Card]) -> Cards:
        top = self._stacks.pop(0).split() if self._stacks else []
        order = (*top, *(card for card in cards if card not in top))
        assert sorted(order) == sorted(cards), f"cannot stack {top}"
        self.shuffled.append(order)
        return order

    def play(self, moves: str) -> list[Event]:
        """Makes moves such as "Ann draw, Ann swap 2", and returns what came of them."""
        events = []
        for move in moves.split(","):
            name, verb, *rest = move.split()
            argument = None if not rest else int(rest[0]) if rest[0].isdigit() else rest[0]
            move = Move(NAMES.index(name), verb, argument)
            self.state, happened = self.game.apply(self.state, move, self._shuffle)
            events += happened
        self.events += events
        return events

    def refuses(self, move: str, saying: str) -> None:
        assert "," not in move
        with pytest.raises(Refusal) as refusal:
            self.play(move)
        assert saying in template(refusal.value.what, self.game.phrases)

    def view(self, name: str | None = None):
        return self.game.view(self.state, None if name is None else NAMES.index(name))

    @property
    def scene(self):
        return self.game.scene(self.view(), Cast(NAMES))

    @property
    def turn(self) -> str | None:
        seat = self.game.waiting_on(self.state)
        return None if seat is None else NAMES[seat]

    @property
    def sips(self) -> dict[str, int]:
        return _by_name([(e.seat, e.sips) for e in self.events if isinstance(e, Drink)])

    @property
    def wins(self) -> dict[str, int]:
        return self.feats(WINS)

    def feats(self, name: str) -> dict[str, int]:
        feats = (event for event in self.events if isinstance(event, Feat))
        return _by_name([(feat.seat, feat.value) for feat in feats if feat.name == name])


def _by_name(amounts: list[tuple[int, int]]) -> dict[str, int]:
    return {NAMES[seat]: sum(n for at, n in amounts if at == seat) for seat, _ in amounts}
