"""Fair deals on screen. A secret is shown only once its game is over."""

from collections.abc import Sequence
from itertools import accumulate

from discord import ui

from bot.games.display import bold, dotted, labelled, small, stacked
from bot.games.fairness import LONGEST_WORD, Proof, commitment_to
from bot.languages import _, speaking
from bot.tables.model import Phase, Table
from cogs.screens.buttons import ButtonId, close_button, plain_button, table_button
from cogs.screens.components import Message, row, say
from cogs.screens.names import escape

ASK_WORD, WORD = "ask-word", "word"
_SHOWN_DIGITS = 16
# Together they keep a page within Discord's 4,000 characters.
_ROOM_FOR_FINISHED_GAMES, _ROOM_FOR_WORDS = 1800, 600


def word_added(table: Table, name: str, word: str) -> Message:
    with speaking(table.setup.language):
        added = _(
            "{name} added a word to the next shuffle: {word}",
            name=escape(name),
            word=bold(escape(word)),
        )
        start = f"`{commitment_to(table.next_deal.secret)[:_SHOWN_DIGITS]}`"
        why = _(
            "It stops the bot from choosing the cards. That deal's code starts with {digits}: see"
            " `/table fair`.",
            digits=start,
        )
        return say(stacked(added, small(why)))


def word_form(table: Table) -> ui.Modal:
    form = ui.Modal(title=_("Add a word"), custom_id=str(ButtonId(WORD, "", table.id)))
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id=WORD, max_length=LONGEST_WORD)
    form.add_item(ui.Label(text=_("Any word. Everyone will see it"), component=field))
    form.stop()  # So discord.py does not keep it. It is heard like any button.
    return form


def page(
    table: Table | None, finished: Sequence[Proof | None], user_id: int, first: int = 0
) -> Message:
    """`finished` has the last game, or every hole of the last match, and `first` is its page's."""
    how = _(
        "Each deal has a **code**, the SHA-256 of the secret that I shuffle with.\n"
        "1. Note the code before the deal. I then cannot change the cards.\n"
        "2. Add a word after that. I then cannot choose them either.\n"
        "3. Afterwards, check the secret with any SHA-256 tool, and the shuffles by giving"
        " `/table record` to `nineteenth replay`."
    )
    games = _as_many_as_fit(_finished_games(finished)[first:])
    offers, rest = [], first + len(games)
    if rest < len(finished):
        offers.append(plain_button(_("Later holes"), "fair", rest))
    elif table:
        games += _still_secret(table)
        has_added = any(word.user_id == user_id for word in table.next_deal.words)
        if table.find_seated(user_id) and not has_added:
            offers.append(table_button(table, _("Add a word"), ASK_WORD))
    limit = small(_("Whoever runs the bot can still read cards in its database."))
    return say(stacked("### " + _("Fair deals"), how, *games, limit), row(*offers, close_button()))


def revealed(game: str, proof: Proof) -> str:
    secret = small(labelled(_("Secret"), f"`{proof.secret}`"))
    return stacked(_sealed(game, proof.commitment, proof.words), secret)


def _finished_games(finished: Sequence[Proof | None]) -> list[str]:
    games = []
    for number, proof in enumerate(finished, 1):
        game = _("Hole {number}", number=number) if finished[1:] else _("The last game")
        games.append(revealed(game, proof) if proof else dotted(bold(game), _("no proof is kept")))
    return games


def _as_many_as_fit(games: list[str]) -> list[str]:
    lengths = accumulate(map(len, games))
    return games[: max(1, sum(length <= _ROOM_FOR_FINISHED_GAMES for length in lengths))]


def _still_secret(table: Table) -> list[str]:
    words = [word.text for word in table.next_deal.words]
    games = [_sealed(_("The next deal"), commitment_to(table.next_deal.secret), words)]
    if table.play and (proof := table.play.proof) and table.phase in Phase.UNDER_WAY:
        games.insert(0, _sealed(_("In play now"), proof.commitment, proof.words))
    return games


def _sealed(game: str, commitment: str, words: Sequence[str]) -> str:
    added = _("no word added")
    if words:
        added = labelled(_("words"), escape(", ".join(words))[:_ROOM_FOR_WORDS])
    return stacked(dotted(bold(game), added), small(labelled(_("Code"), f"`{commitment}`")))
