"""`nineteenth demo`."""

import errno
from importlib.util import find_spec

from bot.cli.console import Misconfigured
from bot.cli.logs import start_logging
from bot.cli.signals import StopSignals

_MISSING_EXTRA = """\
The demo needs SimCord, which comes with the `demo` extra. Install it the way you got the bot:
  in a clone:    ./run demo   (or: python -m pip install -c constraints.txt ".[demo]")
  from a wheel:  python -m pip install "PATH/TO/THE.whl[demo]"
  from git:      python -m pip install "nineteenth-hole[demo] @ git+REPOSITORY_URL\""""


def demo(*, port: int | None, no_browser: bool, game: str, language: str) -> None:
    if find_spec("simcord") is None:
        raise Misconfigured(_MISSING_EXTRA)
    with StopSignals() as stop:
        from bot.demo import run_demo
    if stop.requested:
        return
    # Not earlier: importing SimCord logs a warning about a client of its own.
    start_logging("WARNING")
    try:
        run_demo(port=port, open_browser=not no_browser, game=game, language=language)
    except Exception as error:
        # SimCord wraps the socket's error in one of its own.
        code = getattr(error.__cause__, "errno", None)
        if port is None or code not in (errno.EADDRINUSE, errno.EACCES):
            raise
        raise Misconfigured(
            f"Port {port} is taken or reserved. Choose another, or leave out --port."
        ) from None
