"""The team server on PostgreSQL: its ranking against SQLite's, and recall under load.

    python -m benchmarks.team --data DATA [--size 1000000] [--projects 100] [--rate 50 75 100] [--seconds 30]

It starts its own PostgreSQL and server. One project is imported through the API. The others are copies of its
rows, index included, made in SQL under their own scope, ids and numbers: the tables and indexes have their
full size, but every project holds the same texts, each in one unbroken run of record numbers.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from statistics import mean, quantiles
from urllib.parse import quote

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from databases import Cluster
from teams import Team

from benchmarks import datasets
from benchmarks.datasets import Entry
from benchmarks.speed import corpus
from memvet.storage.ledger.postings import _BLOCK

_SETTINGS = ("shared_buffers = '2GB'", "max_wal_size = '8GB'")
_CALLERS = 64
_WARM_UP = 5

# Each takes the new scope, and the step from the first project's record numbers to its own.
_COPIES = (
    "INSERT INTO records SELECT seq + {step}, {id}, '{scope}', kind, status, starts, valid_until, ended_at, "
    "md5(digest || '{scope}'), slot, supersedes, tags, replace(replace(doc, id, {id}), scope, '{scope}') FROM records",
    "INSERT INTO sketches SELECT seq + {step}, thread, subject, asks, dated, words, others, '{scope}' "
    "FROM (SELECT * FROM sketches WHERE seq <= {each}) first",
    f"INSERT INTO postings SELECT '{{scope}}', token, block + {{step}} / {_BLOCK}, places, weights FROM postings",
    "INSERT INTO tallies SELECT '{scope}', kind, status, total FROM tallies",
)


def _import(team: Team, token: str, project: str, entries: list[Entry]) -> None:
    body = json.dumps({"records": entries, "accept": True})
    answer = team.send("POST", f"/v1/projects/{quote(project)}/import", token, body, timeout=3_600)
    if answer.status != 200:
        raise RuntimeError(answer.text)


def locomo(team: Team, data: Path) -> float:
    """Recall@10 over the turns, each conversation a project of one server."""
    shares = []
    for number, collection in enumerate(datasets.locomo_turns(data)):
        project = f"locomo{number}"
        token = team.token("bench", "reviewer", project)
        _import(team, token, project, collection.entries)
        for question in collection.questions:
            hits = team.call(token, project, "recall", query=question.text).json["hits"]
            found = set().union(*(collection.evidence[hit["text"]] for hit in hits))
            shares.append(len(found & question.evidence) / len(question.evidence))
    return mean(shares)


def fill(team: Team, data: Path, size: int, projects: int) -> dict[str, str]:
    """Each project's token."""
    tokens = {f"p{number}": team.token("bench", "reviewer", f"p{number}") for number in range(projects)}
    each, db = size // projects, team.ledger.db
    _import(team, tokens["p0"], "p0", list(islice(corpus(data), each)))
    db.rows("ANALYZE")

    def copy(number: int) -> None:
        step = number * (each // _BLOCK + 1) * _BLOCK
        id = f"'a' || lpad(to_hex(seq + {step}), 11, '0')"
        for sql in _COPIES:
            db.rows(
                sql.format(scope=f"project:p{number}", step=step, id=id, each=each)
                + " WHERE scope = 'project:p0'"
            )

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(copy, range(1, projects)))
    db.rows("VACUUM ANALYZE")
    db.rows("CHECKPOINT")
    return tokens


def load(team: Team, tokens: dict[str, str], queries: list[str], rate: int, seconds: int) -> dict[str, float]:
    """Requests leave on a fixed schedule and are timed from it, so a server that falls behind is not waited for."""
    chance, projects = random.Random(0), list(tokens)

    def ask(due: float, project: str, query: str) -> tuple[float, bool]:
        answer = team.call(tokens[project], project, "recall", query=query)
        took = time.perf_counter() - due
        return took * 1000, answer.status == 200 and f'"scope":"project:{project}"' in answer.text

    with ThreadPoolExecutor(_CALLERS) as pool:
        start, asked = time.perf_counter(), []
        for number in range(rate * (_WARM_UP + seconds)):
            due = start + number / rate
            time.sleep(max(0, due - time.perf_counter()))
            asked.append(pool.submit(ask, due, chance.choice(projects), chance.choice(queries)))
    times, found = zip(*(each.result() for each in asked[rate * _WARM_UP :]), strict=True)
    cuts = quantiles(times, n=100)
    return {"p50_ms": cuts[49], "p95_ms": cuts[94], "p99_ms": cuts[98], "share_with_hits": mean(found)}


def _say(**figures: object) -> None:
    print(
        json.dumps({name: round(n, 4) if isinstance(n, float) else n for name, n in figures.items()}),
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument(
        "--size", type=int, default=1_000_000, help="records in all; 0 leaves the load test out"
    )
    parser.add_argument("--projects", type=int, default=100)
    parser.add_argument("--rate", type=int, nargs="+", default=[50, 75, 100], help="requests a second")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--no-locomo", action="store_true", help="leave the ranking out")
    given = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = stack.enter_context(closing(Cluster(*_SETTINGS)))
        if given.size:
            with Team(cluster.new_url(), folder) as team:
                began = time.perf_counter()
                tokens = fill(team, given.data, given.size, given.projects)
                stored = team.ledger.db.rows("SELECT count(*) FROM records")[0][0]
                _say(records=stored, projects=len(tokens), load_seconds=time.perf_counter() - began)
                queries = [each.text for one in datasets.locomo_turns(given.data) for each in one.questions]
                for rate in given.rate:
                    _say(rate=rate, **load(team, tokens, queries, rate, given.seconds))
        for name, database in (
            {} if given.no_locomo else (("sqlite", folder / "team.db"), ("postgresql", cluster.new_url()))
        ):
            with Team(database, folder, "--rate", "100000") as team:
                _say(database=name, locomo_recall_at_10=locomo(team, given.data))


if __name__ == "__main__":
    main()
