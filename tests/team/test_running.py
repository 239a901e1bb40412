import json
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPException
from itertools import cycle, islice

import pytest
from databases import new_cluster
from support import WORTHY, command, command_json, relayed
from teams import Replica, Team, sql

from memvet.handles.team_server import TeamServer

CLIENTS, EACH = 32, 3


@pytest.mark.parametrize("postgresql", [False, True])
def test_a_server_starts_takes_tokens_and_stops_cleanly(request, tmp_path, home, postgresql):
    url = request.getfixturevalue("cluster").new_url() if postgresql else None
    named = ["--database", url] if url else []
    made = command_json(
        "token", "create", "ada", *named, "--access", "reviewer", "--project", "a", "--project", "图"
    )
    server = Replica(url, tmp_path, "--rate", "2")
    try:
        assert server.url.startswith("http://127.0.0.1:") and server.send("GET", "/healthz").status == 200
        assert server.send("GET", "/v1/me", made["token"]).json["projects"] == ["a", "图"]
        assert (
            server.call(made["token"], "%E5%9B%BE", "remember", text="报价有效期为 14 天").json["status"]
            == "saved"
        )
        assert 429 in [server.send("GET", "/v1/me", made["token"]).status for _ in range(100)]
        assert command_json("token", "revoke", made["id"], *named)["tokens"][0]["revoked_at"]
        assert server.send("GET", "/v1/me", made["token"]).status == 401
        assert made["token"] not in command("token", "list", *named).stdout
    finally:
        assert server.stop() == 0
    assert [path.name for path in home.rglob("*") if path.is_file()] == ([] if url else ["server.db"])


def test_a_request_under_way_is_finished_before_the_server_stops(tmp_path):
    with Team(tmp_path / "team.db", tmp_path) as team:
        body, (host, port) = b'{"text": "Refunds take ten days"}', team.url.removeprefix("http://").split(":")
        head = (
            f"POST /v1/projects/{team.project}/remember HTTP/1.1\r\nHost: {host}\r\nExpect: 100-continue\r\n"
            f"Authorization: Bearer {team.admin}\r\nContent-Length: {len(body)}\r\nConnection: close\r\n\r\n"
        )
        with socket.create_connection((host, port)) as connection:
            connection.sendall(head.encode())
            assert b"100 Continue" in connection.recv(100)
            team.process.terminate()
            connection.sendall(body)
            assert b'"status":"saved"' in connection.makefile("rb").read()


def test_what_cannot_be_served_is_refused_with_its_cause():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        closed = f"postgresql://ada:hunter22@127.0.0.1:{unused.getsockname()[1]}/memvet"
        for address, code in (
            (closed, "io_error"),
            ("mysql://db", "bad_database"),
            (f"{closed}?x", "bad_database"),
        ):
            failed = command_json("serve", "--database", address)
            assert failed["problems"][0]["code"] == code and "hunter22" not in json.dumps(failed)


def test_plain_http_to_another_machine_must_be_asked_for():
    refused = command_json("connect", "http://memory.example.invalid", "--token", "x", "--project", "a")
    assert "--insecure" in refused["problems"][0]["message"]


def test_a_database_that_is_not_utf8_is_refused_at_the_start(cluster):
    url = f"postgresql://memvet@127.0.0.1:{cluster.port}"
    sql(f"{url}/postgres", "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    (problem,) = command_json("serve", "--database", f"{url}/latin")["problems"]
    assert problem["code"] == "bad_database" and "LATIN1" in problem["message"]
    assert sql(f"{url}/latin", "SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


def test_workers_share_a_port_and_their_metrics_take_a_large_import_and_stop_together(tmp_path):
    with Team(tmp_path / "team.db", tmp_path, "--workers", "2") as team:
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda n: team.do("remember", text=f"Parcel {n:x}{n:x}z is insured"), range(40)))
        # A request is counted just after it is answered.
        counted = 'memvet_requests_total{route="remember",status="200"} 40'
        assert any(counted in team.send("GET", "/metrics").text for _ in range(200))
        large = [{"text": f"Shelf {n} is full", "body": "Of boxes. " * 3_000} for n in range(10)]
        assert len(team.do("import", records=large, accept=True)["entries"]) == 10
        wrong = {"records": [*large, {"text": 7}]}
        refused = team.send(
            "POST", f"/v1/projects/{team.project}/import", team.admin, wrong, Accept_Language="zh"
        )
        assert refused.status == 422 and "第 11 条记录" in refused.json["problems"][0]["message"]
        team.process.terminate()
        assert team.process.wait(60) == 0
        with pytest.raises(ConnectionRefusedError):
            team.send("GET", "/healthz")


