"""Talking to the operator, on any console and down any pipe."""

import errno
import io
import os
import sys
from typing import TextIO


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


def write_utf_8() -> None:
    """On Windows a pipe or a file would get the ANSI code page, which has no ♠."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _write(stream: TextIO, text: str) -> None:
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        # The reader has left, as `head` does. Windows reports that as EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
