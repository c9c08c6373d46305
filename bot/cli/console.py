"""Talking to the operator, on any console and down any pipe."""

import codecs
import errno
import io
import os
import sys
from typing import TextIO

_PLAIN = {"♠": "S", "♥": "H", "♦": "D", "♣": "C", "½": ".5", "·": "-", "–": "-", "…": "..."}


class Failure(Exception):
    """Ends the command with a message that says how to put things right."""

    exit_code = 1


class Misconfigured(Failure):
    """Trying again will not help, so a service manager should not restart on this exit code."""

    exit_code = 2


def say(text: str) -> None:
    _write(sys.stdout, text)


def complain(text: str) -> None:
    _write(sys.stderr, text)


def tolerate_any_encoding() -> None:
    """Where the console has no ♠, 7♠ reads 7S."""
    codecs.register_error("plain_cards", _plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain_cards")


def _plain(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    return "".join(_PLAIN.get(char, "?") for char in missing), error.end


def _write(stream: TextIO, text: str) -> None:
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        # The reader has left, as `head` does. Windows reports that as EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
