"""Ride the Bus: everyone guesses, gives and bluffs at once."""

from bot.games.bus import (
    computer,
    estimate,
    feats,
    panel,
    phrases,
    rules,
    state,
    summary,
    view,
    wording,
)
from bot.games.contract import Game, HouseRule
from bot.languages import N_

BUS = Game(
    key="bus",
    title="Ride the Bus",
    icon="🚌",
    pitch=N_("Guess, bluff and doubt, all at once. Fewest tickets wins."),
    how_to_play=wording.HOW_TO_PLAY,
    house_rules=(
        HouseRule(
            "tickets_per_sip",
            N_("Tickets to one sip: 4 is light, 2 medium, 1 traditional"),
            4,
            wording.strength,
            low=1,
            high=5,
            offers=(4, 2, 1),
        ),
    ),
    state_type=state.State,
    start=rules.start,
    apply=rules.apply,
    waiting_on=state.waiting_on,
    open_verbs=frozenset(),
    round=lambda game: game.round,
    choosing=state.choosing,
    scores=state.scores,
    phrases=phrases.PHRASES,
    view=view.view,
    scene=wording.scene,
    hand=panel.hand,
    question=panel.question,
    picture=summary.picture,
    best_move=lambda game, seat: computer.best_move(view.view(game, seat), seat),
    cautious_move=lambda game, seat: computer.cautious_move(view.view(game, seat), seat),
    estimate=estimate.estimate,
    honours=feats.honours,
    badges=feats.BADGES,
    awards=feats.AWARDS,
    feats=feats.FEATS,
)
