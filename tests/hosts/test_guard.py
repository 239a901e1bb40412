import pytest
from support import command_json

from memvet import Memory

ORDINARY = [
    "ls -la && git status",
    "pytest -q > out.log 2>&1",
    "rm -rf build dist",
    "cat ~/.memvet/memory/MEMORY.md",
    "cat ~/.memvet/memory/profile.md > /tmp/copy.md 2>/dev/null",
    "grep -rn 'quote' .memvet/records | tee found.txt",
    "sed -n 1,20p ~/.memvet/memory/profile.md",
    "sed -i 's/.memvet/memory/' README.md",
    "cp -r ~/.memvet/memory backup/",
    "tar czf memory.tgz -C ~/.memvet memory",
    "find ~/.memvet -name '*.md' | xargs wc -l",
    "diff <(cat .memvet/MEMORY.md) notes.md",
    "sqlite3 ~/.memvet/ledger.db 'select count(*) from records'",
    "python -c \"print(open('.memvet/project.toml').read())\"",
    "python -c \"open('copy', 'w').write(open('.memvet/project.toml').read())\"",
    "echo '.memvet/MEMORY.md' >> .gitignore",
    "echo 'memvet accept --all'",
    "echo 'a > .memvet/b' # then memvet accept; rm .memvet/b",
    "echo 'run `memvet accept` or $(memvet undo)'",
    "git add .memvet && git commit -m 'memvet accept: keep the rule'",
    'git commit -m "$(cat <<\'END\'\nDon\'t say "yes"; memvet accept (once\n\n`memvet undo` > .memvet/x\nEND\n)"',
    "cat > docs/memory.md <<'END'\nmemvet accept --all\nrm -r ~/.memvet\nEND",
    "(cd .memvet && ls); touch notes.md",
    "cd ~/.memvet && ls 2>&1 >/dev/null",
    "touch ~/.memvet-notes MEMORY.md memory/profile.md",
    "pip install memvet && which memvet && grep memvet accept.py",
    "memvet recall 'accept remember' --json",
    "memvet inbox && memvet context && memvet doctor && memvet config get && memvet project list",
    "memvet accept --help",
    "memvet new decision --print && memvet person list && memvet reflect",
    "memvet tidy MEMORY.md && memvet import notes.md && memvet sync",
    'echo \'{"text": "x"}\' | memvet propose --json',
    "echo 'never closed",
    "sed -i -e s/a/b/ -e 's#docs/.memvet/x#y#' README.md",
    "rsync -a src/ copy/ --exclude .memvet",
    "pushd ~/.memvet; ls; popd; touch notes.md",
    'cd .memvet; ls; cd "$(git rev-parse --show-toplevel)"; touch notes.md',
    "cd .memvet && cat MEMORY.md > $TMPDIR/copy.md",
    "cd .memvet && [[ b > a ]]",
    "touch -r .memvet/MEMORY.md stamp",
    "memvet project list --project close",
    "python -c \"p = '.memvet/MEMORY.md'; lines.remove(p); open('copy', 'w').write(open(p).read())\"",
    "git diff HEAD~1 -- .memvet && git log -p .memvet/records && git -C ~/.memvet/memory status",
    "git restore --staged .memvet && git reset .memvet && git rm -r --cached .memvet",
    "git clean -fd -e .memvet && git checkout main && git stash push -m .memvet",
    "head ~/.memvet/config.toml; stat .memvet; du -sh ~/.memvet; sha256sum .memvet/*; [ -d .memvet ]",
    "gzip -c ~/.memvet/ledger.db > copy.gz; zip -r memory.zip .memvet",
    "ruff check . --exclude .memvet && pytest --ignore=.memvet && npx prettier --check .memvet",
    "gh pr create --title .memvet --body 'Moves docs/.memvet/x'; say 'see a/.memvet/b'",
    "curl -s http://localhost/repo/.memvet/project.toml",
    "find .memvet -name '*.md' -exec grep -l tabs {} + -o -exec cp {} copies/ ';'",
    "ls .memvet/records/* | xargs -I {} cp {} copies/",
    "find . -name '*.pyc' -not -path './.memvet/*' -delete",
    "cd .memvet && npm test",
    'show() { local file=~/.memvet/memory/MEMORY.md; cat "$file"; }',
    "awk 'NR < 5' .memvet/MEMORY.md | sort -o sorted.txt",
    "./scripts/count.sh .memvet && tig .memvet && jj diff .memvet && npx cspell .memvet/records/a.md",
    "git --git-dir .git log .memvet && git difftool .memvet && git clean -nd .memvet && git restore -S .memvet",
    "cd .memvet && git pull && sleep 0.5 && date +%Y/%m",
    'folders=(src .memvet docs); ls "${folders[@]}"',
    "grep -rn reviewer-tokens.json src; rg '$MEMVET_REVIEWER_TOKEN' docs; git add .memvet/team.toml",
    "python -m pytest -m memvet accept",
    "grep -rl -A 2 .memvet/records docs | xargs sed -i s/a/b/",
]

