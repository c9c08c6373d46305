"""Golf: four hidden cards, lowest total wins."""

from bot.games.contract import Game, HouseRule
from bot.games.golf import computer, phrases, rules, view, wording

GOLF = Game(
    key="golf",
    title="Golf",
    icon="⛳",
    pitch="Four hidden cards and a bad memory. Lowest total wins.",
    how_to_play=wording.HOW_TO_PLAY,
    house_rules=(
        HouseRule(
            "opening_peeks",
            "Free looks at the start, at different slots",
            1,
            lambda count: "Two free peeks" if count == 2 else "One free peek",
            low=1,
            high=2,
        ),
        HouseRule(
            "must_swap",
            "A drawn or taken card must be swapped in",
            False,
            lambda on: "A drawn card must be swapped in" if on else "A drawn card may be discarded",
        ),
        HouseRule(
            "paid_peeks",
            "Any look that is not free costs 1 sip",
            False,
            lambda on: "Extra peeks cost 1" if on else "No extra peeks",
        ),
        HouseRule(
            "caller_doubles",
            "A caller with the highest hand owes double",
            False,
            lambda on: "A caller with the highest hand owes double" if on else "No double penalty",
        ),
        HouseRule(
            "counts_per_sip",
            "Counts to one sip in the count-off: 10 is light, 5 medium, 1 traditional",
            1,
            lambda counts: f"One sip for every {counts} counts" if counts > 1 else "A sip a count",
            low=1,
            high=10,
            opens_at=10,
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
    picture=wording.picture,
    best_move=lambda state, seat: computer.best_move(view.memory(state, seat), seat),
    cautious_move=lambda state, seat: computer.turn_move(view.memory(state, seat), seat),
    feats=((rules.CALLS_WON, "Calls won"),),
    best_feats=((rules.BEST_HAND, "Best hand"),),
)
