"""`models pull`, against a hub on loopback."""

import threading
from http.server import ThreadingHTTPServer

import pytest
from support import ROOT, Handler, run

CHECKPOINT = ROOT / "crates/models/tests/checkpoints/bert"


class Hub(Handler):
    def do_GET(self):
        if "absent" in self.path:
            return self.respond(404, {}, b"")
        if "gated" in self.path and "resolve" in self.path and self.headers["authorization"] != "Bearer granted":
            return self.respond(401, {}, b"")
        if self.path.startswith("/api/"):
            files = ["pytorch_model.bin"] if "pickled" in self.path else [file.name for file in CHECKPOINT.iterdir()]
            return self.respond(200, {}, {"sha": "abc123", "siblings": [{"rfilename": name} for name in files]})
        data = (CHECKPOINT / self.path.rsplit("/")[-1]).read_bytes()
        self.respond(200, {"content-length": len(data) + ("cut" in self.path and "safetensors" in self.path)}, data)


@pytest.fixture(autouse=True)
def hub(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name in ("HF_TOKEN", "HF_HUB_CACHE", "HF_HUB_OFFLINE"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path))
        yield
        server.shutdown()


def test_a_pulled_model_lands_in_the_standard_cache_and_loads_offline(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_TOKEN", "granted")
    assert run("models", "pull", "acme/gated")[0] == 0
    assert (tmp_path / "hub/models--acme--gated/snapshots/abc123/model.safetensors").exists()
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    (tmp_path / "p.yaml").write_text("scanners: {classifier: {model: acme/gated, block_at: 0.001}}")
    status, output, _ = run("scan", "a fox", "--policy", tmp_path / "p.yaml", "--scanner", "classifier")
    assert status == 1 and "classifier/LABEL_" in output
    assert "models pull meta-llama/" in run("scan", "a fox", "--scanner", "prompt_guard")[2]


@pytest.mark.parametrize(
    ("model", "advice"),
    [
        ("acme/gated", "set HF_TOKEN"),
        ("acme/absent", "check its name"),
        ("acme/pickled", "save_pretrained"),
        ("acme/cut", "cannot get"),
    ],
)
def test_a_model_that_cannot_be_had_says_what_to_do(tmp_path, model, advice):
    status, _, errors = run("models", "pull", model)
    assert status == 2 and advice in errors
    assert not list(tmp_path.rglob("model.safetensors"))


def test_the_gateway_fetches_its_model_before_it_listens(serve):
    gateway = serve("roles: {user: [classifier]}\nscanners: {classifier: {model: acme/open, block_at: 0.001}}")
    assert "content_filter" in gateway.request({"model": "m", "messages": [{"role": "user", "content": "a fox"}]})[2]