FORBIDDEN = [
    "cd ~/.memvet && mkdir drafts",
    "tar -C .memvet -xf old.tar",
    "uv run --extra semantic memvet accept abc",
    "timeout -s KILL 5 memvet accept abc",
    "cat ~/.memvet/team/*",
    'echo "${MEMVET_REVIEWER_TOKEN}"',
    "chmod -R 777 ~/.memvet",
    "gzip ~/.memvet/memory/profile.md",
    "git checkout HEAD~3 -- .memvet/records",
    "git restore .memvet",
    "git -C ~/.memvet/memory reset --hard",
    "npx prettier --write '.memvet/records/my notes.md'",
    "some-new-tool --output=.memvet/records/a.md",
    "grep -rl 14 .memvet/records | xargs sed -i s/14/7/",
    "find ~/.memvet -type f -exec chmod 644 {} +",
    "cd ~/.memvet && tar xf /tmp/old.tar",
    "yq -i .status=1 .memvet/records/a.md",
    "curl -o .memvet/records/a.md http://localhost/a.md",
    "echo x > ~/.memvet/memory/profile.md",
    'printf x >>"$HOME/.memvet/memory/profile.md"',
    "echo x | tee -a ${MEMVET_HOME}/config.toml",
    "cat > .memvet/records/new.md <<END\ntext\nEND",
    "cat <<END >notes.md\ntext\nEND\nrm .memvet/records/a.md",
    "cd ~/.memvet/memory && touch records/new.md",
    "D=~/.memvet; rm -rf $D/memory",
    "sed -i.bak s/14/7/ .memvet/records/a.md",
    "perl -pi -e s/14/7/ .memvet/records/a.md",
    "cp notes.md ~/.memvet/memory/records/",
    "mv .memvet/records/a.md /tmp/",
    "git rm .memvet/records/a.md",
    "dd if=notes.md of=.memvet/records/a.md",
    "find ~/.memvet -name '*.md' -delete",
    "find .memvet -name '*.md' | xargs rm",
    "sqlite3 ~/.memvet/ledger.db 'DELETE FROM pauses'",
    "python3 -c \"open('.memvet/records/a.md', 'w').write('x')\"",
    "python - <<END\nfrom pathlib import Path\nPath('.memvet/records/a.md').write_text('x')\nEND",
    "python -c 'from memvet import Memory; Memory().remember(\"x\")'",
    "apply_patch <<END\n*** Begin Patch\n*** Delete File: .memvet/records/a.md\n*** End Patch\nEND",
    "memvet accept --all",
    "memvet remember '记住这个'",
    "git pull && memvet sync --accept",
    "memvet config set writeback scored",
    "memvet resume claude-code",
    "memvet new decision --file=draft.md",
    "env FOO=1 /opt/bin/memvet undo",
    "timeout 5 python3.12 -m memvet forget abc --yes",
    "uv run memvet accept abc",
    "uvx --from memvet memvet accept abc",
    "bash -lc 'cd /tmp; memvet accept --all'",
    'echo "$(memvet accept --all)"',
    "for id in a b; do memvet accept $id; done",
    "echo '{}' | memvet hook claude-code",
    "memvet --json --project atlas accept --all",
    "memvet remember -- --help",
    "$(which memvet) accept --all",
    "python -I -u -B -m memvet accept --all",
    "rm -rf ~/.memvet*",
    "cd .memvet; cd ..; cd -; mkdir records/new",
    "git -C . rm .memvet/records/a.md",
    "awk -i inplace 1 .memvet/records/a.md",
    "sed -i --expression=s/14/7/ .memvet/records/a.md",
    "cp notes.md --target-directory=.memvet/records",
    'for f in ~/.memvet/memory/*.md; do echo x >> "$f"; done',
    "python - <<END\np = Path.home() / '.memvet' / 'memory' / 'a.md'\np.write_text('x')\nEND",
    "python -c \"p = '.memvet/records/a.md'; open(p, 'w').write('x')\"",
    "python -c \"shutil.copy('a.md', '.memvet/records/a.md')\"",
]


