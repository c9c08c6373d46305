"""A table's commitments on screen. No secret is ever among them."""

from bot.games.display import bold, small, stacked
from bot.games.fairness import commitment_to
from bot.languages import _
from bot.tables.model import Phase, Table
from cogs.screens.buttons import close_button
from cogs.screens.components import Message, row, say

_SHOWN_DIGITS = 16


def next_deal(table: Table) -> str:
    code = f"`{commitment_to(table.next_secret)[:_SHOWN_DIGITS]}`"
    return small("🔒 " + _("Next deal: {code}", code=code))


def page(table: Table) -> Message:
    how = _(
        "Every shuffle comes from a secret that I fix before the deal, and from the tap that deals."
        " A code below is that secret's SHA-256, so I cannot change it later."
    )
    check = _(
        "Note the code before you play. Afterwards `/table record` gives the secret, and"
        " `nineteenth replay` checks it."
    )
    limit = small(_("Whoever runs the bot can still read cards in its database."))
    codes = [
        stacked(bold(game), f"`{code}`" if code else _("It has no proof."))
        for game, code in _commitments(table).items()
    ]
    return say(stacked("### " + _("Fair deals"), how, *codes, check, limit), row(close_button()))


def _commitments(table: Table) -> dict[str, str | None]:
    proof = table.play.proof if table.play else None
    on_the_table = proof.commitment if proof else None
    last = on_the_table if table.phase in Phase.RESULT else table.last_commitment
    found: dict[str, str | None] = {_("The last game"): last} if last else {}
    if table.phase in Phase.UNDER_WAY:
        found[_("This game")] = on_the_table
    found[_("The next game")] = commitment_to(table.next_secret)
    return found
