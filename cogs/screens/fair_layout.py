"""A table's commitments on screen. No secret is ever among them."""

from bot.games.display import stacked
from bot.games.fairness import commitment_to
from bot.tables.model import Phase, Table
from cogs.screens.buttons import close_button
from cogs.screens.components import Message, row, say

_SHOWN_DIGITS = 16


def next_deal(table: Table) -> str:
    secret = table.next_secret
    return f"-# 🔒 Next deal: `{commitment_to(secret)[:_SHOWN_DIGITS]}`" if secret else ""


def page(table: Table) -> Message:
    lines = [
        "### Fair deals",
        "Every shuffle comes from a secret that I fix before the deal, and from the tap that deals."
        " A commitment is that secret's SHA-256, so I cannot change it later.",
    ]
    proof = table.play.proof if table.play else None
    on_the_table = proof.commitment if proof else None
    under_way = table.phase in Phase.UNDER_WAY
    last = on_the_table if table.phase in Phase.RESULT else table.last_commitment
    if last:
        lines.append(f"**The last game**\n`{last}`")
    if under_way:
        lines.append("**This game**\n" + (f"`{on_the_table}`" if proof else "It has no proof."))
    if table.next_secret:
        lines.append(f"**The next game**\n`{commitment_to(table.next_secret)}`")
    lines.append(
        "Note the code before you play. Afterwards `/table record` gives the secret, and"
        " `nineteenth replay` checks it.\n-# Whoever runs the bot can still read cards in"
        " its database."
    )
    return say(stacked(*lines), row(close_button()))