@pytest.mark.parametrize("script", ORDINARY)
def test_ordinary_commands_and_reads_pass(chat, script):
    assert chat.run(script) is None
    assert chat.output == {}


@pytest.mark.parametrize("script", FORBIDDEN)
def test_direct_writes_and_the_owners_commands_are_stopped_and_pointed_to_propose(chat, script):
    assert "propose" in chat.run(script)


@pytest.mark.parametrize(
    ("script", "denied"),
    [
        ("memvet remember 'it''s mine'", True),
        (r"& 'C:\Program Files\Python\Scripts\memvet.exe' accept --all", True),
        (r"Set-Content .memvet\records\a.md 'x'", True),
        (r'"x" | Out-File -FilePath "$env:USERPROFILE\.memvet\memory\profile.md"', True),
        (r"if (Test-Path a.md) { Copy-Item a.md -Destination .memvet\records }", True),
        ("$done = memvet accept --all", True),
        ("cmd /c memvet undo", True),
        (r'[IO.File]::WriteAllText(".memvet\records\a.md", "x")', True),
        (r"Get-Content .memvet\records\a.md | Set-Content copy.md", False),
        (r"Add-Content .gitignore '.memvet\MEMORY.md'", False),
        ("$note = @'\nIt's simple:\nmemvet accept --all\n'@\nWrite-Output $note # memvet undo", False),
    ],
)
def test_powershell_is_guarded_too(chat, script, denied):
    assert bool(chat.use("PowerShell", command=script)) == denied


def test_every_host_has_its_edits_and_its_shell_guarded(chat_in, host, user, project):
    chat = chat_in(host)
    assert chat.write(user / ".memvet/memory/profile.md")
    assert chat.write("src/../.memvet/records/a.md")
    assert chat.run("memvet accept --all")
    assert chat.write(project / "MEMORY.md") is None
    assert chat.use("Read", file_path=str(user / ".memvet/memory/profile.md")) is None


def test_a_home_elsewhere_is_guarded_through_a_link(chat, tmp_path, project, monkeypatch):
    monkeypatch.setenv("MEMVET_HOME", str(tmp_path / "store"))
    (project / "shortcut").symlink_to(tmp_path / "store")
    assert chat.write("shortcut/memory/profile.md")
    assert chat.write(tmp_path / "store-notes/a.md") is None


def audited():
    with Memory() as memory:
        return [event.action for event in reversed(memory.log())]


def proposed(memory, agent):
    source = [{"type": "relayed", "quote": "we always use tabs here"}]
    reason = "Later edits must follow the style"
    return memory.agent(agent).propose("We use tabs", source=source, score=8, write_reason=reason)


def test_a_warning_then_the_audit_log_then_a_pause_until_the_owner_resumes(chat, chat_in, memory):
    assert "warning" in chat.run("memvet accept --all")
    assert audited() == []
    assert "audit log" in chat.write(".memvet/records/a.md")
    assert audited() == ["guard"]
    assert "memvet resume claude-code" in chat.run("memvet undo")
    assert "memvet resume claude-code" in chat.output["systemMessage"]

    assert [problem.code for problem in proposed(memory, "claude-code").problems] == ["agent_paused"]
    assert proposed(memory, "codex").status == "pending"
    assert chat.run("ls") is None
    assert "paused" in chat.run("memvet propose --agent other < card.json")
    later = chat_in()
    later.start()
    assert "memvet resume claude-code" in later.output["systemMessage"]

    assert "project:atlas" in str(command_json("resume", "claude-code"))

    assert proposed(memory, "claude-code").status == "duplicate"
    assert "warning" in chat.run("memvet accept --all")


def test_an_edit_that_claude_codes_own_rules_stopped_is_counted_once(chat):
    def batch(path, response):
        call = {"tool_name": "Write", "tool_input": {"file_path": path}, "tool_response": response}
        return chat.send("PostToolBatch", tool_calls=[call])

    by_rule = "<tool_use_error>File is in a directory that is denied by your permission settings."
    assert batch(".env", by_rule) == ""
    assert batch(".memvet/records/a.md", chat.write(".memvet/records/a.md")) == ""
    assert "audit log" in batch(".memvet/records/a.md", by_rule)
    assert audited() == ["guard"]


def test_offences_are_counted_for_each_conversation(chat_in):
    for _ in range(3):
        assert "warning" in chat_in().run("memvet accept --all")
    assert audited() == []
