"""The proxy that this machine's other programs use, if any."""

import urllib.request

import yarl
from discord.http import Route


def proxy_url() -> str | None:
    """From HTTPS_PROXY, or else the system's settings, unless NO_PROXY spares Discord."""
    address = urllib.request.getproxies().get("https")
    if not address or urllib.request.proxy_bypass(yarl.URL(Route.BASE).host or ""):
        return None
    return address if "://" in address else f"http://{address}"
