from cogs.delivery.budget import Budget, Need


def test_needs_are_shed_in_order_and_met_again_in_order(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 100)
    budget, met = Budget(share=0.5), {}
    for calls in range(25):
        met[tuple(need for need in Need if budget.allows(need))] = calls + 1
        budget.spend()
    assert met == {
        (Need.MOVING_A_BOARD, Need.NUDGING, Need.REDRAWING): 10,
        (Need.NUDGING, Need.REDRAWING): 15,
        (Need.REDRAWING,): 20,
        (): 25,
    }
    monkeypatch.setattr("time.monotonic", lambda: 101)
    assert [need for need in reversed(Need) if budget.allows(need)] == [Need.REDRAWING]
    monkeypatch.setattr("time.monotonic", lambda: 104)
    assert all(map(budget.allows, Need))
