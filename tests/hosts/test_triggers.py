import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date, timedelta

import pytest
from click.testing import CliRunner

from memvet import Memory
from memvet.cli.app import app

PNPM = "We use pnpm, never npm"
FORCE = "Never force-push"
GRAPH = "Graph code is generated from the schema"


def memvet(*arguments, status=0):
    done = CliRunner().invoke(app, arguments)
    assert done.exit_code == status, done.output
    return json.loads(done.stdout) if "--json" in arguments else " ".join(done.output.split())


def told(chat):
    return json.dumps(chat.output, ensure_ascii=False)


MATCHING = {
    "git push --force": [
        "git -C api push origin main --force",
        "make && (cd api; git push --force) | tee log",
        "sudo -n -u deploy env A=1 timeout -s KILL 5m /usr/bin/git push --force",
        "bash -lc 'git fetch && git push --force'",
        'HOW=--force; PUSH="git push"; $PUSH $HOW',
        'git "push" "--force"',
        'echo "$(git push --force)"',
        "if true; then git push \\\n  --force; fi",
        "bash <<END\ngit push --force\nEND",
        "ls | xargs -n 1 -I {} git -C {} push --force",
        "find . -exec sh -c 'git push --force' \\;",
    ],
    "npm install": [
        "timeout $LIMIT npm install",
        "mise exec node@22 -- npm install",
        "aws-vault exec prod -- op run --env-file=.env -- sudo npm install",
        "sudo su - deploy -c 'cd web && npm install'",
        "flock /tmp/lock --command='npm install'",
        "npx cross-env CI=1 npm install",
        "bash -euo pipefail -c -- $'npm install'",
        "function set_up { PATH+=:bin npm install; }; set_up",
        "declare -r TOOL=npm; $TOOL install",
        "(( flags << 2 ))\nnpm install",
        'echo "$(echo "it\'s")"; npm install',
        "(case $1 in web|app) npm install;; esac)",
        "log=$(bash <<END\nnpm install\nEND\n)",
    ],
    "alembic downgrade": ["uv run alembic downgrade -1", "poetry run python -u -m alembic downgrade base"],
    "manage.py flush": ["python3 api/manage.py flush", "uv run python manage.py flush"],
    "python manage.py flush": ["uv run python manage.py flush"],
    "helm --kube-context prod": ["helm --kube-context=prod list"],
    "git add .": ["git add ./"],
    "rm -rf": ["rm -fr build", "rm -r -f build"],
    "sudo": ["sudo ls"],
    "HUSKY=0 git commit": ["HUSKY=0 git commit -m x"],
    "kubectl --context=prod*": ["kubectl delete pod a --context=prod-eu", "kubectl --context prod get pods"],
    "prisma migrate reset": [
        "npx -y prisma@5 migrate reset",
        "pnpm exec prisma migrate reset",
        "pnpm --filter api prisma migrate reset",
    ],
    "pip install": ["python3 -m pip install x"],
    "scripts/deploy.sh": ["cd scripts && ./deploy.sh", "bash scripts/deploy.sh"],
}
PASSING = {
    "git push --force": [
        "git push --force-with-lease",
        "git --force push",
        "git push && make --force",
        "echo git push --force; echo 'git push --force'",
        'git commit -m "git push --force" && git commit -m push --force',
        "git commit -F - <<END\ngit push --force\nEND",
        "git commit -m \"$(cat <<'END'\nDon't\ngit push --force\nEND\n)\"",
        "bash notes.sh <<END\ngit push --force\nEND",
        "git push # --force",
        "git stash push --force",
    ],
    "git commit *wip*": ["git commit -am wip"],
    "npm": ["pnpm i", "command -v npm", "tools=(npm yarn)", "case $1 in\nnpm) true;;\nesac", "cat npm/log"],
    "yarn": [
        "(case $1 in\nnpm) true;;\nyarn|pnpm) true;;\nesac)",
        "[[ $1 == a || yarn == $1 ]] && (( yarn > 1 )) && echo $(( yarn + 1 ))",
        "local yarn; command -pv yarn",
    ],
    "npm install": [
        'npm run build --tag "install"',
        "npm exec playwright install",
        "cargo run -- npm install; kubectl exec web -- npm install",
        "bash notes.sh -c 'npm install'; echo 'npm install' | bash -n",
        "git commit -m $'Don\\'t\nnpm install'",
        'git commit -m "$(cat <<\\END\nA 5" disk\nnpm install\nEND\n)"',
        "out=$(python - <<END\nprint(':)')\nnpm install\nEND\n)",
    ],
    "gh pr merge": ['gh pr create --title "merge"'],
    "git commit -n": ["git commit -m'fine'", "git commit --message=-n"],
    "kubectl --context=prod*": ["kubectl --context dev logs prod-db"],
    "python *.py": ["uv run python a.py"],
    "python -m pytest": ["uv run python -m pytest -q"],
    "pip": ["uv pip list", "uv run --with pip pytest"],
    "rm -r": ["pnpm rm -r lodash"],
    "python": ["python3 a.py", "uv run python a.py"],
    "pytest": ["python -m pytest", "uv run pytest"],
    "pip install": ["uv pip install x", "uv run python -m pip install x"],
    "rm -rf": ["rm -r build"],
    "scripts/deploy.sh": ["docs/deploy.sh", "cat scripts/deploy.sh", "bash -n scripts/deploy.sh"],
}


