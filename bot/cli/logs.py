"""The log, which must never hold a token or a hidden card."""

import atexit
import logging
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

_OUR_LOGGERS = ("bot", "cogs")
_GATEWAY_LOGGER = "discord.shard"
_writers: list[QueueListener] = []


@atexit.register
def finish_logging() -> None:
    while _writers:
        _writers.pop().stop()


def start_logging(level_name: str, *, token: str | None = None) -> None:
    level = logging.getLevelNamesMapping()[level_name]
    # In a thread of its own: selecting text in a Windows console blocks whoever writes to it.
    handler = QueueHandler(lines := SimpleQueue[logging.LogRecord]())
    finish_logging()
    _writers.append(writer := QueueListener(lines, logging.StreamHandler()))
    writer.start()
    handler.setFormatter(_Formatter(token))
    handler.addFilter(_is_not_about_voice)
    # Libraries stop at INFO: their debug output holds whole payloads and SQL parameters.
    ours = [each for each in logging.root.handlers if isinstance(each.formatter, _Formatter)]
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler], force=bool(ours))
    for name in _OUR_LOGGERS:
        logging.getLogger(name).setLevel(level)
    logging.getLogger(_GATEWAY_LOGGER).addFilter(_shorten_outage)


class _Formatter(logging.Formatter):
    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        return text.replace(self._token, "[token]") if self._token else text


def _is_not_about_voice(record: logging.LogRecord) -> bool:
    return "voice will NOT be supported" not in str(record.msg)


def _shorten_outage(record: logging.LogRecord) -> bool:
    """discord.py retries a lost connection by itself, so one line says enough."""
    if record.exc_info:
        record.msg = f"{record.getMessage()} ({record.exc_info[1]!r})"
        record.args = record.exc_info = None
    return True
