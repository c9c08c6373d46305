"""The light requests, against a server that sends just the bytes that each test gives it."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp
import pytest

from cogs.delivery.connections import Connections

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"
SLOW = b"HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\nslow"


@asynccontextmanager
async def answering(*replies):
    """Yields a way to call, and what was heard as (connection, request)."""
    heard, waiting = [], list(replies)

    async def serve(reader, writer):
        while waiting and (request := await reader.read(1000)):
            heard.append((writer, request))
            await asyncio.sleep(0.2 * ((reply := waiting.pop(0)) is SLOW))
            writer.write(reply)
            if b"Content-Length: 9" in reply or not reply:
                break
        writer.close()

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    async with server, aiohttp.TCPConnector() as pool:
        port = server.sockets[0].getsockname()[1]
        connections = Connections(pool, f"http://127.0.0.1:{port}/api", "Dealer")
        yield lambda body=b"": connections.request("POST", "/cards?a=1", "text/plain", body), heard


async def test_calls_share_a_connection_whatever_form_their_replies_take():
    chunked = b"HTTP/1.1 429 Slow\r\nTransfer-Encoding: chunked\r\nX-Left: 0\r\n\r\n"
    chunked += b"1\r\na\r\n1\r\nb\r\n0\r\n\r\n"
    hinted = b"HTTP/1.1 103 Early Hints\r\n\r\n" + OK
    async with answering(chunked, b"HTTP/1.1 204 No Content\r\n\r\n", hinted) as (call, heard):
        replies = [await call("7♠".encode()) for _ in range(3)]
    assert [(each.status, each.body) for each in replies] == [
        (429, b"ab"),
        (204, b""),
        (200, b"ok"),
    ]
    assert replies[0].headers["x-left"] == "0"
    [(_connection, request)] = set(heard)
    assert request.startswith(b"POST /api/cards?a=1 HTTP/1.1\r\nHost: 127.0.0.1:")
    assert request.endswith("text/plain\r\nContent-Length: 4\r\n\r\n7♠".encode())


@pytest.mark.parametrize(
    "broken", [b"", b"nonsense\r\n\r\n", b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf"]
)
async def test_a_broken_reply_is_a_failed_call_and_the_next_works(broken):
    async with answering(broken, OK) as (call, _heard):
        with pytest.raises(aiohttp.ClientError):
            await call()
        assert (await call()).body == b"ok"


async def test_a_late_reply_is_never_taken_for_the_next_call():
    async with answering(SLOW, OK) as (call, heard):
        first = asyncio.create_task(call())
        while not heard:
            await asyncio.sleep(0.001)
        first.cancel()
        await asyncio.wait([first])
        assert (await call()).body == b"ok"