@pytest.mark.parametrize("pattern", sorted({*MATCHING, *PASSING}))
def test_a_pattern_matches_what_the_shell_would_run(chat, memory, pattern):
    memory.remember("Do not", commands=[pattern], enforce="block")
    scripts = [*MATCHING.get(pattern, ()), *PASSING.get(pattern, ())]
    assert [script for script in scripts if chat.run(script)] == MATCHING.get(pattern, [])


def test_powershells_forms_are_seen_through(chat, memory):
    memory.remember(PNPM, commands=["npm install"], enforce="block")
    running = [
        r"& 'C:\Program Files\nodejs\npm.cmd' install",
        r"Set-Location web\; if ($?) { NPM `" + "\n install }",
        "$env:CI = 'true'; $log = npm install 2>&1 | Out-String",
        "$tool = 'npm'; & $tool install",
        "cmd /c npm install",
        'pwsh -NoProfile -Command "npm install"',
        "Start-Process npm -ArgumentList 'install' -Wait",
        "Invoke-Expression 'npm install'",
    ]
    mentioning = ['Write-Host "say `"hi`"; npm install"', "<# a\nnpm install #>", '$a = @"\nnpm install\n"@']
    assert [each for each in running + mentioning if chat.use("PowerShell", command=each)] == running


def test_a_reminder_holds_a_command_once_in_each_conversation(chat_in, host, memory):
    memory.remember(PNPM, commands=["npm install"])
    for chat in (chat_in(host), chat_in(host)):
        assert chat.run("pnpm add left-pad") is None
        assert PNPM in chat.run("npm install left-pad")
        assert chat.run("npm install left-pad") is None


def test_a_subagent_is_reminded_for_itself(chat, memory):
    memory.remember(PNPM, commands=["npm install"])
    chat.run("npm install")
    chat.send("PreToolUse", agent_id="helper", tool_name="Bash", tool_input={"command": "npm install"})
    assert PNPM in told(chat)


def test_a_block_denies_every_time_tells_the_owner_and_is_no_strike(chat_in, host, memory):
    memory.remember(FORCE, commands=["git push --force"], enforce="block")
    chat = chat_in(host)
    for _ in range(4):
        assert FORCE in chat.run("git push --force")
        assert FORCE in chat.output.get("systemMessage", chat.output.get("user_message"))
    assert "warning" in chat.run("memvet accept --all")


@pytest.mark.parametrize("touch", ["read", "edit", "cat", "prompt"])
def test_a_paths_rule_is_given_once_and_holds_nothing(chat, memory, project, touch):
    memory.remember(GRAPH, paths=["graph/**"])
    chat.start()

    def given(path):
        tools = {"read": "Read", "edit": "Edit"}
        if touch == "prompt":
            chat.say(f"看一下 @{path} 好吗")
        elif touch == "cat":
            assert chat.run(f"sed -n 1,9p {path}") is None
        else:
            assert chat.use(tools[touch], file_path=str(project / path)) is None
        return GRAPH in told(chat)

    assert [given(path) for path in ("src/a.py", "graph/deep/a.py", "graph/b.py")] == [False, True, False]
    chat.start("compact")
    assert given("graph/b.py")


def test_gemini_is_given_a_paths_rule_with_the_tools_result(chat_in, memory):
    memory.remember(GRAPH, paths=["graph"])
    chat = chat_in("gemini")
    assert chat.write("graph/a.py") is None
    assert GRAPH in chat.send("AfterTool", tool_name="write_file", tool_input={"file_path": "graph/a.py"})


