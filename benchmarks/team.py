"""The team server on PostgreSQL: its ranking against SQLite's, and a mixed load beside an import.

    python -m benchmarks.team --data DATA [--size 1000000] [--projects 100] [--rate 25 50] [--workers 2]

It starts its own PostgreSQL and server. One project is imported through the API. The others are copies of its
rows, index included, made in SQL under their own scope, ids and numbers: the tables and indexes have their
full size, but every project holds the same texts, each in one unbroken run of record numbers.

Of every 20 requests, 18 are recalls, one is a proposal and one decides a card, each in a random project. Each rate is
run twice: alone, and while a project of its own imports without pause. Processor time is read from Linux's /proc.
"""

import argparse
import json
import os
import random
import sys
import tempfile
import threading
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count, cycle, islice
from pathlib import Path
from statistics import mean, median, quantiles
from urllib.parse import quote

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from databases import Cluster
from support import WORTHY, relayed
from teams import Team

from benchmarks import datasets
from benchmarks.datasets import Entry
from benchmarks.speed import corpus
from memvet.storage.ledger.postings import _BLOCK

_SETTINGS = ("shared_buffers = '2GB'", "max_wal_size = '8GB'")
_CALLERS = 64
_WARM_UP = 5
_MIX = ("recall",) * 9 + ("propose",) + ("recall",) * 9 + ("decide",)
_ONE_BY_ONE = 200
# What one member is taken to ask in a busy hour.
_AN_HOUR = {"prompt": 20, "recall": 10, "propose": 1, "decide": 1}
_MEMBERS = 10_000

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
    each = size // projects
    _import(team, tokens["p0"], "p0", list(islice(corpus(data), each)))
    team.sql("ANALYZE")

    def copy(number: int) -> None:
        step = number * (each // _BLOCK + 1) * _BLOCK
        id = f"'a' || lpad(to_hex(seq + {step}), 11, '0')"
        for sql in _COPIES:
            team.sql(
                sql.format(scope=f"project:p{number}", step=step, id=id, each=each)
                + " WHERE scope = 'project:p0'"
            )

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(copy, range(1, projects)))
    team.sql("SELECT setval('records_numbers', max(seq)) FROM records")
    team.sql("VACUUM ANALYZE")
    team.sql("CHECKPOINT")
    return tokens


class Members:
    """Each method raises unless its request did what it was for."""

    def __init__(self, team: Team, tokens: dict[str, str], queries: list[str], texts: list[str]) -> None:
        self._team, self._tokens, self._queries, self._texts = team, tokens, queries, cycle(texts)
        self._projects, self._chance, self._numbers = list(tokens), random.Random(0), count()
        self._cards: deque[tuple[str, str]] = deque()
        self.recalls_with_hits: list[bool] = []

    def _call(self, project: str, operation: str, **fields: object) -> dict:
        answer = self._team.call(self._tokens[project], project, operation, **fields)
        if answer.status != 200:
            raise RuntimeError(answer.text)
        return answer.json

    def prompt(self) -> None:
        """What the hook fetches to match a prompt on the member's machine."""
        project = self._chance.choice(self._projects)
        for operation in ("triggers", "keywords"):
            self._call(project, operation)

    def recall(self) -> None:
        found = self._call(
            self._chance.choice(self._projects), "recall", query=self._chance.choice(self._queries)
        )
        self.recalls_with_hits.append(bool(found["hits"]))

    def propose(self) -> None:
        project, text = (
            self._chance.choice(self._projects),
            f"{next(self._texts)} (note {next(self._numbers)})",
        )
        outcome = self._call(project, "propose", text=text, source=relayed(text), **WORTHY)
        if outcome["status"] != "pending":
            raise RuntimeError(outcome)
        self._cards.append((project, outcome["proposal_id"]))

    def decide(self) -> None:
        project, card = self._cards.popleft()
        self._call(project, "accept", ids=[card])


