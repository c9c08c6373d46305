"""Brain Damage: closest to 7½, against a dealer who cannot see your card."""

from bot.games.brain_damage import (
    computer,
    estimate,
    feats,
    phrases,
    rules,
    state,
    summary,
    teaching,
    view,
    wording,
)
from bot.games.contract import JOIN, LEAVE, Game, HouseRule, QuickGame
from bot.games.display import sips_text
from bot.languages import N_, _, ngettext

BRAIN_DAMAGE = Game(
    key="braindamage",
    title="Brain Damage",
    icon="🧠",
    pitch=N_("Bet sips on getting closer to 7½ than the dealer. Everyone deals once."),
    how_to_play=teaching.HOW_TO_PLAY,
    fine_print=teaching.fine_print,
    house_rules=(
        HouseRule(
            "bet_limit",
            N_("The highest bet, in sips"),
            5,
            lambda limit: _("Bets of up to {amount}", amount=sips_text(limit)),
            low=1,
            high=20,
            opens_at=2,
            offers=(1, 2, 3, 5, 10),
        ),
        HouseRule(
            "short_deck_trap",
            N_("Dealing from six cards or fewer means dealing a new deck"),
            True,
            lambda on: (
                _("With the trap: a dealer must judge when the deck runs out")
                if on
                else _("No trap")
            ),
        ),
        HouseRule(
            "hands_per_dealer",
            N_("Hands before the deck passes on; 0 plays the deck out"),
            0,
            lambda hands: (
                ngettext("{count} hand per dealer", "{count} hands per dealer", hands)
                if hands
                else _("Each dealer plays the whole deck")
            ),
            high=20,
            offers=(0,),
        ),
    ),
    state_type=state.State,
    start=rules.start,
    apply=rules.apply,
    waiting_on=state.waiting_on,
    open_verbs=frozenset({JOIN, LEAVE}),
    seats_latecomers=True,
    hand_score=state.hand_score,
    phrases=phrases.PHRASES,
    view=view.view,
    scene=wording.scene,
    hand=wording.hand,
    details=wording.details,
    tips=teaching.tips,
    picture=summary.picture,
    best_move=lambda game, seat: computer.best_move(view.memory(game, seat), seat),
    cautious_move=lambda game, seat: computer.cautious_move(view.memory(game, seat), seat),
    estimate=estimate.estimate,
    quick=QuickGame("hands_per_dealer", N_("Quick: under half an hour"), estimate.quick_hands),
    contest=feats.contest,
    honours=feats.honours,
    badges=feats.BADGES,
    awards=feats.AWARDS,
    far_behind=lambda rules: 3 * rules["bet_limit"],
    wins_label=N_("Hands won"),
    feats=((rules.CHARLIES, N_("Five-card wins")),),
)
