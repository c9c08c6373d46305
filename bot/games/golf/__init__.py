"""Golf: four hidden cards, lowest total wins."""

from bot.games.contract import Game, HouseRule
from bot.games.golf import computer, estimate, phrases, rules, view, wording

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
            lambda on: "No discarding" if on else "Discarding is allowed",
        ),
        HouseRule(
            "paid_peeks",
            "Any look that is not free costs 1 sip",
            False,
            lambda on: "Extra peeks for 1 sip" if on else "No extra peeks",
        ),
        HouseRule(
            "caller_doubles",
            "A caller with the highest hand owes double",
            False,
            lambda on: "Highest caller scores double" if on else "No double score",
        ),
        HouseRule(
            "counts_per_sip",
            "Counts to one sip in the count-off: 10 is light, 5 medium, 1 traditional",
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
    question=wording.question,
    estimate=estimate.estimate,
    picture=wording.picture,
    best_move=lambda state, seat: computer.best_move(view.memory(state, seat), seat),
    cautious_move=lambda state, seat: computer.turn_move(view.memory(state, seat), seat),
    feats=((rules.CALLS_WON, "Calls won"),),
    best_feats=((rules.BEST_HAND, "Best hand"),),
)