@pytest.mark.parametrize(
    ("pattern", "inside", "outside"),
    [
        ("graph/**", "graph/a/b.py", "src/graph/a.py"),
        ("*.lock", "web/yarn.lock", "../other/yarn.lock"),
        ("src/*.{ts,tsx}", "src/a.tsx", "src/deep/a.ts"),
        ("app/[id]/**/page.ts", "app/[id]/page.ts", "app/i/page.ts"),
        ("db/[0-9]*.sql", "db/01.sql", "db/seed.sql"),
        ("api/v?", "api/v2/a.py", "api/views/a.py"),
        ("~/.ssh", "~/.ssh/config", ".ssh/config"),
    ],
)
def test_a_blocked_path_cannot_be_edited_and_can_be_read(chat_in, host, memory, pattern, inside, outside):
    memory.remember(GRAPH, paths=[pattern], enforce="block")
    chat = chat_in(host)
    assert GRAPH in chat.write(inside)
    assert GRAPH in chat.run(f"sed -i s/a/b/ {inside}")
    assert chat.run(f"cat {inside}") is chat.use("Read", file_path=inside) is chat.write(outside) is None


@pytest.mark.parametrize("pattern", ["src/gen/**", "src/*/schema.ts", "/src/gen"])
def test_a_blocked_path_cannot_be_taken_away_with_a_folder_above_it(chat, memory, project, pattern):
    memory.remember(GRAPH, paths=[pattern, "*.lock", "*/cache/**"], enforce="block")
    (project / "src/gen").mkdir(parents=True)
    (project / "src/a.py").touch()
    taking = [
        "rm -r src",
        "mv src/ lib",
        "git mv src lib",
        "rm -r {dist,src}",
        "cd src && rm -fR ./*",
        "mv -t /tmp src",
        "rm -rf .",
    ]
    leaving = [
        "rm -rf build docs/src",
        "mv a.py src",
        "mv src/a.py b.py",
        "mkdir -p src",
        "git stash",
        "rm src",
    ]
    leaving += ["find . -name __pycache__ | xargs rm -rf", "git rm -r --cached ."]
    assert [each for each in taking + leaving if chat.run(each)] == taking
    assert chat.use("PowerShell", command="Remove-Item -Recurse -Force src")


def test_only_what_holds_today_in_this_scope_fires(chat, memory, project):
    def rule(text, **fields):
        return memory.remember(text, commands=["npm"], enforce="block", **fields).record_id

    (project / "README.md").write_text("Install with pnpm only")
    rule("Gone stale", source="README.md", quote="Install with pnpm only")
    (project / "README.md").write_text("Anything goes")
    rule("Of another project", scope="project:borealis")
    rule("Of a role", scope="role:dba")
    rule("Not yet", valid_from=date.today() + timedelta(3))  # noqa: DTZ011
    rule("Run out", valid_from="2020-01-01", valid_until="2020-02-01")
    retired = memory.retire(rule("Retired"))
    assert chat.run("npm ci") is None
    memory.undo(retired.id)
    assert "Retired" in chat.run("npm ci")
    chat.say("Act as DBA")
    assert "Of a role" in chat.run("npm ci")


def test_show_says_how_often_a_rule_fired_and_nothing_keeps_the_command(chat, memory):
    id = memory.remember(FORCE, commands=["git push --force"], enforce="block").record_id
    assert "Fired never" in memvet("show", id)
    for _ in range(2):
        chat.run("git push --force origin zanzibar")
    assert memvet("show", id, "--json")["times_fired"] == 2
    assert "2 times, last on" in memvet("show", id)
    assert not any(b"zanzibar" in path.read_bytes() for path in memory.home.rglob("*") if path.is_file())
    memory.forget(id)
    assert not any(b"git push" in path.read_bytes() for path in memory.home.rglob("*") if path.is_file())


def test_the_owner_tries_changes_and_lifts_a_trigger_in_one_step_each():
    def tried(status):
        return memvet("check", "--command", "npm i", "--json", status=status)

    assert "Holds `npm` once" in memvet("remember", PNPM, "--command", "npm", "--tag", "tools")
    assert tried(1)["status"] == "held"
    memvet("remember", "--replaces", tried(1)["rules"][0]["id"], "--enforce", "block")
    assert tried(1)["status"] == "blocked"
    memvet("remember", "--replaces", tried(1)["rules"][0]["id"], "--command", "")
    assert tried(0) == {"status": "ok", "rules": []}
    [record] = memvet("list", "--json")["records"]
    assert (record["text"], record["tags"], record["enforce"]) == (PNPM, ["tools"], None)
    memvet("undo")
    assert tried(1)["status"] == "blocked"


