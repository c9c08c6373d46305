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
    if table.play:
        which = "This game" if table.phase in Phase.UNDER_WAY else "The last game"
        proof = table.play.proof
        lines.append(f"**{which}**\n" + (f"`{proof.commitment}`" if proof else "It has no proof."))
    if table.next_secret:
        lines.append(f"**The next game**\n`{commitment_to(table.next_secret)}`")
    lines.append(
        "After a game, `/table record` gives its secret. Compare its commitment with the one here,"
        " then check it with `nineteenth replay`.\n-# Whoever runs the bot can still read cards in"
        " its database."
    )
    return say(stacked(*lines), row(close_button()))
