"""A Postgres server of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import trustme
from support import program

PASSWORD = "pass-word-of-the-tests"


class Postgres:
    def __init__(self):
        self.programs = Path(program("initdb", *Path("/usr/lib/postgresql").glob("*/bin"))).resolve().parent
        self.folder, self.databases = Path(tempfile.mkdtemp()), 0
        # The server refuses to run as root.
        self.owner = "postgres" if os.geteuid() == 0 else None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.folder / "authority.pem")
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self.folder / "server.pem")
        (self.folder / "server.pem").chmod(0o600)
        (self.folder / "password").write_text(PASSWORD)
        for path in [self.folder, *self.folder.iterdir()] if self.owner else []:
            shutil.chown(path, self.owner)
        self.run("initdb", "data", "--no-sync", "-E", "UTF8", "-U", "admin", "-A", "scram-sha-256", "--pwfile=password")
        self.start()

    def run(self, name, *args):
        subprocess.run(
            [self.programs / name, *args],
            cwd=self.folder,
            user=self.owner,
            check=True,
            stdout=subprocess.DEVNULL,
            env={**os.environ, "PGPASSWORD": PASSWORD},
        )

    def start(self):
        tls = "-c ssl=on -c ssl_cert_file=../server.pem -c ssl_key_file=../server.pem"
        self.run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", f"-p {self.port} -h 127.0.0.1 -k '' {tls}")

    def stop(self):
        self.run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def database(self):
        """The URL of a new, empty one."""
        self.databases += 1
        self.run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "admin", f"log{self.databases}")
        return f"postgres://admin:{PASSWORD}@127.0.0.1:{self.port}/log{self.databases}"
