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
