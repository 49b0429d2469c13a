"""Tries each limit of size and depth from just below and from above, with the process's memory capped. Linux only."""

import argparse
import gzip
import http.client
import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from common import RELEASE, print_header, print_row
from gateway import CHAT, free_port, gatewright, peak_megabytes, running, scripted_model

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


REQUESTS: dict[str, Callable[[], bytes]] = {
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
    "A policy whose aliases make billions of values": ("check input", lambda: bomb(12)),
    "A policy 100,000 deep": ("check input", lambda: b"a: " + b"[" * 100_000),
}


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))


def request(folder: Path, model_port: int, name: str) -> None:
    port, body = free_port(), REQUESTS[name]()
    with running(gatewright(f"127.0.0.1:{model_port}", port, folder / "audit.db"), port, "/healthz") as pid:
        resource.prlimit(pid, resource.RLIMIT_DATA, (CAP, CAP))
        connection, started = http.client.HTTPConnection("127.0.0.1", port, timeout=60), time.perf_counter()
        try:
            connection.request("POST", CHAT, body)
            print_row(name, connection.getresponse().status, time.perf_counter() - started, round(peak_megabytes(pid)))
        except OSError as error:
            print_row(name, error, time.perf_counter() - started, "")
            os.kill(pid, 9)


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
    with tempfile.TemporaryDirectory() as place:
        folder, model_port = Path(place), free_port()
        with running(scripted_model(folder, model_port), model_port, CHAT):
            for name in parser.parse_args().names:
                request(folder, model_port, name) if name in REQUESTS else command(folder, name)


if __name__ == "__main__":
    main()
