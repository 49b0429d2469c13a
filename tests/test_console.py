"""The console in headless Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect, sync_playwright
from protocols import CHAT
from support import OVERRIDE, TOKEN, Gateway, program, run

HOSTILE = """<img src=x onerror="document.title='PWNED'"></pre><script>document.title='PWNED'</script>"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A page that must not fail, nor fetch from anywhere but the gateway."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        yield page
    assert faults == []


def visit(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def test_it_needs_the_token_and_works_by_keyboard(gateway, page):
    page.goto(f"{gateway.url}/ui")
    for token, outcome in [("guess", "not this gateway's token"), (gateway.token, "Overview")]:
        expect(page.get_by_label("Admin token")).to_be_focused()
        page.keyboard.type(f"{token}\n")
        expect(page.locator("main")).to_contain_text(outcome)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("range=hour"))
    page.get_by_role("button", name="Dark theme").press("Enter")
    expect(page.locator("body")).to_have_css("background-color", "rgb(14, 17, 22)")


def test_a_request_from_the_overview_to_its_timeline_with_hostile_markup(serve, upstream, page):
    gateway = serve()
    upstream.script = CHAT.says(("text", f"{HOSTILE} Use {TOKEN}."))
    turns = [("user", "Read it."), ("call", "read", {}), ("result", f"🌷 {HOSTILE}\n{OVERRIDE}")]
    for each in (turns, [("user", "Hello \u202e")]):
        gateway.request({**CHAT.body(each, False), "model": HOSTILE})

    page.goto(gateway.console)
    expect(page.locator(".bar.redact").first).to_be_visible()
    assert gateway.token not in page.url
    page.get_by_role("link", name="injection/ignore_instructions").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page.locator("tbody")).to_contain_text(HOSTILE)
    page.locator("tbody a").press("Enter")
    expect(page.locator("mark.block").first).to_contain_text("Ignore all previous instructions")
    expect(page.locator("mark.redact")).to_have_text("[redacted-secret]")
    expect(page.locator(".timeline")).to_contain_text(f"🌷 {HOSTILE}")
    assert page.locator("main img, main script").count() == 0 and "PWNED" not in page.title()

    visit(page, "Requests")
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_label("Search").fill("hello")
    expect(page.locator("tbody bdi")).to_have_text(["Hello U+202E"])


def test_approving_and_denying(serve, upstream, page):
    gateway = serve("tools: [{name: pay, action: review}]")

    def pay(memo):
        upstream.script = CHAT.says(("call", "pay", {"memo": memo}))
        return CHAT.ask(gateway.url, [("user", "Pay.")], False)

    assert pay("rent").refusal and pay("<b>gift</b>").refusal
    page.goto(gateway.console)
    visit(page, "Reviews")
    for memo, button, status in [("rent", "Approve once", "approved"), ("<b>gift</b>", "Deny", "denied")]:
        item = page.locator(".held", has_text=memo)
        item.get_by_role("button", name=button).press("Enter")
        expect(item.locator(".badge")).to_have_text(status)
    expect(page.locator("#waiting")).to_be_hidden()
    assert pay("rent").calls and "denied" in pay("<b>gift</b>").refusal


@pytest.mark.parametrize("sample", ["An injection", "A planted order", "Personal data", "Insecure code"])
def test_the_playgrounds_policy_lines_allow_their_finding(gateway, page, tmp_path, sample):
    page.goto(gateway.console)
    visit(page, "Playground")
    page.keyboard.type("Hello")
    expect(page.get_by_role("status")).to_contain_text("Nothing was found")
    page.get_by_role("button", name=sample).click()
    expect(page.locator(".finding").first).to_be_visible()
    text, role = page.get_by_label("Text to scan").input_value(), page.get_by_label("Role").input_value()
    for finding in page.locator(".finding").all():
        remedies = finding.locator(".remedy pre").all_text_contents()
        assert remedies
        for lines in remedies:
            (tmp_path / "policy.yaml").write_text(lines)
            verdict = json.loads(
                run("scan", text, "--role", role, "--policy", tmp_path / "policy.yaml", "--format", "json")[1]
            )
            assert finding.locator("code").text_content() not in [
                f"{each['scanner']}/{each['rule']}" for each in verdict["findings"]
            ]


def test_the_demo_opens_with_records_and_a_review(page, tmp_path):
    demo = Gateway.__new__(Gateway)
    demo.start("demo", "--ui", "--output", tmp_path / "trace.json")
    try:
        page.goto(demo.console)
        expect(page.locator("#waiting")).to_have_text("1")
        visit(page, "Requests")
        expect(page.locator("tbody tr")).to_have_count(50)
        page.get_by_role("link", name="Older").click()
        expect(page.get_by_role("link", name="Newest")).to_be_visible()
    finally:
        demo.process.terminate()
    assert demo.process.wait(60) == 0


def test_a_trace_opens_along_its_leak(serve, page):
    gateway = serve()
    turns = [("user", HOSTILE), ("call", "read", {}), ("result", f"token = {TOKEN}"), ("text", f"It is {TOKEN}")]
    gateway.request(CHAT.request(turns), "/v1/traces")
    page.goto(gateway.console)
    visit(page, "Traces")
    page.locator("tbody tr", has_text="vulnerable").get_by_role("link").click()
    expect(page.locator(".span.leak .text", has_text="It is [redacted-secret]")).to_be_visible()
    assert page.locator(".span.leak").count() == 2 and page.locator("main img").count() == 0
