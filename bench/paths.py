"""Times each scanner and the default policy through every interface, beside LlamaFirewall and nginx."""

import argparse
import csv
import http.client
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from common import RELEASE, library, print_header, print_row
from gateway import ANSWER, CHAT, HEAD, ROUTES, bare_proxy, free_port, gatewright, nginx, running
from inputs import KINDS, SIZES, fresh
from streams import events

# The scanners that need no settings, each with the role that it reads.
SCANNERS = {name: "user" for name in ["injection", "hidden_text", "secrets", "pii", "regex"]} | {
    name: "assistant"
    for name in ["code", "links", "prompt_leak", "stop_phrases", "tool_policy", "data_flow", "toxicity"]
}
# Nothing is cached, and nothing ends an exchange early.
UNCUT = {
    "cache_size": 0,
    "scanners": {name: {"action": "warn"} for name in ["injection", "hidden_text", "code", "stop_phrases"]},
}
# So much text has a process compile all its rules, as any that runs for long has.
WARM_UP = "Plain words. " * 25_000
MOST_EVENTS = 2000
CELL_SECONDS = 0.05

Cells = Iterator[tuple[str, float]]


def median_ms(work: Callable[[Any], object], inputs: list[Any]) -> float:
    """Of as many inputs as fit in a cell's time, and two at least."""
    times: list[float] = []
    for each in inputs:
        started = time.perf_counter()
        work(each)
        times.append(time.perf_counter() - started)
        if len(times) > 1 and sum(times) > CELL_SECONDS:
            break
    return statistics.median_low(times) * 1e3


def write_replies(folder: Path, name: str, texts: list[str]) -> None:
    """For each text, route and kind of reply, a file that nginx serves as the model's."""
    for number, text in enumerate(texts):
        for index, (route, (_, reply)) in enumerate(ROUTES.items()):
            whole = json.dumps(HEAD | reply).replace(json.dumps(ANSWER), json.dumps(text, ensure_ascii=False))
            (folder / f"{name}-{number}-{index}.json").write_text(whole)
            size = max(4, len(text) // MOST_EVENTS)
            chunks = [text[at : at + size] for at in range(0, len(text), size)]
            (folder / f"{name}-{number}-{index}.sse").write_bytes(b"".join(events(route, chunks)))


def serving_replies(folder: Path, port: int) -> list[object]:
    """A model that answers with the file that the header `x-reply` names."""
    folder.chmod(0o755)
    server = f"""server {{ listen 127.0.0.1:{port}; root {folder};
        types {{ application/json json; text/event-stream sse; }}
        location /v1 {{ if ($http_x_reply = "") {{ return 200; }} error_page 418 =200 /$http_x_reply; return 418; }}
    }}"""
    return nginx(folder, "model", server)


def over_http(port: int, name: str, texts: list[str]) -> Cells:
    """Each text goes in as the prompt, and comes back as the reply."""
    connection = http.client.HTTPConnection("127.0.0.1", port)

    def post(request: tuple[str, bytes, str]) -> None:
        connection.request("POST", request[0], request[1], {"x-reply": request[2]})
        response = connection.getresponse()
        assert response.status == 200 and b"gatewright_error" not in response.read()[-500:], request[2]

    for index, (route, (key, _)) in enumerate(ROUTES.items()):
        for kind in ("json", "sse"):
            bodies = (
                json.dumps({key: [{"role": "user", "content": text}], "stream": kind == "sse"}, ensure_ascii=False)
                for text in texts
            )
            requests = [(route, body.encode(), f"{name}-{number}-{index}.{kind}") for number, body in enumerate(bodies)]
            yield route.split("/")[2] + (", streamed" if kind == "sse" else ""), median_ms(post, requests)


def in_process(policy: Path, role: str, firewall: Any, texts: list[str]) -> Cells:
    yield "library", library(["scan", policy.read_text(), role], texts)["median_ms"]
    messages = [{"role": role, "content": text} for text in texts]
    yield "Python", median_ms(firewall.scan, messages)
    command = [str(RELEASE / "gatewright"), "scan", "--policy", str(policy), "--role", role, "--format", "json"]
    yield "CLI", median_ms(lambda text: subprocess.run(command, input=text.encode(), capture_output=True), texts)


def measure(data: Path, folder: Path, policies: list[str]) -> Iterator[tuple[str, str, str, str, float]]:
    from gatewright import Firewall
    from scanners import llamafirewall

    groups = {(kind, label): fresh(data, kind, size) for kind in KINDS for label, size in SIZES.items()}
    names = {group: str(number) for number, group in enumerate(groups)}
    for group, texts in groups.items():
        write_replies(folder, names[group], texts)
    model_port, port, policy = free_port(), free_port(), folder / "policy.yaml"
    upstream, peer = f"127.0.0.1:{model_port}", llamafirewall()
    with running(serving_replies(folder, model_port), model_port, CHAT):
        with running(bare_proxy(folder, upstream, port), port, CHAT):
            for group, texts in groups.items():
                yield "LlamaFirewall", *group, "Python", median_ms(peer, texts)
                yield from (("nginx", *group, *cell) for cell in over_http(port, names[group], texts))
        for name in policies:
            role = SCANNERS.get(name, "user")
            alone = {
                "roles": {"user": [], "assistant": [], "tool": [], "memory": [], "system": [], role: [name]},
                "action": "warn",
            }
            policy.write_text(json.dumps(UNCUT if name == "default" else {"cache_size": 0} | alone))
            firewall = Firewall(policy=policy)
            firewall.scan({"role": role, "content": WARM_UP})
            with running([*gatewright(upstream, port, folder / f"{name}.db"), "--policy", policy], port, "/healthz"):
                list(over_http(port, names["prose", "1 MB"], groups["prose", "1 MB"]))
                for group, texts in groups.items():
                    cells = [*in_process(policy, role, firewall, texts), *over_http(port, names[group], texts)]
                    yield from ((name, *group, *cell) for cell in cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled corpora")
    parser.add_argument("--only", nargs="+", default=["default", *SCANNERS], help="`default`, or scanners")
    parser.add_argument("--csv", type=Path, help="where to write every figure")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        times = {row[:-1]: row[-1] for row in measure(args.data, Path(folder), args.only)}
    if args.csv:
        with args.csv.open("w") as file:
            lines = ([*key, f"{value:.3g}"] for key, value in times.items())
            csv.writer(file, lineterminator="\n").writerows([["what", "text", "size", "interface", "ms"], *lines])
    columns = [(what, way) for what, *group, way in times if what == "default" and group == ["prose", "4 KB"]]
    columns += [("LlamaFirewall", "Python"), ("nginx", "chat")]
    print_header("Text", *(way if what == "default" else what for what, way in columns))
    for kind in KINDS:
        for size in SIZES:
            print_row(f"{kind}, {size}", *(times[what, kind, size, way] for what, way in columns))
    print_header("Library, ms on 4 KB", *KINDS)
    for name in args.only:
        print_row(name, *(times[name, kind, "4 KB", "library"] for kind in KINDS))


if __name__ == "__main__":
    main()