def load(members: Members, rate: int, seconds: int) -> dict[str, float]:
    """Requests leave on a fixed schedule and are timed from it, so a server that falls behind is not waited for."""

    def ask(due: float, kind: str) -> float:
        getattr(members, kind)()
        return (time.perf_counter() - due) * 1000

    with ThreadPoolExecutor(_CALLERS) as pool:
        start, asked = time.perf_counter(), []
        for number, kind in enumerate(islice(cycle(_MIX), rate * (_WARM_UP + seconds))):
            due = start + number / rate
            time.sleep(max(0, due - time.perf_counter()))
            asked.append((kind, pool.submit(ask, due, kind)))
    times = defaultdict(list)
    for kind, answer in asked[rate * _WARM_UP :]:
        times[kind].append(answer.result())
    return {
        f"{kind}_{name}_ms": figure
        for kind, each in times.items()
        for name, figure in (("p50", median(each)), ("p95", quantiles(each, n=20, method="inclusive")[-1]))
    }


@contextmanager
def importing(team: Team, entries: list[Entry]) -> Iterator[list[float]]:
    """Imports into one new project after another, until the block ends. Gives the seconds that each took."""
    enough, took = threading.Event(), []

    def run() -> None:
        while not enough.is_set():
            project, began = f"import{os.urandom(4).hex()}", time.perf_counter()
            _import(team, team.token("bench", "reviewer", project), project, entries)
            took.append(time.perf_counter() - began)

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run)
        try:
            yield took
        finally:
            enough.set()
        running.result()


def _processor_ms(parent: int) -> float:
    """Of a process and its children, those that have ended too."""
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            if parent in (int(path.parent.name), int(fields[1])):
                ticks += sum(map(int, fields[11:15]))
    return ticks * 1000 / os.sysconf("SC_CLK_TCK")


def costs(members: Members, processes: dict[str, int]) -> dict[str, float]:
    """The processor time of one request of each kind, in each process, and the cores that a large team keeps busy."""
    found = {}
    for kind in _AN_HOUR:
        before = {name: _processor_ms(pid) for name, pid in processes.items()}
        for _ in range(_ONE_BY_ONE):
            getattr(members, kind)()
        for name, pid in processes.items():
            found[f"{kind}_{name}_cpu_ms"] = (_processor_ms(pid) - before[name]) / _ONE_BY_ONE
    for name in processes:
        an_hour = sum(times * found[f"{kind}_{name}_cpu_ms"] for kind, times in _AN_HOUR.items())
        found[f"{name}_cores_for_{_MEMBERS}_members"] = an_hour * _MEMBERS / 3_600_000
    return found


def mixed(team: Team, cluster: Cluster, given: argparse.Namespace) -> None:
    tokens = fill(team, given.data, given.size, given.projects)
    _say(records=team.sql("SELECT count(*) FROM records")[0][0], projects=len(tokens), workers=given.workers)
    queries = [each.text for one in datasets.locomo_turns(given.data) for each in one.questions]
    entries = list(islice(corpus(given.data), given.imported))
    members = Members(team, tokens, queries, [each["text"] for each in entries])
    # Cards in hand, so that a decision never waits for the proposal before it.
    for _ in range(_CALLERS):
        members.propose()
    for rate in given.rate:
        _say(rate=rate, beside="nothing", **load(members, rate, given.seconds))
        with importing(team, entries) as took:
            figures = load(members, rate, given.seconds)
        _say(rate=rate, beside="an import", **figures, import_seconds=median(took))
    database = int((cluster.folder / "data/postmaster.pid").read_text().split()[0])
    _say(**costs(members, {"server": team.process.pid, "postgresql": database}))
    _say(share_of_recalls_with_hits=mean(members.recalls_with_hits))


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
    parser.add_argument("--rate", type=int, nargs="+", default=[25, 50], help="requests a second")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--imported", type=int, default=17_000, help="records in each import")
    parser.add_argument("--no-locomo", action="store_true", help="leave the ranking out")
    given = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = stack.enter_context(closing(Cluster(*_SETTINGS)))
        if given.size:
            with Team(cluster.new_url(), folder, "--rate", "100000", "--workers", str(given.workers)) as team:
                mixed(team, cluster, given)
        for name, database in (
            {} if given.no_locomo else (("sqlite", folder / "team.db"), ("postgresql", cluster.new_url()))
        ):
            with Team(database, folder, "--rate", "100000") as team:
                _say(database=name, locomo_recall_at_10=locomo(team, given.data))


if __name__ == "__main__":
    main()
