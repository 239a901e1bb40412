"""Parallel writers, killed writers, and disks that refuse."""

import json
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from support import MEMVET, command, command_json, texts

from memvet import Memory, MemvetError

pytestmark = pytest.mark.sqlite_alone

WRITER = """
import sys
from memvet import Memory
sys.stdin.readline()
with Memory(project="atlas") as memory:
    for number in range(int(sys.argv[2])):
        outcome = memory.remember(f"Writer {sys.argv[1]} made note {number}")
        print(outcome.record_id if outcome.status == "saved" else outcome, flush=True)
"""

# Dies just before its Nth step: a commit, or a file being opened, moved or removed.
DYING = """
import os, signal, sys
from memvet import Memory
from memvet.storage.ledger.sqlite import SQLite

def step():
    global left
    left -= 1
    if left == 0:
        os.kill(os.getpid(), signal.SIGKILL)

def rows(self, sql, *more, run=SQLite.rows):
    if sql == "COMMIT":
        step()
    return run(self, sql, *more)

def audit(event, arguments):
    if event in ("open", "os.rename", "os.remove") and str(arguments[0]).endswith((".partial", ".md")):
        step()

with Memory() as memory:
    (old,) = memory.records()
    left, SQLite.rows = int(sys.argv[1]), rows
    sys.addaudithook(audit)
    print(memory.remember(f"The limit is {sys.argv[2]}", replaces=old.id).record_id, flush=True)
"""


def test_eight_writers_on_a_new_store_lose_nothing_though_some_are_killed(memory):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    counts = [10_000] * 3 + [20] * 5
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, str(n), str(count)], **pipes)
        for n, count in enumerate(counts)
    ]
    acknowledged = []
    try:
        for writer in writers:
            writer.stdin.close()
        for number, writer in enumerate(writers[:3]):
            acknowledged += [writer.stdout.readline().strip() for _ in range(number + 1)]
            writer.kill()
        for writer in writers:
            acknowledged += writer.stdout.read().split()
        assert [writer.wait() for writer in writers] == [-signal.SIGKILL] * 3 + [0] * 5
    finally:
        for writer in writers:
            writer.kill()
            writer.stdout.close()
    assert len(acknowledged) >= 106
    assert set(acknowledged) <= {record.id for record in memory.records()}
    assert memory.check() == memory.inbox() == []


def test_a_writer_killed_at_any_step_loses_nothing_and_leaves_no_edit():
    with Memory() as memory:
        memory.init()
        memory.remember("The limit is 0", key="limit")
        step, kills = 0, 0
        for attempt in range(1, 10_000):
            step += 1
            writer = subprocess.run(
                [sys.executable, "-c", DYING, str(step), str(attempt)], capture_output=True, text=True
            )
            assert memory.inbox() == memory.check() == []
            (current,) = memory.records()
            if writer.returncode == 0:
                assert current.id == writer.stdout.strip()
                assert step > 8
                if kills >= int(os.environ.get("KILLS", 1)):
                    break
                step = 0
            else:
                assert writer.returncode == -signal.SIGKILL, writer.stderr
                kills += 1
        assert list(memory.home.rglob("*.partial")) == []


def test_threads_may_share_a_handle(memory):
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(lambda number: memory.remember(f"Note {number % 10}").status, range(20)))
    assert sorted(outcomes) == ["duplicate"] * 10 + ["saved"] * 10


@pytest.mark.parametrize(
    "newer", ["PRAGMA user_version = 99", "INSERT INTO migrations VALUES ('9999_later')"]
)
def test_a_store_from_a_newer_version_is_refused_untouched(memory, home, newer):
    memory.remember("A note")
    memory.close()
    with closing(sqlite3.connect(home / "ledger.db", isolation_level=None)) as db:
        db.execute(newer)
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    for call in (lambda: memory.remember("Another"), memory.rebuild):
        with pytest.raises(MemvetError) as refusal:
            call()
        assert refusal.value.code == "newer_store"
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


def test_a_disk_that_takes_no_more_gives_a_clear_error_and_reports_no_save(memory):
    memory.remember("The first note")
    memory.close()

    def no_more_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    done = command("remember", "The second note", "--project", "atlas", preexec_fn=no_more_room)
    assert (done.returncode, done.stdout) == (1, "")
    assert "full" in done.stderr
    assert "Traceback" not in done.stderr
    assert (texts(memory.records()), memory.check()) == (["The first note"], [])


ON_A_FULL_DISK = """
mount -t tmpfs -o size=3m none "$1" && export MEMVET_HOME="$1/home" && disk=$1 && shift || exit
"$@" remember "The first note" --json
cat /dev/zero >"$disk/filler" 2>/dev/null
"$@" remember "The second note" --json
"$@" recall note --json
rm "$disk/filler"
"$@" check --json
"""


def test_on_a_full_disk_writes_are_refused_and_reads_still_work(tmp_path):
    private_mounts = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private_mounts, "true"]).returncode:
        pytest.skip("filling a disk needs a mount namespace")
    (disk := tmp_path / "disk").mkdir()
    done = subprocess.run(
        [*private_mounts, "sh", "-c", ON_A_FULL_DISK, "sh", disk, *MEMVET], capture_output=True, text=True
    )
    saved, refused, recalled, checked = map(json.loads, done.stdout.splitlines())
    assert (saved["status"], refused["problems"][0]["code"], checked["findings"]) == (
        "saved",
        "disk_full",
        [],
    )
    assert [hit["text"] for hit in recalled["hits"]] == ["The first note"]


def without_privilege(*arguments):
    """Root ignores permissions unless it gives up that power."""
    drop = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    return subprocess.run([*drop, *MEMVET, *arguments, "--project", "atlas"], capture_output=True, text=True)


def test_a_read_only_home_can_be_read_and_refuses_writes_clearly(memory, home):
    memory.remember("The first note")
    memory.close()
    paths = [home, *home.rglob("*")]
    for path in paths:
        path.chmod(0o500 if path.is_dir() else 0o400)
    refused, read = without_privilege("remember", "The second note"), without_privilege("recall", "note")
    for path in paths:
        path.chmod(0o700)
    assert (refused.returncode, refused.stdout, read.returncode) == (1, "", 0)
    assert "read-only" in refused.stderr
    assert "Traceback" not in refused.stderr
    assert "The first note" in read.stdout


def test_files_that_cannot_be_written_are_named_and_follow_later(memory, home):
    memory.remember("The first note")
    (blocked := home / "memory" / "records").write_text("a file where the folder belongs")
    receipt = memory.remember("A global note", scope="global").receipt
    assert ([warning.code for warning in receipt.warnings], receipt.files) == (["folder_behind"], [])
    blocked.unlink()
    assert memory.sync().changes == []
    assert len(list(Path(blocked).iterdir())) == 1


def test_a_broken_setting_is_named(home, memory):
    memory.remember("A note")
    (home / "config.toml").write_text('writeback = "always"\n')
    (problem,) = command_json("recall", "note")["problems"]
    assert problem["code"] == "bad_config"
    assert "confirm, auto, scored" in problem["message"]