def test_replicas_that_start_together_migrate_once_into_tables_that_can_be_partitioned(cluster):
    url = cluster.new_url()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: TeamServer(url).close(), range(6)))
    tables = "records sketches postings tallies tombstones proposals changes requests pauses events touches"
    for table in tables.split():
        sql(url, f"CREATE TABLE {table}_parts (LIKE {table} INCLUDING ALL) PARTITION BY HASH (scope)")
    sql(url, "INSERT INTO migrations VALUES ('9999_later')")
    assert command_json("token", "list", "--database", url)["problems"][0]["code"] == "newer_store"


@pytest.fixture
def replicas(tmp_path):
    with ExitStack() as stack:
        cluster = stack.enter_context(closing(new_cluster()))
        first = stack.enter_context(Team(cluster.new_url(), tmp_path, "--rate", "100000"))
        second = Replica(first.database, tmp_path, "--rate", "100000")
        stack.callback(second.stop)
        assert first.url != second.url
        yield cluster, first, second


def test_a_killed_replica_and_a_crashed_database_lose_and_repeat_nothing(replicas):
    cluster, team, doomed = replicas
    progress, back, failures = threading.Semaphore(0), threading.Event(), []
    refused = threading.Event()
    reviewers = {name: team.token(name, "reviewer") for name in ("ada", "kim")}

    def until_answered(first, token, operation, **fields):
        for replica in islice(cycle((team, doomed)), first % 2, 60):
            try:
                answer = replica.call(token, team.project, operation, **fields)
                if answer.status != 503:
                    return answer
                failures.append("database")
                refused.set()
                back.wait(60)
            except (OSError, HTTPException):
                failures.append("replica")
        raise AssertionError(f"{operation} was never answered")

    def work(client):
        token, done = team.token(f"member{client}"), []
        for number in range(EACH):
            text = f"Parcel {os.urandom(6).hex()} is insured"
            fields = {"text": text, "source": relayed(text), "request_id": str(number), **WORTHY}
            first, again = (until_answered(client + n, token, "propose", **fields).json for n in (0, 1))
            assert first["status"] == "pending" and first == again
            with ThreadPoolExecutor(2) as both:
                racing = {
                    name: both.submit(until_answered, at, each, "accept", ids=[first["proposal_id"]])
                    for at, (name, each) in enumerate(reviewers.items())
                }
            statuses = {name: answer.result().status for name, answer in racing.items()}
            assert set(statuses.values()) <= {200, 409}
            done.append((text, [name for name, status in statuses.items() if status == 200]))
            progress.release()
        return done

    def after(cards):
        assert all(progress.acquire(timeout=120) for _ in range(cards))

    with ThreadPoolExecutor(CLIENTS) as pool:
        working = pool.map(work, range(CLIENTS))
        after(CLIENTS // 2)
        doomed.process.kill()
        after(CLIENTS // 2)
        cluster.crash()
        assert team.send("GET", "/healthz").status == 503
        refused.wait(60)
        cluster.start()
        back.set()
        done = [each for client in working for each in client]
    records = team.do("export")["records"]
    assert set(failures) == {"replica", "database"} and team.do("inbox")["proposals"] == []
    assert sorted(each["text"] for each in records) == sorted(text for text, _ in done)
    accepted_by = {each["text"]: each["accepted_by"] for each in records}
    # A winner whose answer was lost in the crash hears, on retrying, that the card is decided.
    assert all(winners in ([], [accepted_by[text]]) for text, winners in done)
    assert (
        sum(event["action"] == "accept" for event in team.do("log", limit=1_000)["events"]) == CLIENTS * EACH
    )


def test_of_two_reviewers_on_two_replicas_exactly_one_wins(replicas):
    _, team, second = replicas
    for number in range(20):
        ids = [team.card(f"Warehouse {os.urandom(6).hex()} opens at {number}")]
        with ThreadPoolExecutor(2) as both:
            accepted = both.submit(team.call, team.admin, team.project, "accept", ids=ids)
            rejected = both.submit(second.call, team.admin, team.project, "reject", ids=ids)
        assert sorted((accepted.result().status, rejected.result().status)) == [200, 409]
        assert (team.do("explain", id=ids[0])["status"] == "active") == (accepted.result().status == 200)
