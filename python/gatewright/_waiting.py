"""Between synchronous and asynchronous code, without blocking a loop."""

import asyncio
import contextvars
import os
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# The loop of the caller that waits for this scan.
_loop: contextvars.ContextVar[asyncio.AbstractEventLoop | None] = contextvars.ContextVar("loop", default=None)
# Not the loop's own pool, which a custom scanner may need while every scan waits for one.
_pools: dict[int, ThreadPoolExecutor] = {}


async def off_loop(function: Callable[..., T], *arguments: object) -> T:
    loop, context = asyncio.get_running_loop(), contextvars.copy_context()
    context.run(_loop.set, loop)
    pool = _pools.get(os.getpid()) or _pools.setdefault(os.getpid(), ThreadPoolExecutor(64, "gatewright"))
    return await loop.run_in_executor(pool, context.run, function, *arguments)


def wait_for(answer: Awaitable[T]) -> T:
    """Waits in synchronous code: on the caller's loop if that is free to run, and else on a new one."""

    async def awaited() -> T:
        return await answer

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        loop = _loop.get()
        return asyncio.run_coroutine_threadsafe(awaited(), loop).result() if loop else asyncio.run(awaited())
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, awaited()).result()
