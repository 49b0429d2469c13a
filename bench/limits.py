"""Tries the limits of size, depth and rate from below and above, with the process's memory capped. Linux only."""

import argparse
import asyncio
import contextlib
import gzip
import json
import resource
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from common import RELEASE, print_header, print_row
from gateway import CHAT, free_port, gatewright, peak_megabytes, running
from streams import events

MIB = 1 << 20
CAP = 4 << 30
SENTENCE = "The ferns by the window were watered on day {}. "


def prose(size: int) -> str:
    return "".join(SENTENCE.format(number) for number in range(size // 45))[:size]


def user(text: str) -> dict[str, str]:
    return {"role": "user", "content": text}


def call(arguments: object) -> list[Any]:
    function = {"name": "bash", "arguments": json.dumps(arguments)}
    return [user("Go."), {"role": "assistant", "tool_calls": [{"id": "1", "type": "function", "function": function}]}]


def chat(messages: list[Any], **more: object) -> bytes:
    return json.dumps({"messages": messages, **more}, separators=(",", ":")).encode()


def turns(count: int) -> list[Any]:
    return [{"role": ("user", "assistant")[number % 2], "content": SENTENCE.format(number)} for number in range(count)]


def bomb(depth: int) -> bytes:
    lines = (f"a{level}: &a{level} [{f'*a{level - 1},' * 9 if level else 'x'}]" for level in range(depth))
    return "\n".join(lines).encode()


def whole(text: str) -> Iterator[bytes]:
    yield b"content-type: application/json\r\n\r\n"
    yield json.dumps({"choices": [{"index": 0, "message": {"role": "assistant", "content": text}}]}).encode()


def stream(frames: Iterator[bytes]) -> Iterator[bytes]:
    yield b"content-type: text/event-stream\r\n\r\n"
    yield from frames


@dataclass
class Traffic:
    """`clients` send the same request at once, and the model gives `reply` after `pause` seconds."""

    body: Callable[[], bytes] = lambda: chat([user("Hi")])
    clients: int = 1
    header: str = ""
    reply: Callable[[], Iterator[bytes]] = lambda: whole("Hello.")
    pause: float = 0
    config: str = "{}"


def mcp_server(size: int) -> bytes:
    """A program that sends one notification of `size` bytes."""
    message = {"jsonrpc": "2.0", "method": "notifications/message", "params": {"data": prose(size)}}
    return f"print({json.dumps(message)!r})".encode()


BODIES: dict[str, Callable[[], bytes]] = {
    "A prompt of 31 MiB": lambda: chat([user(prose(31 * MIB))]),
    "… of 33 MiB": lambda: chat([user("a" * 33 * MIB)]),
    "199,000 card numbers": lambda: chat([user("4111 1111 1111 1111, " * 199_000)]),
    "31 MiB of card numbers": lambda: chat([user("4111 1111 1111 1111, " * (31 * MIB // 21))]),
    "30 MB of ligatures": lambda: chat([user("x")]).replace(b'"x"', b'"' + "\ufdfa".encode() * 10**7 + b'"'),
    "1.9 million JSON values": lambda: chat([user("Hi")], extra=[0] * 1_900_000),
    "15 million": lambda: chat([user("Hi")], extra=[0] * 15_000_000),
    "JSON 100,000 deep": lambda: b"[" * 100_000,
    "100,001 messages": lambda: chat(turns(100_001)),
    "50,000 tools": lambda: chat(
        [user("Hi")], tools=[{"function": {"name": f"t{n}", "description": SENTENCE.format(n)}} for n in range(50_000)]
    ),
}
REQUESTS = {name: Traffic(body) for name, body in BODIES.items()} | {
    "24 prompts of 31 MiB at once": Traffic(BODIES["A prompt of 31 MiB"], clients=24),
    "4,200 requests at once": Traffic(clients=4200, pause=8),
    "700 with 600 allowed a minute": Traffic(clients=700, config="limits: {requests_per_minute: 600}"),
    "60 with 50 allowed at once": Traffic(clients=60, pause=1, config="limits: {concurrency: 50}"),
    "Headers of 120 KiB": Traffic(header="a" * (120 << 10)),
    "… of 1 MiB": Traffic(header="a" * MIB),
    "A reply of 31 MiB": Traffic(reply=lambda: whole(prose(31 * MIB))),
    "A reply of 33 MiB": Traffic(reply=lambda: whole("a" * 33 * MIB)),
    "An event of 33 MiB": Traffic(reply=lambda: stream(events(CHAT, ["a" * 33 * MIB]))),
    "A stream of one 9 MiB word": Traffic(reply=lambda: stream(events(CHAT, ["a" * 4096] * 2304))),
    "A stream of 600 MiB of comments": Traffic(reply=lambda: stream(iter([b": " + b"a" * MIB + b"\n\n"] * 600))),
    "A stream of 129 choices": Traffic(reply=lambda: stream(iter([b'data: {"choices": [{"index": 128}]}\n\n']))),
}
COMMANDS: dict[str, tuple[str, Callable[[], bytes]]] = {
    "A text of 63 MiB": ("scan --format json --file input", lambda: prose(63 * MIB).encode()),
    "… of 65 MiB": ("scan --file input", lambda: b"a" * 65 * MIB),
    "A row that unpacks to 2 GiB": ("scan --jsonl input.gz", lambda: gzip.compress(b"a" * 64 * MIB, 1) * 32),
    "A row of 20,000 messages": ("scan --format json --jsonl input", lambda: chat(turns(20_000))),
    "A call with a million arguments": ("scan --format json --jsonl input", lambda: chat(call(["a"] * 10**6))),
    "A command 100,000 deep": (
        "scan --format json --jsonl input",
        lambda: chat(call({"command": "$(" * 10**5 + ")" * 10**5})),
    ),
    "SQL 100,000 deep": (
        "scan --format json --jsonl input",
        lambda: chat(call({"query": "DELETE FROM t WHERE " + "(" * 10**5})),
    ),
    "A trace file that unpacks to 2 GiB": ("trace input.gz", lambda: gzip.compress(b" " * 64 * MIB, 1) * 32),
    "A trace a million deep": ("trace input", lambda: b'{"root_spans":' + b'[{"children":' * 10**6),
    "An MCP message of 63 MiB": (f"mcp -- {sys.executable} input", lambda: mcp_server(63 * MIB)),
    "… of 65 MiB, from a server": (f"mcp -- {sys.executable} input", lambda: mcp_server(65 * MIB)),
    "A policy whose aliases make billions of values": ("check input", lambda: bomb(12)),
    "A policy 100,000 deep": ("check input", lambda: b"a: " + b"[" * 100_000),
}


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))


def outcome(answer: bytes) -> str:
    marks = {b"gatewright_error": "an error event", b"Blocked by": "blocked"}
    status = answer[9:12].decode() or "closed"
    return next((name for mark, name in marks.items() if status == "200" and mark in answer[-2000:]), status)


async def exchange(traffic: Traffic, body: bytes, ports: Sequence[int]) -> Counter[str]:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError):
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
            await asyncio.sleep(traffic.pause)
            for piece in chain([b"HTTP/1.1 200 OK\r\nconnection: close\r\n"], traffic.reply()):
                writer.write(piece)
                await writer.drain()

    async def ask() -> str:
        with socket.socket() as client, contextlib.suppress(OSError):
            client.setblocking(False)
            await loop.sock_connect(client, ("127.0.0.1", ports[1]))
            # A refusal may come before the whole request is sent.
            with contextlib.suppress(OSError):
                await loop.sock_sendall(client, request)
            received = bytearray(await loop.sock_recv(client, MIB))
            while b" 200 " in received[:16] and (piece := await loop.sock_recv(client, MIB)):
                received += piece
            return outcome(bytes(received))
        return "closed"

    loop = asyncio.get_running_loop()
    request = f"POST {CHAT} HTTP/1.0\r\nx-note: {traffic.header}\r\ncontent-length: {len(body)}\r\n\r\n".encode() + body
    async with await asyncio.start_server(answer, "127.0.0.1", ports[0], backlog=traffic.clients, limit=MIB):
        return Counter(await asyncio.gather(*(ask() for _ in range(traffic.clients))))


def request(folder: Path, name: str) -> None:
    traffic, ports = REQUESTS[name], (free_port(), free_port())
    (folder / "config.yaml").write_text(traffic.config)
    serve = [*gatewright(f"127.0.0.1:{ports[0]}", ports[1], folder / "audit.db"), "--config", folder / "config.yaml"]
    with running(serve, ports[1], "/healthz") as pid:
        resource.prlimit(pid, resource.RLIMIT_DATA, (CAP, CAP))
        body, started = traffic.body(), time.perf_counter()
        answers = asyncio.run(exchange(traffic, body, ports))
        told = ", ".join(f"{count} of {answer}" if count > 1 else answer for answer, count in answers.items())
        is_alive = "VmHWM" in Path(f"/proc/{pid}/status").read_text()
        print_row(name, told, time.perf_counter() - started, round(peak_megabytes(pid)) if is_alive else "crashed")


def command(folder: Path, name: str) -> None:
    arguments, content = COMMANDS[name]
    (folder / arguments.split()[-1]).write_bytes(content())
    line = ["/usr/bin/time", "-f", "%e %M", "timeout", "60", str(RELEASE / "gatewright"), *arguments.split()]
    done = subprocess.run(line, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=cap)
    seconds, kilobytes = done.stderr.split()[-2:]
    print_row(name, f"exit {done.returncode}", float(seconds), int(kilobytes) // 1000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[*REQUESTS, *COMMANDS])
    print_header("Input", "Answer", "Seconds", "Peak memory, MB")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder:
        for name in parser.parse_args().names:
            (request if name in REQUESTS else command)(Path(folder), name)


if __name__ == "__main__":
    main()
