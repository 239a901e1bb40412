"""A real PostgreSQL, and the fixture that repeats the core's tests on it."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from memvet.storage import home

# What a team's server does too runs on both databases, unless it is marked `sqlite_alone`. It has no folder.
_OF_THE_CORE = ("admission", "dependents", "field_reports", "gates", "lifecycle", "replacements", "review")
BOTH = (*(f"core/test_{name}" for name in _OF_THE_CORE), "test_search", "test_related", "people/test_forget")


def programs():
    """Where PostgreSQL's own programs are, if it is installed."""
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
    return Path(found[0]).parent if found else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    """In a temporary folder, on loopback. Its locale sorts unlike SQLite, as most do."""

    def __init__(self, *settings):
        self.folder, self.port, self._names = (
            Path(tempfile.mkdtemp(prefix="memvet-pg-")),
            free_port(),
            count(),
        )
        self.emptied = []
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        locale = ("--locale=C", "--locale-provider=icu", "--icu-locale=en-US")
        self.run("initdb", "-D", "data", "-U", "memvet", "-A", "trust", "-E", "UTF8", "--no-sync", *locale)
        own = ("listen_addresses = '127.0.0.1'", f"port = {self.port}", "unix_socket_directories = ''")
        with (self.folder / "data/postgresql.conf").open("a") as file:
            file.writelines(f"{line}\n" for line in (*own, *settings))
        self.start()

    def run(self, program, *arguments):
        command = [programs() / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self.run("pg_ctl", "-D", "data", "-l", "log", "-w", "start")

    def crash(self):
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def close(self):
        self.crash()
        shutil.rmtree(self.folder)

    def empty(self, url):
        """For the next test, since making and removing each schema's files would take longer than the tests."""
        import psycopg

        with psycopg.connect(url) as connection:
            listing = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
            tables = {name for (name,) in connection.execute(listing)} - {"migrations"}
            connection.execute("; ".join(f"DELETE FROM {table}" for table in tables))
        self.emptied.append(url)

    def new_url(self):
        """Of an empty schema."""
        import psycopg

        url, schema = f"postgresql://memvet@127.0.0.1:{self.port}/postgres", f"ledger{next(self._names)}"
        with psycopg.connect(url) as connection:
            connection.execute(f"CREATE SCHEMA {schema}")
        return f"{url}?options=-csearch_path%3D{schema}"


@contextmanager
def pgbouncer(cluster):
    """The address of a new database behind PgBouncer, whose clients take turns on two sessions."""
    import psycopg

    program, port = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin"), free_port()
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "PgBouncer is not installed: apt install pgbouncer"
        )
    with psycopg.connect(
        f"postgresql://memvet@127.0.0.1:{cluster.port}/postgres", autocommit=True
    ) as connection:
        connection.execute(f"CREATE DATABASE pooled{port}")
    settings = cluster.folder / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\npooled = host=127.0.0.1 port={cluster.port} dbname=pooled{port} user=memvet\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        "log_connections = 0\nlog_disconnections = 0\n"
    )
    with subprocess.Popen(
        [program, settings], user=cluster.user, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            assert any("process up" in line for line in process.stderr)
            yield f"postgresql://memvet@127.0.0.1:{port}/pooled"
        finally:
            process.kill()


def new_cluster(*settings):
    if not programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "PostgreSQL is not installed: apt install postgresql"
        )
    return Cluster(*settings)


@pytest.fixture(scope="session")
def cluster():
    running = new_cluster("fsync = off")
    yield running
    running.close()


@pytest.fixture(autouse=True)
def database(request, monkeypatch):
    """On PostgreSQL, a home's ledger.db only names its schema, so deleting the file still loses the ledger."""
    dialect, opened, used = getattr(request, "param", "sqlite"), [], []
    if dialect == "postgresql":
        from memvet.storage.ledger.postgres import Postgres

        running = request.getfixturevalue("cluster")

        def open_database(path, patience=None):
            if not path.exists():
                path.touch(0o600)
                used.append(running.emptied.pop() if running.emptied else running.new_url())
                path.write_text(used[-1])
            opened.append(Postgres(path.read_text()))
            return opened[-1]

        monkeypatch.setattr(home, "SQLite", open_database)
    yield dialect
    for each in opened:
        each.close()
    for url in used:
        running.empty(url)


def pytest_generate_tests(metafunc):
    name = metafunc.definition.nodeid.removeprefix("tests/")
    if name.startswith(BOTH) and not metafunc.definition.get_closest_marker("sqlite_alone"):
        metafunc.parametrize("database", ["sqlite", "postgresql"], indirect=True)
