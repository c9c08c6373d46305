"""One of each kind of message, from a made-up evening between computers."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bot.drinks.limits import Allowance
from bot.drinks.nights import Finisher, Night, Recap
from bot.drinks.standings import Standing
from bot.games.pictures import Picture
from bot.games.registry import GAMES, AnyGame
from bot.tables.changes import actions, count_off, match, settling
from bot.tables.changes.seating import COMPUTER_NAMES
from bot.tables.draft import Draft
from bot.tables.model import Actor, Phase, Player, Setup, Table
from cogs.screens import (
    board_layout,
    lobby_layout,
    private_layout,
    recap_layout,
    result_layout,
    tab_layout,
)
from cogs.screens.card_faces import CardFaces
from cogs.screens.components import Message, Upload

_PLAYERS = tuple(Player(number, name) for number, name in enumerate(COMPUTER_NAMES[:4], 1))
_HOST = Actor(_PLAYERS[0].id, _PLAYERS[0].name)


class Sample(NamedTuple):
    name: str
    layout: Callable[[Upload | None], Message]
    picture: Picture | None = None


def samples(art: CardFaces, now: float) -> Iterator[Sample]:
    for game in GAMES.values():
        yield from _of_game(game, art, now)
    query = tab_layout.Query("all", None, "wins", 0, 0)
    ranked = [Standing(p.id, p.id, p.name, 9 - p.id) for p in _PLAYERS]
    chart = tab_layout.chart(query, ranked)
    yield Sample("Leaderboard", partial(tab_layout.leaderboard, query, ranked), chart)
    finishers = [
        Finisher(p.id, p.name, 3 * (p.id == 1), p.id == 1, 1, p.id, p.id == 1) for p in _PLAYERS
    ]
    recap = Recap(Night(1, now, now), finishers, 1, [], None, {})
    drawn = recap_layout.picture(recap, is_final=True)
    yield Sample("Recap", partial(recap_layout.message, drawn, recap), drawn)


def _of_game(game: AnyGame, art: CardFaces, now: float) -> Iterator[Sample]:
    seen = set()
    for table in _played(game, now):
        name = f"{game.title} {(table.phase.name or '').lower().replace('_', ' ')}"
        if name not in seen:
            seen.add(name)
            layout = partial(board_layout.render, table, art)
            yield Sample(name, layout, result_layout.picture(table))
        panel = (
            private_layout.turn_panel(table, table.awaited[0].id, art) if table.awaited else None
        )
        if table.phase is Phase.LOBBY:
            yield _fixed(f"{game.title} settings", lobby_layout.settings_panel(table, ""))
        elif panel and "hand" not in seen:
            seen.add("hand")
            yield _fixed(f"{game.title} large card", panel)


def _fixed(name: str, message: Message) -> Sample:
    return Sample(name, lambda upload: message)


def _played(game: AnyGame, now: float) -> Iterator[Table]:
    chance = random.Random(19)
    setup = Setup(game.key, game.opening_rules(), holes=2, turn_seconds=90)
    table = Table.opened(table_id=1, guild_id=0, channel_id=0, setup=setup, host=_HOST, now=now)
    table.players = _PLAYERS
    while True:
        yield table
        if table.phase is Phase.OVER:
            return
        draft = Draft(
            table.draft_copy(), now, lambda cards: tuple(chance.sample(cards, len(cards)))
        )
        _go_on(draft)
        settling.settle(draft, {player.id: Allowance(999, 999) for player in _PLAYERS})
        table = draft.table


def _go_on(draft: Draft) -> None:
    table = draft.table
    if table.phase is Phase.LOBBY:
        actions.begin(draft, _HOST)
    elif table.phase is Phase.COUNTING:
        count_off.finish(draft)
    elif table.phase is Phase.LAST_REVEAL:
        match.finish(draft)
    elif (seat := table.turn) is None:
        actions.play_on(draft, _HOST)
    else:
        game, play = table.game, draft.play
        draft.apply(game.best_move(play.state, seat) or game.cautious_move(play.state, seat))
        if table.turn not in (seat, None) and (afterthought := game.best_move(play.state, seat)):
            draft.apply(afterthought)
