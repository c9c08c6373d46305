"""Light requests to Discord, on aiohttp's connection pool and parser but without its session.

A session parses each URL, follows redirects and sends the body from a second task.
No call needs that, and it is a tenth of a move's cost.
"""

import asyncio
from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

import aiohttp
import yarl
from aiohttp.http import HttpProcessingError

_NO_TIMEOUT = aiohttp.ClientTimeout()


class Response(NamedTuple):
    status: int
    reason: str
    headers: Mapping[str, str]
    body: bytes


class Connections:
    def __init__(self, pool: aiohttp.BaseConnector, base_url: str, user_agent: str) -> None:
        url = yarl.URL(base_url)
        self._pool, self._prefix = pool, url.raw_path
        self._destination = aiohttp.ClientRequest("GET", url, loop=asyncio.get_running_loop())
        self._headers = f"Host: {url.host_port_subcomponent}\r\nUser-Agent: {user_agent}\r\n"

    async def request(self, method: str, path: str, content_type: str, body: bytes) -> Response:
        """`path` must need no escaping."""
        head = f"{method} {self._prefix}{path} HTTP/1.1\r\n{self._headers}"
        if body:
            head += f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n"
        connection = await self._pool.connect(self._destination, [], _NO_TIMEOUT)
        try:
            reader, transport = connection.protocol, connection.transport
            if reader is None or transport is None:
                raise aiohttp.ServerDisconnectedError
            reader.set_response_params(read_until_eof=True)
            transport.write(f"{head}\r\n".encode() + body)
            start, content = await reader.read()
            while start.code < HTTPStatus.OK:
                start, content = await reader.read()
            response = Response(start.code, start.reason, start.headers, await content.read())
            connection.release()
            return response
        except HttpProcessingError as error:
            raise aiohttp.ClientPayloadError from error
        finally:
            connection.close()  # Unless released: a late reply would be taken for the next call's.
