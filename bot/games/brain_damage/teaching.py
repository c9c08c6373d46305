"""Brain Damage's rules for players, and its tips."""

from bot.games.brain_damage.view import View
from bot.games.contract import Rules
from bot.games.display import Tip, stacked
from bot.languages import N_, _

HOW_TO_PLAY = N_(
    "One player faces the dealer. **Closest to 7½ wins, and over 7½ loses.** An ace is 1, and J, Q"
    " and K are ½. A black 10 is wild: it makes your total 7½.\n"
    "1. The player looks at a hidden card, and bets sips.\n"
    "2. They **Hit** for more cards, or **Stand** to stop.\n"
    "3. The dealer hits or stands, without seeing the hidden card, and wins a tie.\n"
    "4. The loser drinks the bet and loses it from their score. The winner scores it.\n"
    "Everyone deals once, and the highest score wins."
)


def fine_print(rules: Rules) -> str:
    if rules["short_deck_trap"]:
        short_deck = _(
            "**The trap.** From 12 cards down the count is hidden, and the dealer must judge. A"
            " showdown too early costs them 1 sip. If they deal when it was due, they must deal a"
            " whole new deck, where they can lose but their wins score nothing."
        )
    else:
        short_deck = ""
    return stacked(
        _(
            "**The deck** has 42 cards, with no 8s, 9s or red 10s. A wild counts at least ½, so a"
            " hand with one can still go over."
        ),
        _(
            "**The cut.** Everyone draws a card, and the highest deals first. Equal values draw"
            " again. A latecomer deals last, and leaving before your deal counts as a walkout."
        ),
        _(
            "**Five cards** that are not over 7½ win at once, for the player only. The dealer does"
            " not bet, and always stands on 7½."
        ),
        _(
            "**The showdown.** With six cards or fewer left, the dealer lays them face down. The"
            " player bets, and each takes one. The lower card loses, and the player loses a tie."
        ),
        short_deck,
        _("If the computer moves for you in a hand, you can lose score in it but not win any."),
    )


def tips(view: View) -> list[Tip]:
    match view.phase:
        case "bet" if view.duel and view.duel.showdown:
            kind, words = "blind_bet", _("A showdown is pure luck, so most people bet low.")
        case "bet":
            kind = "bet"
            words = _(
                "The loser drinks your bet, so most people bet high only on a 7 or a wild 10."
            )
        case "player":
            kind, words = "hit", _("Most people stand on 5 or more, and hit below that.")
        case "dealer":
            kind = "dealer"
            words = _(
                "You cannot see the player's hidden card, but you win a tie, so most dealers stand"
                " on 5 or more."
            )
        case "pick":
            kind, words = "pick", _("Nobody has seen these cards, so take any one.")
        case _ if view.may_deal and view.may_lay:
            kind = "showdown"
            words = _(
                "A hand uses about four cards, so the showdown is usually due one or two hands"
                " after the count is hidden."
            )
        case _:
            return []
    return [Tip(f"braindamage.{kind}", words)]
