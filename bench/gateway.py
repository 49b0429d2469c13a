"""Loads the gateway, LiteLLM and a bare nginx proxy in turn. Needs nginx and wrk; everything stays on loopback."""

import argparse
import contextlib
import json
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import RELEASE, print_header, print_row, texts

ANSWER = "Most plants do best with a deep watering once a week, morning sun, and a layer of mulch on the soil."
HEAD = {"id": "1", "model": "m", "created": 1}
USAGE = {"input_tokens": 50, "output_tokens": 25}
# Each protocol's route, with the key of its messages and its reply.
ROUTES = {
    "/v1/chat/completions": (
        "messages",
        {
            "object": "chat.completion",
            "choices": [{"index": 0, "message": {"role": "assistant", "content": ANSWER}, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": 50, "completion_tokens": 25, "total_tokens": 75},
        },
    ),
    "/v1/responses": (
        "input",
        {
            "output": [{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": ANSWER}]}],
            "usage": USAGE,
        },
    ),
    "/v1/messages": (
        "messages",
        {"content": [{"type": "text", "text": ANSWER}], "stop_reason": "end_turn", "usage": USAGE},
    ),
}
CHAT = "/v1/chat/completions"

NGINX = """
daemon off; pid {folder}/{name}.pid; error_log stderr; worker_processes 1; events {{ worker_connections 8192; }}
http {{
  access_log off; keepalive_requests 100000000; client_body_temp_path {folder}; proxy_temp_path {folder};
  client_max_body_size 0; client_body_buffer_size 4m; proxy_buffering off;
  {server}
}}
"""

# A counter in each prompt defeats every cache.
LOAD = """
local prompts, count, key, route = {}, 0, os.getenv("KEY"), os.getenv("ROUTE")
for line in io.lines(os.getenv("PROMPTS")) do prompts[#prompts + 1] = line:sub(2) end
function request()
  count = count + 1
  local content = '"(' .. os.time() .. ' ' .. count .. ') ' .. prompts[count % #prompts + 1]
  local body = '{"model":"m","' .. key .. '":[{"role":"user","content":' .. content .. '}]}'
  local headers = {["Content-Type"] = "application/json", Authorization = "Bearer sk-bench"}
  return wrk.format("POST", route, headers, body)
end
function done(summary, latency)
  local errors = summary.errors.status + summary.errors.read + summary.errors.write + summary.errors.timeout
  print(summary.requests / summary.duration * 1e6, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3, errors)
end
"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


@contextlib.contextmanager
def running(command: Sequence[object], port: int, health: str) -> Iterator[int]:
    """Runs a server until the block ends, and gives its process id."""
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        for _ in range(1200):
            with contextlib.suppress(OSError):
                urllib.request.urlopen(f"http://127.0.0.1:{port}{health}", timeout=5).close()
                break
            time.sleep(0.1)
        else:
            raise RuntimeError(f"{command[0]} did not start")
        yield process.pid
    finally:
        process.terminate()
        process.wait()


def nginx(folder: Path, name: str, server: str) -> list[object]:
    config = folder / f"{name}.conf"
    config.write_text(NGINX.format(folder=folder, name=name, server=server))
    return ["nginx", "-c", config]


def scripted_model(folder: Path, port: int) -> list[object]:
    answers = "".join(
        f"location {route} {{ return 200 '{json.dumps(HEAD | reply)}'; }}" for route, (_, reply) in ROUTES.items()
    )
    return nginx(folder, "model", f"server {{ listen 127.0.0.1:{port}; default_type application/json; {answers} }}")


def load(
    folder: Path, port: int, connections: int, seconds: int, route: str = CHAT, prompts: str = "short"
) -> list[float]:
    """Requests a second, and the latency in ms at the median and at p99."""
    command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=30s", "-s", str(folder / "load.lua")]
    settings = [f"PROMPTS={folder / prompts}", f"ROUTE={route}", f"KEY={ROUTES[route][0]}"]
    output = subprocess.check_output(["env", *settings, *command, f"http://127.0.0.1:{port}"])
    *figures, errors = map(float, output.splitlines()[-1].split())
    if errors:
        raise RuntimeError(f"{errors:.0f} requests failed")
    return figures


def beside_large_bodies(folder: Path, port: int, route: str) -> float:
    """The p99 of four clients while a fifth sends one body of 1 MB after another."""
    with ThreadPoolExecutor() as pool:
        large = pool.submit(load, folder, port, 1, 5, route, "long")
        tail = load(folder, port, 4, 5, route)[2]
        large.result()
    return tail


def children(pid: int) -> list[int]:
    return [int(child) for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]


def peak_megabytes(pid: int) -> float:
    """Of a process and its children."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1000 + sum(map(peak_megabytes, children(pid)))


def gatewright(upstream: str, port: int, audit: object) -> list[object]:
    return [
        RELEASE / "gatewright",
        "serve",
        "--upstream",
        f"http://{upstream}",
        "--listen",
        f"127.0.0.1:{port}",
        "--audit",
        audit,
    ]


def bare_proxy(folder: Path, upstream: str, port: int) -> list[object]:
    server = f"""upstream model {{ server {upstream}; keepalive 64; keepalive_requests 100000000; }}
        server {{ listen 127.0.0.1:{port};
        location /healthz {{ return 200; }}
        location / {{ proxy_pass http://model; proxy_http_version 1.1; proxy_set_header Connection ""; }} }}"""
    return nginx(folder, "proxy", server)


def proxies(folder: Path, upstream: str, port: int, audit: object) -> dict[str, tuple[list[object], str]]:
    """Each proxy's command and health route."""
    model = {"model": "openai/m", "api_base": f"http://{upstream}/v1", "api_key": "none"}
    litellm = {
        "model_list": [{"model_name": "m", "litellm_params": model}],
        "general_settings": {"master_key": "sk-bench"},
        "litellm_settings": {"telemetry": False},
    }
    (folder / "litellm.yaml").write_text(json.dumps(litellm))
    tuned = [
        "--config",
        folder / "litellm.yaml",
        "--host",
        "127.0.0.1",
        "--port",
        port,
        "--run_granian",
        "--num_workers",
        2,
    ]
    return {
        "nginx": (bare_proxy(folder, upstream, port), CHAT),
        "Gatewright": (gatewright(upstream, port, audit), "/healthz"),
        "LiteLLM": ([Path(sys.executable).with_name("litellm"), *tuned], "/health/liveliness"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled corpora")
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--only", help="one proxy's name")
    parser.add_argument("--audit", help="a Postgres URL, in place of a temporary SQLite file")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, model_port, port = Path(name), free_port(), free_port()
        (folder / "load.lua").write_text(LOAD)
        for file, size in {"short": 200, "long": 10**6}.items():
            (folder / file).write_text(
                "".join(json.dumps(text) + "\n" for text in texts(args.data, "prose", size, 10_000))
            )
        with running(scripted_model(folder, model_port), model_port, CHAT):
            direct = load(folder, model_port, 1, 2)[1]
            print_header(
                "Proxy",
                "Requests/s, 32 connections",
                "Added median latency, ms",
                "Peak memory, MB",
                "p99 beside 1 MB bodies, ms",
            )
            for proxy, (command, health) in proxies(
                folder, f"127.0.0.1:{model_port}", port, args.audit or folder / "audit.db"
            ).items():
                if args.only in (None, proxy):
                    with running(command, port, health) as pid:
                        load(folder, port, 32, 3)
                        routes = ROUTES if proxy == "Gatewright" else [CHAT]
                        rates = {route: load(folder, port, 32, args.seconds, route)[0] for route in routes}
                        memory = round(peak_megabytes(pid))
                        for route, rate in rates.items():
                            added = load(folder, port, 1, 3, route)[1] - direct
                            print_row(
                                f"{proxy} {route}", round(rate), added, memory, beside_large_bodies(folder, port, route)
                            )


if __name__ == "__main__":
    main()
