"""Changing one item of a tuple."""

from typing import TypeVar

Item = TypeVar("Item")


def with_item(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without_last(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """Drops the last occurrence of the item, if there is one."""
    if item not in items:
        return items
    index = len(items) - 1 - items[::-1].index(item)
    return items[:index] + items[index + 1 :]
