"""Runs in the bot's process: `launcher.py HOST PORT module:function [ARGUMENT...]`.

It imports nothing from its own package, so that the process's memory is the bot's alone.
"""

import importlib
import sys
import weakref

_SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_LOOKUPS = {"socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"}


def only_allow(host, port):
    """An audit hook that keeps a bot from reaching anything but the server."""

    own = weakref.WeakSet()

    def hook(event, arguments):
        if event == "socket.bind":
            own.add(arguments[0])
            return
        if event in _SENDS:
            target = arguments[1]
            # No address means a connected socket, which has already passed through here.
            allowed = target in (None, (host, port))
            if (
                sys.platform == "win32"
            ):  # There an event loop wakes itself through a port of its own.
                allowed |= target in [each.getsockname() for each in own if each.fileno() >= 0]
        elif event == "socket.getaddrinfo":
            target = arguments[:2]
            allowed = target in ((host, port), (host, str(port)))
        elif event in _LOOKUPS:
            target, allowed = arguments[0], False
        else:
            return
        if not allowed:
            refusal = f"loopback refused {event} to {target!r}"
            print(refusal, file=sys.stderr)  # In case the bot swallows the error.
            raise PermissionError(refusal)

    return hook


def main(host, port, entry_point, *argv):
    sys.addaudithook(only_allow(host, int(port)))

    import discord
    import yarl

    discord.http.Route.BASE = f"http://{host}:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{host}:{port}/gateway")
    module, function = entry_point.split(":")
    return getattr(importlib.import_module(module), function)(list(argv))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
