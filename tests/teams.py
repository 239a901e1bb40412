"""A team's real server, and members with a home and a clone each."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from typing import NamedTuple

from support import MEMVET, WORTHY, command, relayed, repository

from memvet import Memory
from memvet.handles.team_server import TeamServer


class Answer(NamedTuple):
    status: int
    text: str
    headers: dict

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def code(self):
        return self.json["problems"][0]["code"]


class Replica:
    def __init__(self, database, folder, *options):
        self.log = folder / f"{os.urandom(4).hex()}.log"
        named = ["--database", database] if database else []
        environment = os.environ | {
            "HOME": str(folder),
            "MEMVET_HOME": str(folder / "home"),
            "MEMVET_LANG": "en",
        }
        with self.log.open("w") as log:
            arguments = [*MEMVET, "serve", *named, "--port", "0", *options]
            self.process = subprocess.Popen(
                arguments, stdout=subprocess.PIPE, stderr=log, text=True, cwd=folder, env=environment
            )
        self._url = None

    @property
    def url(self):
        """It is printed once the server listens."""
        self._url = self._url or self.process.stdout.readline().strip()
        assert self._url, self.log.read_text()
        return self._url

    def send(self, method, path, token=None, body=None, timeout=60, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        with closing(HTTPConnection(self.url.removeprefix("http://"), timeout=timeout)) as connection:
            connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
            response = connection.getresponse()
            return Answer(
                response.status, response.read().decode(), {k.lower(): v for k, v in response.getheaders()}
            )

    def call(self, token, project, operation, /, **fields):
        return self.send("POST", f"/v1/projects/{project}/{operation}", token, fields)

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=60)
        return self.process.returncode


class Team(Replica):
    """`project` is the one that the test works in, and `other` is somebody else's."""

    def __init__(self, database, folder, *options):
        super().__init__(str(database), folder, *options)
        self.database, self.folder, self._numbers = str(database), folder, count()
        self.server = TeamServer(self.database)
        self.begin()

    def __enter__(self):
        # Read here, since of several threads only one would get the line.
        assert self.url
        return self

    def __exit__(self, *exception):
        self.server.close()
        self.stop()

    def begin(self):
        number = next(self._numbers)
        self.project, self.other = f"atlas{number}", f"borealis{number}"
        self.admin = self.token("root", "admin", self.project, self.other)

    def token(self, member, access="agent", *projects):
        return self.server.create_token(member, access, list(projects or [self.project]))[1]

    def revoke(self, member):
        self.server.revoke_tokens(member)

    def do(self, operation, project=None, /, **fields):
        answer = self.call(self.admin, project or self.project, operation, **fields)
        assert answer.status == 200, answer.text
        return answer.json

    def card(self, text, project=None):
        return self.do("propose", project, text=text, source=relayed(text), **WORTHY)["proposal_id"]

    def stored(self):
        """Every row of every table, as text."""
        if self.database.startswith("postgresql"):
            listing = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        else:
            listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
        return "\n".join(str(self.sql(f"SELECT * FROM {table}")) for (table,) in self.sql(listing))

    def sql(self, statement):
        return sql(self.database, statement)


def sql(database, statement):
    import psycopg

    on_postgres = database.startswith("postgresql")
    with closing(
        psycopg.connect(database, autocommit=True)
        if on_postgres
        else sqlite3.connect(database, isolation_level=None)
    ) as db:
        cursor = db.execute(statement)
        return cursor.fetchall() if cursor.description else []


class Member:
    def __init__(self, name, folder, team, language="en"):
        self.name, self.team, self.home = name, team, folder / name / "home"
        self.clone = repository(folder / name / team.project)
        self.env = {"MEMVET_HOME": str(self.home), "MEMVET_LANG": language}
        self.memory = Memory(self.home, cwd=self.clone)

    def run(self, *arguments, env=None, **options):
        return command(*arguments, cwd=self.clone, env=os.environ | self.env | (env or {}), **options)

    def connect(self, access="agent", *options, url=None):
        self.token = self.team.token(self.name, access)
        done = self.run("connect", url or self.team.url, "--token", self.token, *options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def hook(self, event, **fields):
        payload = {"hook_event_name": event, "session_id": "chat", "cwd": str(self.clone), **fields}
        done = self.run("hook", "claude-code", input=json.dumps(payload))
        assert done.returncode == 0
        return json.dumps(json.loads(done.stdout or "{}"), ensure_ascii=False)
