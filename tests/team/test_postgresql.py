"""Projects side by side in one PostgreSQL database, directly and behind a pooler."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from databases import pgbouncer
from support import command_json, holds_all_of
from teams import Team, sql

pytestmark = pytest.mark.parametrize("running", ["postgresql"], indirect=True)

RULE = "Standard quotes are valid for 14 days"


@contextmanager
def stalled(team, pool, project, records):
    """An import that stands still with its records written and its project's lock held, until the block ends."""
    team.do("remember", project, text="The launch is in May")
    with psycopg.connect(team.database) as obstacle:
        obstacle.execute("SELECT 1 FROM tallies WHERE scope = %s FOR UPDATE", [f"project:{project}"])
        importing = pool.submit(team.do, "import", project, records=records, accept=True)
        until_waiting(team, 1, importing)
        yield importing


def until_waiting(team, statements, request):
    while len(team.sql("SELECT 1 FROM pg_locks WHERE NOT granted")) < statements:
        assert not request.done(), request.result()


def test_an_import_and_the_writes_behind_it_hold_up_no_other_project(team):
    with ThreadPoolExecutor(30) as pool:
        with stalled(team, pool, team.other, [{"text": RULE}]) as importing:
            behind = [
                pool.submit(team.card, f"Parcel {os.urandom(6).hex()} is lost", team.other) for _ in range(25)
            ]
            team.do("accept", ids=[team.card(RULE)])
            made = command_json("token", "create", "kim", "--access", "admin", "--database", team.database)
            assert team.send("POST", "/sign-in", body=f"token={made['token']}").status == 303
            assert len(team.do("list", team.other)["records"]) == 1
            assert not any(each.done() for each in (importing, *behind))
        assert importing.result()["receipt"] and all(each.result() for each in behind)
    for table in ("records", "events"):
        assert team.sql(f"SELECT seq FROM {table} GROUP BY seq HAVING count(*) > 1") == []


def test_two_projects_that_import_one_id_at_once_do_not_both_get_it(team):
    records = [{"id": os.urandom(6).hex(), "text": RULE}]
    with ThreadPoolExecutor(2) as pool:
        with stalled(team, pool, team.other, records) as first:
            second = pool.submit(team.call, team.admin, team.project, "import", records=records, accept=True)
            until_waiting(team, 2, second)
        assert first.result()["entries"][0]["id"] == records[0]["id"]
        assert (second.result().status, second.result().code) == (503, "busy")
    assert team.do("import", records=records, accept=True)["entries"][0]["id"] != records[0]["id"]


def test_any_words_may_be_sought(team):
    team.do("remember", text='The 猫 folder is C:\\pets, or "{NULL}"')
    for query in ("猫", "C:\\pets", '"{NULL}", pets'):
        assert team.do("recall", query=query)["hits"]


def test_it_works_behind_pgbouncer_in_transaction_mode_and_leaves_its_sessions_as_they_were(
    running, cluster, tmp_path
):
    with pgbouncer(cluster) as url, Team(url, tmp_path, "--rate", "10000") as team:

        def work(project):
            word = os.urandom(6).hex()
            team.do("accept", project, ids=[team.card(f"Parcel {word} is insured", project)])
            return word in team.do("recall", project, query=word)["hits"][0]["text"]

        with ThreadPoolExecutor(6) as pool:
            assert all(pool.map(work, [team.project, team.other] * 9))
        assert team.do("import", records=[{"text": f"Shelf {n} is full"} for n in range(300)], accept=True)[
            "receipt"
        ]
        left = "SELECT current_setting('enable_seqscan'), (SELECT count(*) FROM pg_prepared_statements)"
        assert [sql(url, left) for _ in range(2)] == [[("on", 0)]] * 2


def test_a_database_of_the_first_release_opens_whole_and_takes_new_writes(running, cluster, tmp_path):
    url, sample = cluster.new_url(), Path(__file__).parents[1] / "compatibility/format-1"
    contents = json.loads((sample / "team.json").read_text(encoding="utf-8"))
    with psycopg.connect(url) as new:
        new.execute((sample / "team.sql").read_text(encoding="utf-8"))
    with Team(url, tmp_path) as team:
        assert team.project == contents["project"]
        assert holds_all_of(team.do("export")["records"], contents["records"])
        assert holds_all_of(team.do("log")["events"][-len(contents["log"]) :], contents["log"])
        found = [
            [hit["text"] for hit in team.do("recall", query=each)["hits"]] for each in ("quotes", "备份")
        ]
        assert found == [["Standard quotes are valid for 7 days"], ["專案檔案每週備份"]]
        (card,) = team.do("inbox")["proposals"]
        assert [each["text"] for each in card["changes"]] == contents["waiting"]
        assert team.do("accept", ids=[card["id"]])["records"]
        assert team.do("undo", receipt=contents["log"][0]["receipt"])["records"]
        assert team.sql("SELECT id FROM record_ids ORDER BY id") == team.sql(
            "SELECT id FROM records ORDER BY id"
        )
