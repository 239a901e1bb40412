"""The opening context leaves out what the host loads by itself."""


def test_a_host_is_not_given_its_own_files_again_and_another_host_is(memory, project, user, chat_in):
    (project / "CLAUDE.md").write_text("- Invoices go out on Fridays\n- Amounts are in cents\n\n@style.md\n")
    (project / "style.md").write_text("- Lines are 100 wide\n")
    (user / ".claude").mkdir()
    (user / ".claude" / "CLAUDE.md").write_text("- Answer briefly\n")
    memory.remember("Amounts are in cents.")
    memory.remember("Invoices go out on Fridays by courier")
    for path in ("CLAUDE.md", "~/.claude/CLAUDE.md"):
        memory.import_file(path, accept=True)
    claude, codex = chat_in("claude-code").start(), chat_in("codex").start()
    assert [each for each in ("Fridays (", "cents", "100 wide", "briefly", "courier") if each in claude] == [
        "courier"
    ]
    assert "more: use recall" not in claude
    assert all(each in codex for each in ("Fridays (", "cents", "100 wide", "briefly", "courier"))
