import logging

import pytest
import simcord

from tests.cogs.club import Club


@pytest.fixture
async def club(tmp_path, caplog, monkeypatch):
    # Waiting for SimCord to go quiet takes most of these tests' time, so poll it faster, and
    # leave every timer of the bot's to `advance_time`.
    defaults = simcord.Env._settle_internal.__kwdefaults__
    monkeypatch.setitem(defaults, "idle", 0.001)
    schedule = simcord.Env._schedule_timer

    def only_short_timers_run_in_real_time(env, record, *rest):
        if record.when - env._virtual_time < 0.5:
            schedule(env, record, *rest)

    monkeypatch.setattr(simcord.Env, "_schedule_timer", only_short_timers_run_in_real_time)
    database = tmp_path / "test.sqlite3"
    env = simcord.Env(Club.make_bot(database), settle_timeout=30)
    try:
        await env.start()
        yield Club(env, database)
    finally:
        await env.shutdown()
        await env.bot.close()
    env.raise_errors()
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors
