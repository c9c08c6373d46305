"""Golf's rules for players, and its tips."""

from bot.games.contract import Rules
from bot.games.display import Tip, sips_text, stacked
from bot.games.golf.view import View
from bot.languages import N_, _, ngettext

TURNS_BEFORE_A_CALL = 2

HOW_TO_PLAY = N_(
    "You have four cards, face down. **The lowest total wins.** An ace is 1 stroke, J, Q and K are"
    " 10, and the rest are their number.\n"
    "1. **Peek** at a card before your first turn ends. Remember it.\n"
    "2. On your turn, **Draw** from the deck or take the top of the pile.\n"
    "3. Swap that card for one of your four, without looking, or **Discard** it.\n"
    "4. Think you're lowest? Call **GOLF!** The others get one more turn.\n"
    "5. Everyone sips, and a higher total means more."
)

_STRENGTHS = {
    10: N_("Light: about 2 sips a hole"),
    5: N_("Medium: about 4 sips a hole"),
    1: N_("Traditional: about 17 sips a hole"),
}


def strength(strokes: int) -> str:
    return _(_STRENGTHS[strokes]) if strokes in _STRENGTHS else rate(sips_text(1), strokes)


def rate(one_sip: str, strokes: int) -> str:
    if strokes == 1:
        return _("{amount} for every stroke", amount=one_sip)
    return ngettext(
        "{amount} per {count} stroke, rounded up",
        "{amount} per {count} strokes, rounded up",
        strokes,
        amount=one_sip,
    )


def fine_print(rules: Rules) -> str:
    lines = [
        _(
            "**Turns.** Whoever starts must draw, and cannot take the pile's card. Pairs do not"
            " cancel. You can call out of turn, but not while you hold a card."
        ),
        _(
            "**Sips.** Everyone owes {rate}, the winner too. The winner then counts aloud, and you"
            " spread your sips until the count reaches your strokes. If you stop sooner, the rest"
            " is penalty points.",
            rate=rate(sips_text(1), rules["counts_per_sip"]),
        ),
        _(
            "**The match.** The fewest strokes over all its holes win, and a tie is shared. If you"
            " miss a hole, you score its worst hand."
        ),
    ]
    if rules["stock_ends_hole"]:
        lines.append(_("If the deck runs out before a call, the others get one last turn."))
    else:
        lines.append(_("If the deck runs out, the pile is shuffled into a new one."))
    if rules["must_swap"]:
        lines.append(_("At this table you cannot discard: every card must be swapped in."))
    if rules["paid_peeks"]:
        lines.append(_("After your free peek, each further one costs 1 sip."))
    if rules["caller_doubles"]:
        lines.append(
            _("If you call and have the highest total, your strokes and sips are doubled.")
        )
    return stacked(*lines)


def tips(view: View) -> list[Tip]:
    """None of them reads a card, since remembering is the game."""
    assert view.seat is not None
    if view.holding:
        words = _(
            "Keep a 5 or less by swapping it for a high or unseen card, and discard the rest."
        )
        return [Tip("golf.place", words)]
    found = []
    if view.free_peeks[view.seat]:
        words = _("Tap **Peek** to see one of your cards, free, before this turn ends.")
        found.append(Tip("golf.peek", words))
    if view.may_take:
        words = _("Most people take the pile's card if it is a 4 or less, and otherwise draw.")
        found.append(Tip("golf.draw", words))
    if view.turns[view.seat] >= TURNS_BEFORE_A_CALL and not view.is_ending:
        words = _("Call **GOLF!** to end the hole once you think your cards add up to 10 or less.")
        found.append(Tip("golf.call", words))
    return found
