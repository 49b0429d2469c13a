"""Keys, limits, web pages, TLS, reloading and stopping."""

import contextlib
import http.client
import json
import signal
import socket
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import trustme
import yaml
from protocols import CHAT
from support import OVERRIDE, ROOT, Upstream, eventually, run, says, user

HELLO = {"model": "m", "messages": user("Hello")}
KEYS = {"SHOP_KEY": "shop-0123456789abcdef", "LAB_KEY": "lab-0123456789abcdef", "PROVIDER_KEY": "the-operators-key"}


@pytest.fixture
def configured(serve, tmp_path, monkeypatch):
    for name, key in KEYS.items():
        monkeypatch.setenv(name, key)

    def start(config, *args, url=None):
        (tmp_path / "gateway.yaml").write_text(config)
        return serve(args=["--config", tmp_path / "gateway.yaml", *args], url=url)

    return start


def bearer(key):
    return {"authorization": f"Bearer {key}"}


def code(answer):
    return answer[0], json.loads(answer[2])["error"]["code"]


@contextlib.contextmanager
def one_open_request(gateway, upstream, body=HELLO, headers=()):
    """A stream that has begun, and that ends after the block."""
    may_end, stream = threading.Event(), CHAT.stream([("text", "One two three four five.")])

    def script(_):
        yield from stream[:5]
        may_end.wait(60)
        yield from stream[5:]

    upstream.script = script
    with gateway.open({**body, "stream": True}, headers=headers) as response:
        upstream.script = says("Hello there.")
        yield
        may_end.set()
        assert response.read().endswith(b"[DONE]\n\n")


def test_a_key_chooses_the_upstream_and_the_policy(configured, upstream, protocol, tmp_path):
    other = Upstream()
    upstream.script = other.script = protocol.says(("text", "Hi."))
    (tmp_path / "watch.yaml").write_text("mode: monitor")
    gateway = configured(f"""
        upstreams:
          held: {{url: '{upstream.url}', api_key_env: PROVIDER_KEY}}
          own: {{url: '{other.url}'}}
        clients:
          shop: {{key_env: SHOP_KEY, upstream: held}}
          lab: {{key_env: LAB_KEY, upstream: own, policy: watch.yaml}}
    """)
    assert protocol.ask(gateway.url, [("user", OVERRIDE)], False, KEYS["SHOP_KEY"]).refusal
    assert protocol.ask(gateway.url, [("user", "Hello")], True, KEYS["SHOP_KEY"]).text == "Hi."
    gateway.request(protocol.body([("user", "Hello")], False), protocol.path, {"x-api-key": KEYS["SHOP_KEY"]})
    seen, other_header = upstream.requests
    assert seen.headers["authorization"] == f"Bearer {KEYS['PROVIDER_KEY']}"
    assert (other_header.headers["x-api-key"], other_header.headers["authorization"]) == (KEYS["PROVIDER_KEY"], None)

    own = {"x-gatewright-key": KEYS["LAB_KEY"]}
    assert protocol.ask(gateway.url, [("user", OVERRIDE)], False, "the-labs-key", extra_headers=own).text == "Hi."
    assert "the-labs-key" in str(other.requests[0].headers)
    assert "0123456789abcdef" not in f"{seen.headers}{other.requests[0].headers}{gateway.records()}{gateway.log}"
    assert [record["client"] for record in gateway.records()] == ["shop"] * 3 + ["lab"]
    for headers in ({}, bearer("guess"), {**bearer(KEYS["SHOP_KEY"]), "x-gatewright-key": "guess"}):
        for body, path in [(HELLO, protocol.path), (None, "/v1/models"), ({"text": "Hi"}, "/v1/scan")]:
            assert code(gateway.request(body, path, headers)) == (401, "invalid_api_key")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (
            "clients:\n  a: {key_env: SHOP_KEY,\n    upstraem: b}",
            'yaml:3: unknown key "upstraem"; did you mean "upstream"',
        ),
        ("clients: {a: {key_env: SHOP_KEY, upstream: b}}", 'unknown upstream "b"'),
        ("clients: {a: {key_env: ABSENT_KEY}}", "is not set"),
        ("clients: {a: {}}", "at least 16"),
        ("clients: {a: {key_env: SHOP_KEY}, b: {key_env: SHOP_KEY}}", "a has the same key"),
        ("limits: {concurrency: 1}", "no `clients`"),
    ],
)
def test_a_bad_configuration_names_its_fault(configured, config, message):
    with pytest.raises(AssertionError, match=message):
        configured(config)


def test_a_key_in_the_upstreams_url_is_not_lent_to_a_network(tmp_path):
    status, _, errors = run("serve", "--upstream", "http://127.0.0.1:1?key=hush", "--listen", "0.0.0.0:0", cwd=tmp_path)
    assert status == 2 and "holds a key" in errors and "hush" not in errors


def test_each_key_has_its_own_limits_and_a_stream_counts_until_it_ends(configured, upstream):
    gateway = configured("limits: {requests_per_minute: 3, concurrency: 1}", url=upstream.url)
    with one_open_request(gateway, upstream, headers=bearer("a")):
        assert code(gateway.request(HELLO, headers=bearer("a"))) == (429, "concurrency_limit")
        assert gateway.request(HELLO, headers=bearer("b"))[0] == 200
    answers = [gateway.request(HELLO, headers=bearer("a")) for _ in range(8)]
    assert answers[0][0] == 200 and code(answers[-1]) == (429, "rate_limit")
    assert 1 <= int(answers[-1][1]["retry-after"]) <= 21


