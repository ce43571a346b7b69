"""A relay in front of a local server, which can hold back all that passes through it."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any


@contextmanager
def slowed(port: int) -> Iterator[tuple[int, Any]]:
    """The relay's port, and `delay`: within `with delay(seconds)`, a round trip is that longer."""
    loop, each_way = asyncio.new_event_loop(), 0.0

    @contextmanager
    def delay(seconds: float) -> Iterator[None]:
        nonlocal each_way
        each_way = seconds / 2
        yield
        each_way = 0

    async def pass_on(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        due = 0.0
        with suppress(ConnectionError):
            while data := await reader.read(2**20):
                due = max(due + 1e-6, loop.time() + each_way)  # nothing may overtake
                loop.call_at(due, writer.write, data)
        loop.call_at(due + 1e-6, writer.close)

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, requests = await asyncio.open_connection("localhost", port)
        await asyncio.gather(pass_on(reader, requests), pass_on(answers, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(relay, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield server.sockets[0].getsockname()[1], delay
    finally:
        loop.call_soon_threadsafe(server.close)
