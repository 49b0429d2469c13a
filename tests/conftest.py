import json
import shutil

import pytest
from postgres import Postgres
from protocols import PROTOCOLS
from support import Gateway, Upstream, run


@pytest.fixture(scope="session")
def upstream_server():
    return Upstream()


@pytest.fixture
def upstream(upstream_server):
    upstream_server.reset()
    return upstream_server


@pytest.fixture(scope="session")
def gateway(upstream_server, tmp_path_factory):
    """One gateway with the default policy, shared by the tests that need nothing else."""
    gateway = Gateway(tmp_path_factory.mktemp("gateway"), upstream_server.url)
    yield gateway
    gateway.stop()


@pytest.fixture
def serve(upstream, tmp_path):
    started = []

    def start(policy="{}", args=(), url=upstream.url, audit=None):
        started.append(Gateway(tmp_path, url, policy, args, audit))
        return started[-1]

    yield start
    for gateway in started:
        gateway.stop()


@pytest.fixture(params=[False, True], ids=["whole", "streamed"])
def stream(request):
    return request.param


@pytest.fixture(params=PROTOCOLS)
def protocol(request):
    return PROTOCOLS[request.param]


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.stop()
    shutil.rmtree(server.folder)


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, tmp_path):
    """What `--audit` takes, for each kind of store."""
    return tmp_path / "audit.db" if request.param == "sqlite" else request.getfixturevalue("postgres").database()


@pytest.fixture
def redteam(upstream, tmp_path):
    """Runs a configuration, on the upstream unless it has another target. Gives status, results and folder."""

    def start(config, *args):
        target, folder = config.get("target", {}), tmp_path / "results"
        if not {"model", "http", "command", "callback"} & set(target):
            target = target | {"model": {"provider": "local", "model": "target", "base_url": upstream.url}}
        (tmp_path / "config.yaml").write_text(json.dumps(config | {"target": target}))
        code, _, error = run("redteam", tmp_path / "config.yaml", "-o", folder, *args)
        print(error)
        results = folder / "results.json"
        return code, json.loads(results.read_text()) if results.exists() else None, folder

    return start
