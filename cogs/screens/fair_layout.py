"""Commitments and words on screen. No secret is ever among them."""

from collections.abc import Sequence

from discord import ui

from bot.games.display import bold, small, stacked
from bot.games.fairness import LONGEST_WORD, Proof, commitment_to
from bot.languages import _, speaking
from bot.tables.model import Phase, Table
from cogs.screens.buttons import ButtonId, close_button, table_button
from cogs.screens.components import Message, row, say
from cogs.screens.names import escape

ASK_WORD, WORD = "ask-word", "word"
_SHOWN_DIGITS = 16


def next_deal(table: Table) -> str:
    start = f"`{commitment_to(table.next_deal.secret)[:_SHOWN_DIGITS]}`"
    return small("🔒 " + _("Commitment {digits} seals the next deal", digits=start))


def word_added(table: Table, name: str, word: str) -> Message:
    with speaking(table.setup.language):
        added = _(
            "{name} added a word to the next deal: {word}",
            name=escape(name),
            word=bold(escape(word)),
        )
        return say(stacked(added, next_deal(table)))


def word_form(table: Table) -> ui.Modal:
    form = ui.Modal(title=_("Add a word"), custom_id=str(ButtonId(WORD, "", table.id)))
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id=WORD, max_length=LONGEST_WORD)
    form.add_item(ui.Label(text=_("Any word. Everyone will see it"), component=field))
    form.stop()  # So discord.py does not keep it. It is heard like any button.
    return form


def page(table: Table | None, last: Proof | None, user_id: int) -> Message:
    how = _(
        "A **commitment** is the SHA-256 of the secret that I shuffle with.\n"
        "1. Note it before the deal. I then cannot change the cards.\n"
        "2. Add a word after it. I then cannot choose them either.\n"
        "3. Afterwards `/table record` shows the secret. Check it with any SHA-256 tool, and the"
        " shuffles with `nineteenth replay`."
    )
    games = [sealed(_("The last game"), last.commitment, last.words)] if last else []
    offers = []
    if table and table.play and table.play.proof and table.phase in Phase.UNDER_WAY:
        games.append(sealed(_("This game"), table.play.proof.commitment, table.play.proof.words))
    if table:
        words = [word.text for word in table.next_deal.words]
        games.append(sealed(_("The next game"), commitment_to(table.next_deal.secret), words))
        if table.find_seated(user_id) and all(
            word.user_id != user_id for word in table.next_deal.words
        ):
            offers.append(table_button(table, _("Add a word"), ASK_WORD))
    limit = small(_("Whoever runs the bot can still read cards in its database."))
    return say(stacked("### " + _("Fair deals"), how, *games, limit), row(*offers, close_button()))


def sealed(game: str, commitment: str, words: Sequence[str]) -> str:
    added = escape(" ".join(f"+{word}" for word in words))[:1000]
    return stacked(f"{bold(game)} {added}".strip(), small(f"`{commitment}`"))
