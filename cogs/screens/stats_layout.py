"""One person's card: what they have won, at a glance."""

from bot.drinks.ledger import WALKOUTS
from bot.drinks.results import RIGHT_CALLS
from bot.drinks.standings import Card, GameStats
from bot.games.display import amount_text, bold, labelled, small, stacked
from bot.games.events import WINS
from bot.games.registry import GAMES, AnyGame
from bot.languages import N_, _, ngettext, number
from cogs.screens.buttons import close_button, plain_button
from cogs.screens.components import GOLD, Component, Message, container, row, text
from cogs.screens.names import escape
from cogs.screens.tab_layout import UNRANKED, counted_since

SHARE = "share"
_MOST_BADGES_EXPLAINED = 3


def shared(name: str, card: Card) -> Message:
    """Nothing from the tab."""
    return Message((container([text(_winnings(name, card))], GOLD),))


def own(name: str, card: Card) -> Message:
    tab = labelled(_("Sips and points so far"), amount_text(card.sips, card.points))
    share = [plain_button(_("Share"), SHARE)] if card.by_game else []
    return _page(name, card, [tab], *share)


def head_to_head(name: str, other: str, ahead: int, behind: int) -> Message:
    lines = [
        ngettext(
            "{name} has finished ahead of {other} **{count} time**.",
            "{name} has finished ahead of {other} **{count} times**.",
            times,
            name=escape(first),
            other=escape(second),
        )
        for first, second, times in ((name, other, ahead), (other, name, behind))
    ]
    return Message((container([text(stacked("### ⚔️ " + _("Head to head"), *lines))], GOLD),))


def of_a_friend(user_id: int, name: str, card: Card, ahead: int, behind: int) -> Message:
    """`ahead` and `behind` are the asker's finishes against them."""
    share = []
    against = _("You haven't finished ahead of each other yet.")
    if ahead or behind:
        share.append(plain_button(_("Share head to head"), SHARE, user_id))
        against = _(
            "Finished ahead: you **{own}**, {name} **{other}**",
            own=ahead,
            name=escape(name),
            other=behind,
        )
    return _page(
        name,
        card,
        [labelled(_("Sips and points so far"), number(card.sips + card.points))],
        *share,
        against=f"⚔️ {against}",
    )


def _page(
    name: str, card: Card, notes: list[str], *buttons: Component, against: str = ""
) -> Message:
    notes += [counted_since(card.counted_since)] if card.counted_since else []
    words = stacked(_winnings(name, card), against, small(" · ".join(notes)))
    return Message((container([text(words)], GOLD), row(*buttons, close_button())))


def _winnings(name: str, card: Card) -> str:
    lines = [f"## {escape(name)}"]
    if card.nights_won:
        lines.append(
            "### 🏆 " + ngettext("{count} night won", "{count} nights won", card.nights_won)
        )
    lines += [_game(game, card.by_game[key]) for key, game in GAMES.items() if key in card.by_game]
    if not card.by_game:
        lines += [_("No games on file in this server yet."), small(_(UNRANKED))]
    if len(card.badges) > _MOST_BADGES_EXPLAINED:
        lines.append("🏅 " + " · ".join(_(badge.title) for badge in card.badges))
    else:
        lines += [f"🏅 {labelled(bold(_(badge.title)), _(badge.how))}" for badge in card.badges]
    return stacked(*lines)


def _game(game: AnyGame, own: GameStats) -> str:
    """A figure that is still nothing is left out."""
    sums = [] if game.is_won_whole else [(WINS, game.wins_label)]
    sums += [*game.feats, (RIGHT_CALLS, N_("Winners picked")), (WALKOUTS, N_("Walkouts"))]
    figures = [(label, own.sums[feat]) for feat, label in sums if own.sums.get(feat)]
    figures += [(label, own.lowest[feat]) for feat, label in game.best_feats if feat in own.lowest]
    won = (
        _("won **{number}** of {total}", number=own.won, total=own.finished) if own.finished else ""
    )
    details = " · ".join(labelled(_(label), figure) for label, figure in figures)
    return stacked(f"{game.icon} **{game.title}** {won}".strip(), small(details))
