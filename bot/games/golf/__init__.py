"""Golf: four hidden cards, lowest total wins."""

from bot.games.contract import Game, HouseRule
from bot.games.golf import computer, estimate, honours, phrases, rules, view, wording
from bot.languages import N_, _

GOLF = Game(
    key="golf",
    title="Golf",
    icon="⛳",
    pitch=N_("Four hidden cards and a bad memory. Lowest total wins."),
    how_to_play=wording.HOW_TO_PLAY,
    house_rules=(
        HouseRule(
            "opening_peeks",
            N_("Free looks at the start, at different slots"),
            1,
            lambda count: _("Two free peeks") if count == 2 else _("One free peek"),
            low=1,
            high=2,
        ),
        HouseRule(
            "must_swap",
            N_("A drawn or taken card must be swapped in"),
            False,
            lambda on: _("No discarding") if on else _("Discarding is allowed"),
        ),
        HouseRule(
            "paid_peeks",
            N_("Any look that is not free costs 1 sip"),
            False,
            lambda on: _("Extra peeks for 1 sip") if on else _("No extra peeks"),
        ),
        HouseRule(
            "caller_doubles",
            N_("A caller with the highest hand owes double"),
            False,
            lambda on: _("Highest caller scores double") if on else _("No double score"),
        ),
        HouseRule(
            "counts_per_sip",
            N_("Counts to one sip in the count-off: 10 is light, 5 medium, 1 traditional"),
            1,
            wording.strength,
            low=1,
            high=10,
            opens_at=10,
            offers=(10, 5, 1),
        ),
    ),
    state_type=rules.State,
    start=rules.start,
    apply=rules.apply,
    waiting_on=rules.waiting_on,
    open_verbs=frozenset({"peek", "call"}),
    hole_result=rules.hole_result,
    phrases=phrases.PHRASES,
    view=view.view,
    scene=wording.scene,
    hand=wording.hand,
    details=wording.details,
    question=wording.question,
    estimate=estimate.estimate,
    picture=wording.picture,
    best_move=lambda state, seat: computer.best_move(view.memory(state, seat), seat),
    cautious_move=lambda state, seat: computer.turn_move(view.memory(state, seat), seat),
    honours=honours.honours,
    badges=honours.BADGES,
    awards=honours.AWARDS,
    far_behind=8,
    wins_label=N_("Holes won"),
    feats=((rules.CALLS_WON, N_("Calls won")),),
    best_feats=((rules.BEST_HAND, N_("Best hand")),),
)