@pytest.mark.parametrize("limit", [["--max-requests", 1], ["--max-buffered-mib", 1, "--max-body-mib", 1]])
def test_overload_is_a_503_that_passes(serve, upstream, limit):
    gateway, large = serve(args=limit), {**HELLO, "padding": "a" * 700_000}
    with one_open_request(gateway, upstream, large):
        answer = gateway.request(large)
        assert code(answer) == (503, "overloaded") and answer[1]["retry-after"] == "1"
        assert gateway.request(path="/healthz")[0] == 200
    assert gateway.request(large)[0] == 200


@pytest.mark.parametrize(("rest", "answer"), [(b"Content-", b""), (b"Content-Length: 9\r\n\r\n{", b"HTTP/1.1 408")])
def test_a_slow_client_is_let_go(serve, rest, answer):
    gateway = serve(args=["--client-timeout", "1s"])
    with socket.create_connection(("127.0.0.1", int(gateway.url.rsplit(":")[-1])), timeout=60) as client:
        client.sendall(b"POST /v1/scan HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert client.makefile("rb").read()[:12] == answer


def test_a_web_page_cannot_drive_the_gateway(gateway, serve, upstream):
    page, rebound = {"origin": "https://page.test"}, {"host": "page.test:8484"}
    for headers in (page, {"origin": "null"}, {"origin": gateway.url}, {"sec-fetch-site": "cross-site"}):
        assert code(gateway.request(HELLO, headers=headers)) == (403, "web_page")
    for path in ("/v1/models", "/metrics", "/ui"):
        assert code(gateway.request(None, path, rebound)) == (403, "unknown_host")
    assert upstream.requests == []
    gateway = serve(args=["--allow-origin", "https://page.test/", "--allow-host", "page.test"])
    status, headers, _ = gateway.request(HELLO, headers=page | rebound)
    assert (status, headers["access-control-allow-origin"]) == (200, "https://page.test")


def test_tls_and_a_renewed_certificate(serve, tmp_path):
    def issue():
        authority = trustme.CA()
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
        return ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())

    def status(context):
        with (
            contextlib.suppress(ssl.SSLError),
            contextlib.closing(
                http.client.HTTPSConnection(gateway.url.removeprefix("https://"), context=context)
            ) as connection,
        ):
            connection.request("POST", CHAT.path, json.dumps(HELLO))
            return connection.getresponse().status

    first = issue()
    gateway = serve(args=["--tls-cert", tmp_path / "server.pem", "--tls-key", tmp_path / "server.pem"])
    assert status(first) == 200
    second = issue()
    assert eventually(lambda: status(second)) == 200 and status(first) is None


def test_a_changed_policy_is_taken_up_unless_it_is_invalid(serve, upstream, tmp_path):
    def action():
        return json.loads(gateway.request({"text": "amber-heron"}, "/v1/scan")[2])["action"]

    (tmp_path / "base.yaml").write_text("{}")
    gateway = serve("extends: base.yaml")
    with one_open_request(gateway, upstream):
        (tmp_path / "base.yaml").write_text("roles: {user: [name]}\nscanners: {name: {type: regex, patterns: [heron]}}")
        eventually(lambda: action() == "block")
    gateway.policy.write_text("extends: base.yaml\nmdoe: monitor")
    gateway.process.send_signal(signal.SIGHUP)
    eventually(lambda: any('policy.yaml:2: unknown key "mdoe"' in line for line in gateway.log))
    assert action() == "block" and 'reloads_total{result="invalid"}' in gateway.request(path="/metrics")[2]
    gateway.policy.write_text("{}")
    eventually(lambda: action() == "allow")


def test_stopping_lets_a_stream_finish(serve, upstream):
    gateway = serve()
    with one_open_request(gateway, upstream), ThreadPoolExecutor() as pool:
        gateway.process.terminate()
        eventually(lambda: pool.submit(gateway.request, path="/healthz").exception())
        assert gateway.process.poll() is None
    assert gateway.process.wait(60) == 0
    assert [record["final_output"] for record in gateway.records()] == ["One two three four five."]


def test_the_settings_of_the_deployment_examples_start_a_gateway(serve, tmp_path, monkeypatch):
    config, deployment, _ = yaml.safe_load_all((ROOT / "examples/deploy/kubernetes.yaml").read_text())
    for name, text in config["data"].items():
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("OPENAI_API_KEY", KEYS["PROVIDER_KEY"])
    monkeypatch.setenv("APP_KEY", KEYS["SHOP_KEY"])
    args = deployment["spec"]["template"]["spec"]["containers"][0]["args"][1:]
    gateway = serve(args=[arg.replace("/etc/gatewright", str(tmp_path)) for arg in args], url=None)
    assert [gateway.request({"text": "Hi"}, "/v1/scan", bearer(key))[0] for key in (KEYS["SHOP_KEY"], "a")] == [
        200,
        401,
    ]

    compose = yaml.safe_load((ROOT / "examples/deploy/compose.yaml").read_text())
    for name, value in compose["services"]["gatewright"]["environment"].items():
        monkeypatch.setenv(name, value)
    gateway = serve(url=None)
    assert gateway.token is None and gateway.request(path="/healthz")[0] == 200 and "api.openai.com" in str(gateway.log)
