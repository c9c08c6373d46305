"""The benchmark fills its database through the bot's own code, and so breaks when that changes."""

import pytest

from benchmarks.leaderboard import leaderboard_ms


@pytest.mark.thorough
async def test_the_ledger_benchmark_runs(tmp_path):
    [timings] = await leaderboard_ms(tmp_path / "ledger.sqlite3", (1000,))
    assert timings.keys() == {"all", "month", "recap", "champions"}
