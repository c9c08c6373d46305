"""What a game has to say about skill and luck: badges to keep, and awards for one night."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple


class Badge(NamedTuple):
    """Earned by a feat with its key as the name. Keys are stored, so a released one stays."""

    key: str
    title: str
    how: str


class Award(NamedTuple):
    feat: str
    title: str
    best: Literal["lowest", "highest", "sum"]
    detail: str
    """With ``{names}`` for who earned it, and ``{number}`` for the figure."""
    least: int = 1
    """A smaller figure has not earned it."""
    most: float = math.inf
    """Nor has a larger one."""

    def of(self, values: Iterable[int]) -> int:
        return sum(values) if self.best == "sum" else self.better(values)

    def better(self, values: Iterable[int]) -> int:
        return min(values) if self.best == "lowest" else max(values)
