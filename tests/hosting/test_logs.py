import select
import subprocess
import sys

SCRIPT = """
import logging
from bot.cli.logs import start_logging

start_logging("DEBUG", token="the.real.token")
for name in ("discord.http", "aiosqlite", "aiohttp.client", "PIL.Image", "filelock"):
    logging.getLogger(name).debug("a hidden card")
logging.getLogger("cogs.table").debug("our own detail")
logging.getLogger("discord.http").error("failed", exc_info=ValueError("Bot the.real.token"))
try:
    raise OSError("cable cut")
except OSError:
    logging.getLogger("discord.shard").exception("Retrying shard %s", 0)
"""


def test_debug_is_ours_alone_and_no_line_holds_the_token():
    log = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True).stderr
    assert "our own detail" in log
    assert "a hidden card" not in log
    assert "ValueError: Bot [token]" in log
    assert "Retrying shard 0 (OSError('cable cut'))" in log
    assert "Traceback" not in log


def test_a_console_that_takes_nothing_holds_nobody_up():
    script = (
        SCRIPT
        + """
for _ in range(2000):
    logging.getLogger("bot").info("x" * 1000)
print("went on", flush=True)
"""
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=-1, stderr=-1) as process:
        went_on, _, _ = select.select([process.stdout], [], [], 30)
        assert process.communicate()[1].count(b"x" * 1000) == 2000
    assert went_on