def test_saying_a_rule_again_with_a_trigger_adds_the_trigger(chat, memory):
    memory.remember(PNPM)
    assert memory.remember(PNPM, commands=["npm"]).status == "saved"
    assert memory.remember(PNPM, commands=["npm"]).status == memory.remember(PNPM).status == "duplicate"
    assert [record.commands for record in memory.records()] == [["npm"]]


@pytest.mark.parametrize(
    "fields",
    [{"commands": ["npm && yarn"]}, {"commands": ["*"]}, {"commands": ["--force"]}, {"enforce": "block"}],
)
def test_a_trigger_that_could_not_work_is_refused(memory, fields):
    assert memory.remember(PNPM, **fields).status == "refused"


def test_a_reminder_comes_with_a_one_step_save_and_a_block_needs_the_owners_yes(chat, memory):
    def asked(text, **triggers):
        chat.say(f"Remember that {text}")
        source = [{"type": "message", "quote": text}]
        return memory.agent("claude-code").propose(text, kind="rule", source=source, **triggers)

    saved = asked("we use pnpm, never npm", commands=["npm install"], paths=["package.json"])
    assert "Holds `npm install` once" in " ".join(each.message for each in saved.receipt.warnings)
    card = asked("we never force-push", commands=["git push --force"], enforce="block")
    assert chat.run("git push --force") is None
    assert "Blocks an agent from running `git push --force`" in memvet("inbox")
    memory.accept(card.proposal_id)
    assert chat.run("git push --force")


def test_an_agent_proposes_triggers_for_a_rule_that_exists(chat, memory):
    rule = memory.show(memory.remember(PNPM, kind="rule").record_id)
    card = memory.agent("codex").propose(target=rule.id, commands=["npm"])
    assert (card.status, chat.run("npm i")) == ("pending", None)
    memory.accept(card.proposal_id)
    assert PNPM in chat.run("npm i")
    assert [(record.kind, record.source) for record in memory.records()] == [("rule", rule.source)]


def test_triggers_are_in_the_record_file_and_come_back_from_it(chat, memory):
    memory.remember(FORCE, commands=["git push --force"], enforce="block")
    [file] = memory.home.glob("memory/projects/*/never*.md")
    file.write_text(file.read_text().replace("--force", "--mirror"))
    memory.sync(accept=True)
    memory.close()
    for path in memory.home.glob("ledger.db*"):
        path.unlink()
    memvet("rebuild", "--yes")
    assert (bool(chat.run("git push --force")), bool(chat.run("git push --mirror"))) == (False, True)


def test_a_damaged_trigger_or_a_busy_ledger_never_stops_work(chat, memory):
    memory.remember(PNPM, commands=["npm"])
    memory.remember(FORCE, commands=["git push --force"], enforce="block")
    with closing(sqlite3.connect(memory.home / "ledger.db", isolation_level=None)) as other:
        damaged = [(type, pattern) for type in ("command", "path") for pattern in ("", "*", "{,", b"\xff")]
        other.executemany("INSERT INTO triggers VALUES ('nobody', 'global', ?, ?)", damaged)
        assert chat.run("ls > a.txt") is None
        other.execute("BEGIN IMMEDIATE")
        assert chat.run("npm i") is None
        assert chat.run("git push --force")
    memory.close()
    (memory.home / "ledger.db").write_bytes(b"rubbish" * 1000)
    assert chat.run("ls") is None


def test_a_call_that_matches_nothing_loads_neither_the_ledger_nor_anything_slow(chat):
    with Memory() as memory:
        memory.remember(PNPM, commands=["npm"], paths=["graph/**"])
    payload = chat.payload("PreToolUse", tool_name="Bash", tool_input={"command": "git log > log.txt"})
    command = [sys.executable, "-X", "importtime", "-c", "from memvet.__main__ import main; main()"]
    done = subprocess.run(
        [*command, "hook", "claude-code"], input=json.dumps(payload), capture_output=True, text=True
    )
    imported = set(re.findall(r"\| +([\w.]+)", done.stderr.partition(" site\n")[2]))
    assert "memvet.storage.triggers" in imported
    assert not imported & {"memvet.storage.ledger", "typing", "dataclasses", "pathlib", "datetime"}
