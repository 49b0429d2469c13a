"""Holds many slow streams open through the gateway, in each protocol, and reports its memory and its time a chunk."""

import argparse
import asyncio
import json
import os
import resource
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common import print_header, print_row, texts
from gateway import CHAT, ROUTES, bare_proxy, children, free_port, gatewright, peak_megabytes, running


def events(route: str, words: list[str]) -> Iterator[bytes]:
    steps: list[Any]
    if "chat" in route:
        steps = [{"choices": [{"index": 0, "delta": {"content": word}}]} for word in words]
        steps.append({"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]})
    elif "messages" in route:
        steps = [{"type": "message_start", "message": {"content": []}}]
        steps.append({"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}})
        steps += [
            {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": w}} for w in words
        ]
        steps += [{"type": name, "index": 0} for name in ("content_block_stop", "message_delta", "message_stop")]
    else:
        place = {"item_id": "1", "output_index": 0, "content_index": 0}
        steps = [{"type": "response.created", "response": {"output": []}}]
        steps.append(
            {"type": "response.output_item.added", "output_index": 0, "item": {"type": "message", "content": []}}
        )
        steps += [{"type": "response.output_text.delta", **place, "delta": word} for word in words]
        steps.append({"type": "response.completed", "response": {"output": []}})
    return (f"data: {json.dumps(step)}\n\n".encode() for step in steps)


async def measure(route: str, prompts: list[str], replies: list[str], pause: float, ports: tuple[int, int]) -> int:
    """Streams a reply to each prompt, all at once, and returns the number of chunks."""
    unsent, all_open, chunks = list(replies), asyncio.Barrier(len(prompts)), 0

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        nonlocal chunks
        await reader.readuntil(b"true}")
        writer.write(b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\nconnection: close\r\n\r\n")
        await all_open.wait()
        for event in events(route, [f"{word} " for word in unsent.pop().split()]):
            await asyncio.sleep(pause)
            writer.write(event)
            chunks += 1
        writer.close()

    async def ask(prompt: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", ports[1])
        body = json.dumps({ROUTES[route][0]: [{"role": "user", "content": prompt}], "stream": True})
        writer.write(f"POST {route} HTTP/1.0\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode())
        reply = await reader.read()
        writer.close()
        assert b" 200 " in reply[:16] and b"gatewright_error" not in reply, reply[-300:]

    async with await asyncio.start_server(answer, "127.0.0.1", ports[0], backlog=len(prompts)):
        await asyncio.wait_for(asyncio.gather(*map(ask, prompts)), 600)
    return chunks


def cpu_seconds(pid: int) -> float:
    ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15]))
    return ticks / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children(pid)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled corpora")
    parser.add_argument("--streams", type=int, default=2000)
    parser.add_argument("--pause", type=float, default=0.2, help="seconds between two words")
    args = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    replies = texts(args.data, "prose", 600, args.streams)
    # Each stream waits for all the others, so none may be refused.
    prompts = [f"Tell me story number {count}." for count in range(len(replies))]
    print_header("Proxy", "Streams", "Peak memory, MB", "CPU a chunk, µs")
    for name, route in [("nginx", CHAT), *(("Gatewright", route) for route in ROUTES)]:
        ports = free_port(), free_port()
        with tempfile.TemporaryDirectory() as folder:
            upstream = f"127.0.0.1:{ports[0]}"
            ours = gatewright(upstream, ports[1], f"{folder}/audit.db")
            command = bare_proxy(Path(folder), upstream, ports[1]) if name == "nginx" else ours
            with running(command, ports[1], "/healthz") as pid:
                chunks = asyncio.run(measure(route, prompts, replies, args.pause, ports))
                print_row(f"{name} {route}", len(prompts), round(peak_megabytes(pid)), cpu_seconds(pid) / chunks * 1e6)


if __name__ == "__main__":
    main()
