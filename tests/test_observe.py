"""Metrics, traces, logs and the description of the API."""

import json
import threading

import jsonschema
import openapi_spec_validator
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.openmetrics.parser import text_string_to_metric_families
from protocols import CHAT
from support import API_KEY, CARD, OVERRIDE, TOKEN, Upstream, ask, eventually, user


def metric(gateway, name, **labels):
    samples = (
        sample
        for family in text_string_to_metric_families(gateway.request(path="/metrics")[2])
        for sample in family.samples
    )
    return sum(
        each.value for each in samples if each.name == f"gatewright_{name}" and labels.items() <= each.labels.items()
    )


def test_metrics(serve, upstream):
    gateway = serve(
        """roles: {user: [injection, pii, 'o"dd']}\nscanners: {'o"dd': {type: regex, patterns: [PINEAPPLE]}}"""
    )
    for text in ("Hello", "Hello", CARD, OVERRIDE):
        ask(gateway.client, user(text), False)
    gateway.request(b"{")
    assert [metric(gateway, "requests_total", action=action) for action in ("allow", "redact", "block")] == [2, 1, 1]
    assert metric(gateway, "findings_total", scanner="pii", rule="credit_card") == 1
    assert metric(gateway, "scanner_seconds_count", scanner="injection") == 3
    assert [metric(gateway, "cache_hits_total"), metric(gateway, "errors_total", code="invalid_request")] == [1, 1]

    may_end, stream = threading.Event(), CHAT.stream([("text", TOKEN)])
    upstream.script = lambda _: (item for at, item in enumerate(stream) if at != 9 or may_end.wait(60))
    with gateway.open(CHAT.body([("user", "Hi")], True)) as response:
        eventually(lambda: (metric(gateway, "held_bytes"), metric(gateway, "open_requests")) == (24, 1))
        may_end.set()
        response.read()
    assert (metric(gateway, "held_bytes"), metric(gateway, "open_requests")) == (0, 0)


def test_spans_and_json_logs_hold_no_text(serve):
    collector, trace, parent = Upstream(), "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
    collector.script = lambda _: (200, {"content-type": "application/x-protobuf"}, b"")
    gateway = serve(args=["--otlp", collector.url, "--log-format", "json"])
    ask(gateway.client, user(OVERRIDE), False, extra_headers={"traceparent": f"00-{trace}-{parent}-01"})
    gateway.process.terminate()
    assert gateway.process.wait(60) == 0

    (sent,) = collector.requests
    (span,) = ExportTraceServiceRequest.FromString(sent.raw).resource_spans[0].scope_spans[0].spans
    attributes = {each.key: each.value.string_value for each in span.attributes}
    assert (sent.path, span.trace_id.hex(), span.parent_span_id.hex()) == ("/v1/traces", trace, parent)
    assert attributes["gatewright.action"] == "block" and span.events[0].name == "gatewright.finding"
    (line,) = eventually(lambda: [line for line in map(json.loads, gateway.log) if line["message"] == "request"])
    assert (line["request_id"], line["action"]) == (attributes["gatewright.request_id"], "block")
    assert not any(text in f"{sent.raw}{gateway.log}" for text in ("PINEAPPLE", API_KEY))


def test_the_openapi_document_is_valid_and_true(gateway, upstream):
    document = json.loads(gateway.request(path="/openapi.json")[2])
    openapi_spec_validator.validate(document)
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            status = gateway.request(b"{}" if method == "post" else None, path.replace("{", "").replace("}", ""))[0]
            assert status not in (404, 405) and (status == 401) == (operation.get("security") == [{"admin": []}]), path

    record = gateway.record(gateway.request({"model": "m", "messages": user(CARD)})[1])
    for name, value in [("Record", record), ("Verdict", gateway.admin("admin/scan", {"text": OVERRIDE}))]:
        jsonschema.validate(value, {**document, "$ref": f"#/components/schemas/{name}"})
