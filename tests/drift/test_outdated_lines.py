"""`tidy --check`: what git shows to be gone is reported, and nothing else is."""

import json
import shutil
from pathlib import Path

import pytest
from support import FAKE_KEY, command, git

from memvet import Memory, MemvetError

CODE = "def total(order):\n    return sum(order.lines)\n"


def package(**scripts):
    return json.dumps({"scripts": scripts})


def test_the_command_names_the_file_the_line_the_commit_and_the_new_name_and_makes_no_home(repo, home):
    repo.commit({"CLAUDE.md": "# Shop\n\n- Prices are in `src/prices.py`.\n", "src/prices.py": CODE})
    assert command("tidy", "--check").returncode == 0
    repo.move("src/prices.py", "src/billing/prices.py")
    before = sorted(Path().rglob("*"))
    ran = command("tidy", "--check")
    assert ran.returncode == 1
    assert ran.stdout.startswith("CLAUDE.md:3: `src/prices.py` was renamed to `src/billing/prices.py` in ")
    [row] = json.loads(command("tidy", "--check", "--json", cwd="src").stdout)["entries"]
    assert (row["file"], row["line"], row["end_line"], row["finding"]) == ("CLAUDE.md", 3, 3, "drift")
    assert row["new_text"] == "- Prices are in `src/billing/prices.py`."
    assert (row["commit"][:7] in ran.stdout, "Move src/prices.py" in ran.stdout) == (True, True)
    assert (home.exists(), sorted(Path().rglob("*"))) == (False, before)


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("See src/old/prices.py.", "See src/new/prices.py."),
        ("价格在src/old/prices.py里。", "价格在src/new/prices.py里。"),
        ("[Prices](./src/old/prices.py#L3)", "[Prices](./src/new/prices.py#L3)"),
        ("`src/old/prices.py:12` and `src/old/`", "`src/new/prices.py:12` and `src/new/`"),
        (
            "All of `src/old/**/*.py`, as `src/old/<name>.py`",
            "All of `src/new/**/*.py`, as `src/new/<name>.py`",
        ),
        ("`old/prices.py`", "`new/prices.py`"),
        ("`python -m src.old.prices`", "`python -m src.new.prices`"),
        ("`src\\old\\prices.py`", "`src\\new\\prices.py`"),
        ("Never edit `src/old/prices.py`", "Never edit `src/new/prices.py`"),
    ],
)
def test_a_moved_path_is_mended_in_the_form_in_which_it_was_written(repo, found, line, mend):
    repo.commit({"AGENTS.md": line, "src/old/prices.py": CODE})
    repo.move("src/old", "src/between")
    repo.move("src/between", "src/new")
    assert found() == {line: mend}


def test_a_drawn_tree_is_read_by_its_branches(repo, found):
    tree = "```\nshop/\n├── api/\n│   ├── main.py   # entry\n│   └── tax.py\n└── web/\n    └── main.py\n```\n"
    repo.commit(
        {"CLAUDE.md": tree, "api/main.py": CODE, "api/tax.py": "RATE = 3\n", "web/main.py": "print()\n"}
    )
    repo.commit(
        {"web/main.py": None, "web/app.js": "run()\n", "api/tax.py": None, "api/vat.py": "RATE = 3\n"}
    )
    assert found() == {"│   └── tax.py": "│   └── vat.py", "    └── main.py": None}


def test_what_was_never_there_an_example_and_what_is_made_at_run_time_are_no_finding(repo, found):
    lines = (
        "Every package has a `NOTES.md`",
        "Name a migration by its day, for example `2026-01-01-add-users.md`",
        "Logs go to `var/run.log`, and the build to `dist/app.js`",
        "Never call `datetime.utcnow()`; run `npm run dream` and read `DREAM_URL`",
        "Make sure that you make changes and/or just test them",
    )
    files = {"2026-01-01-add-users.md": "x", "dist/app.js": "x", "a.py": "now = datetime.utcnow()\n"}
    repo.commit({"CLAUDE.md": "\n".join(lines), "Makefile": "changes:\n\tgit log\n", **files})
    repo.commit({**dict.fromkeys(files), ".gitignore": "dist/\n", "Makefile": "all:\n"})
    assert found() == {}


def test_a_line_that_was_written_about_a_removal_is_no_finding(repo, found):
    repo.commit({"lib/old.py": CODE})
    repo.move("lib/old.py", "lib/new.py")
    repo.write({"CLAUDE.md": "`lib/old.py` was renamed to `lib/new.py`.\n旧的 `lib/old.py` 已删除。\n"})
    assert found() == {}
    repo.commit()
    assert found() == {}


def test_scripts_and_targets_are_checked_in_prose_and_in_code_blocks(repo, found):
    text = "Run npm run test:unit first.\n```sh\npnpm lint && make -j4 docs\njust ship\nmake all\npnpm install\n```\n"
    repo.commit(
        {
            "CLAUDE.md": text,
            "package.json": package(**{"test:unit": "vitest", "lint": "eslint .", "install": "x"}),
            "Makefile": "all:\n\tcc\ndocs:\n\tmkdocs build\n",
            "justfile": "ship env='dev':\n    ./ship\n",
        }
    )
    makefile = "all:\n\tcc\nsite:\n\tmkdocs build\n"
    repo.commit(
        {"package.json": package(test="vitest"), "Makefile": makefile, "justfile": "other:\n    ls\n"}
    )
    assert found() == {
        "Run npm run test:unit first.": "Run npm run test first.",
        "pnpm lint && make -j4 docs": "pnpm lint && make -j4 site",
        "just ship": None,
    }


def test_in_a_monorepo_the_nearest_package_has_the_say(repo, found):
    repo.commit(
        {
            "CLAUDE.md": "`cd web && npm run dev`\n`cd api && npm run dev`\n`pnpm -r dev`\nEach has `src/main.ts`\n",
            "web/AGENTS.md": "Use `npm run dev`\nStart at `src/main.ts`\n",
            "api/AGENTS.md": "Here too: `npm run dev`, `src/main.ts`\n",
            "package.json": package(),
            "web/package.json": package(dev="vite"),
            "api/package.json": package(dev="tsx"),
            "web/src/main.ts": "mount(app)\n",
            "api/src/main.ts": "listen(80)\n",
        }
    )
    repo.write({"web/package.json": package(serve="vite")})
    repo.move("web/src/main.ts", "web/src/index.ts")
    assert found() == {
        "`cd web && npm run dev`": "`cd web && npm run serve`",
        "Use `npm run dev`": "Use `npm run serve`",
        "Start at `src/main.ts`": "Start at `src/index.ts`",
    }


def test_functions_classes_and_environment_variables_are_followed(repo, found):
    old = 'URL = os.environ["SHOP_DB_URL"]\n\nclass CartStore:\n    pass\n\ndef add_item(cart, item):\n    cart.add(item)\n'
    new = 'URL = os.environ["DATABASE_URL"]\n# CartStore went\n\ndef put_item(cart, item):\n    cart.add(item)\n'
    text = (
        "Call `add_item()`.\nCartStore holds carts.\n```\nexport SHOP_DB_URL=x\n```\n`total()` moved only.\n"
    )
    repo.commit({"CLAUDE.md": text, "a.py": old + CODE, "CHANGELOG.md": "add_item, CartStore"})
    repo.commit({"a.py": new, "b.py": CODE})
    assert found() == {
        "Call `add_item()`.": "Call `put_item()`.",
        "CartStore holds carts.": None,
        "export SHOP_DB_URL=x": "export DATABASE_URL=x",
    }


def test_a_function_that_only_stands_where_another_stood_is_not_its_new_name(repo, found):
    repo.commit({"CLAUDE.md": "`load_all()`", "a.py": "def load_all():\n    return read(1)\n"})
    repo.commit({"a.py": "def wipe_all():\n    drop(everything)\n"})
    assert found() == {"`load_all()`": None}


def test_a_version_is_outdated_once_the_manifest_has_left_it(repo, found):
    def manifests(python, react, jest):
        return {
            "pyproject.toml": f'[project]\nrequires-python = ">={python}"\n',
            "package.json": json.dumps({"dependencies": {"react": react, "vite": "^5.1.0", **jest}}),
        }

    text = "Python 3.9-3.13\nPython 3.9 and 3.10\n使用 React 18\nVite 5, Python 2.7 and step 18\nJest 29 runs tests\n"
    repo.commit({"CLAUDE.md": text, **manifests("3.9", "^18.2.0", {"jest": "^29.1.0"})})
    repo.commit(manifests("3.10", "^19.0.0", {}))
    assert found() == {
        "Python 3.9-3.13": "Python 3.10-3.13",
        "Python 3.9 and 3.10": None,
        "使用 React 18": "使用 React 19",
        "Jest 29 runs tests": None,
    }


def test_it_finds_each_hosts_files_and_their_imports_once(repo, memory, tmp_path):
    names = [
        "AGENTS.md",
        ".cursor/rules/a.mdc",
        ".github/copilot-instructions.md",
        "docs/style.md",
        "web/GEMINI.md",
    ]
    (tmp_path / "outside.md").write_text("`lib/a.py`")
    repo.write({**dict.fromkeys([*names, "README.md", "CLAUDE.local.md"], "`lib/a.py`\n"), "lib/a.py": CODE})
    Path("CLAUDE.md").symlink_to("AGENTS.md")
    repo.commit(
        {"GEMINI.md": "@docs/style.md\n@GEMINI.md\n@../outside.md\n", ".gitignore": "CLAUDE.local.md\n"}
    )
    repo.commit({"lib/a.py": None})
    assert sorted(row.file for row in memory.tidy(check=True).entries) == sorted([*names, "CLAUDE.local.md"])


def test_a_rename_is_seen_before_it_is_committed(repo, memory):
    repo.commit({"CLAUDE.md": "`lib/a.py`", "lib/a.py": CODE})
    git(".", "mv", "lib/a.py", "lib/b.py")
    [row] = memory.tidy(check=True).entries
    assert (row.new_text, row.commit, "not committed" in row.reason) == ("`lib/b.py`", None, True)


def test_the_commit_is_the_one_on_the_merged_branch(repo, memory):
    repo.commit({"CLAUDE.md": "`lib/a.py`", "lib/a.py": CODE})
    git(".", "switch", "-c", "work")
    repo.commit({"lib/a.py": None}, "Drop the module")
    git(".", "switch", "main")
    git(".", "merge", "--no-ff", "work")
    assert "Drop the module" in memory.tidy(check=True).entries[0].reason


def test_a_shallow_clone_and_a_plain_folder_say_what_cannot_be_known(repo, tmp_path):
    repo.commit({"CLAUDE.md": "`lib/a.py`", "lib/a.py": CODE})
    repo.commit({"lib/a.py": None})
    clone = tmp_path / "clone"
    git(".", "clone", "--depth=1", Path.cwd().as_uri(), clone)
    for code in ("shallow_clone", "no_git"):
        tidied = Memory(cwd=clone).tidy(check=True)
        [warning] = tidied.warnings
        assert (tidied.entries, warning.code, "lib/a.py (CLAUDE.md:1)" in warning.message) == ([], code, True)
        shutil.rmtree(clone / ".git", ignore_errors=True)


def test_no_commit_no_instruction_file_and_no_git_program_are_no_failure(repo, memory, monkeypatch):
    assert [each.code for each in memory.tidy(check=True).warnings] == ["no_instruction_files"]
    repo.write({"CLAUDE.md": "`lib/a.py`, `load_all()`, `make docs`"})
    assert memory.tidy(check=True).entries == []
    monkeypatch.setenv("PATH", "")
    assert [each.code for each in memory.tidy(check=True).warnings] == ["no_git"]


def test_a_secret_and_a_commits_control_characters_do_not_reach_the_terminal(repo):
    repo.commit({"CLAUDE.md": f"`lib/a.py` takes {FAKE_KEY}", "lib/a.py": CODE})
    git(".", "mv", "lib/a.py", "lib/b.py")
    repo.commit(subject="Move \x1b[2J it")
    shown = command("tidy", "--check").stdout
    assert ("lib/b.py" in shown, FAKE_KEY in shown, "\x1b" in shown) == (True, False, False)


def test_a_file_that_is_not_there_and_check_with_apply_are_refused(memory):
    with pytest.raises(MemvetError, match="no such file"):
        memory.tidy("CLAUDE.md", check=True)
    assert command("tidy", "--check", "--apply").returncode == 2


def test_an_index_can_be_checked_without_a_home_too(repo, home):
    repo.write({"MEMORY.md": "- The studio opens at nine\n"})
    assert command("tidy", "MEMORY.md", "--check").returncode == 0
    repo.write({"MEMORY.md": f"- The token is {FAKE_KEY}\n"})
    ran = command("tidy", "MEMORY.md", "--check")
    assert (ran.returncode, ran.stdout.startswith("MEMORY.md:1: "), home.exists()) == (1, True, False)


def test_a_setting_that_only_takes_anothers_place_in_a_list_is_not_its_new_name(repo, found):
    repo.commit({"CLAUDE.md": "**USE_CACHE**", ".env.example": "USE_CACHE=false\nPORT=80\n"})
    repo.commit({".env.example": "USE_PROXY=false\nPORT=80\n"})
    assert found() == {"**USE_CACHE**": None}


def test_a_removed_package_is_gone_though_its_leftovers_are_ignored(repo, found):
    text = "`cd web && ls`\nSee `web/src/app.ts`\nNeeds Node 18\n"
    repo.commit(
        {"CLAUDE.md": text, "web/package.json": "{}", "web/src/app.ts": "run()\n", ".nvmrc": "v18.1.0\n"}
    )
    repo.commit({"web/package.json": None, "web/src/app.ts": None, ".gitignore": "web/\n", ".nvmrc": "22\n"})
    shutil.rmtree("web")
    assert found() == {"`cd web && ls`": None, "See `web/src/app.ts`": None, "Needs Node 18": "Needs Node 22"}


def test_names_in_chinese_with_spaces_or_of_one_word_and_a_second_target_are_read(repo, found):
    text = "见docs/架构.md的说明。\n`my app/a b.txt`\n`make test lint`\nCall `login`\nMake sure to make it lint\n"
    code = "function login(user) {\n  return check(user)\n}\n"
    files = {"docs/架构.md": "图", "my app/a b.txt": "x", "Makefile": "test:\nlint:\n\truff\n", "a.js": code}
    repo.commit({"claude.md": text, **files})
    repo.commit({"Makefile": "test:\n", "a.js": code.replace("login", "signIn")})
    repo.move("my app", "app")
    Path("docs/架构.md").rename("docs/设计.md")
    assert found("claude.md") == {
        "见docs/架构.md的说明。": "见docs/设计.md的说明。",
        "`my app/a b.txt`": "`app/a b.txt`",
        "`make test lint`": None,
        "Call `login`": "Call `signIn`",
    }


def test_a_partial_clone_says_what_it_lacks_and_fetches_nothing(repo, tmp_path):
    repo.commit({"CLAUDE.md": "`lib/a.py`\n`total()`", "lib/a.py": CODE})
    repo.commit({"lib/a.py": None})
    git(".", "config", "uploadpack.allowFilter", "true")
    git(".", "clone", "--filter=blob:none", Path.cwd().as_uri(), clone := tmp_path / "clone")
    before = sorted((clone / ".git/objects").rglob("*"))
    tidied = Memory(cwd=clone).tidy(check=True)
    assert ([row.line for row in tidied.entries], tidied.warnings[0].code) == ([1], "partial_clone")
    assert sorted((clone / ".git/objects").rglob("*")) == before


def test_a_name_that_only_comments_docstrings_and_messages_keep_is_gone(repo, found):
    old = "def load_user():\n    a()\ndef build_index():\n    b()\nclass Invoice:\n    c()\ndef read_note():\n    d()\n"
    new = (
        '"""\nIt had load_user.\n"""\nx = 1  # build_index went\nlog("Invoice sent")\nTOOLS = ["read_note"]\n'
    )
    repo.commit({"CLAUDE.md": "`load_user()`\n`build_index()`\n`Invoice`\n`read_note`", "a.py": old})
    repo.commit({"a.py": new})
    assert list(found()) == ["`load_user()`", "`build_index()`", "`Invoice`"]


def test_a_variable_of_one_word_is_followed_and_one_that_only_ci_set_is_not(repo, found):
    text, workflow = "`PORT=80 npm start`\n`NODE_ENV=test npm test`", ".github/workflows/ci.yml"
    repo.commit({"CLAUDE.md": text, "a.js": "listen(process.env.PORT)\n", workflow: "NODE_ENV: test\n"})
    repo.commit({"a.js": "listen(process.env.APP_PORT)\n", workflow: "on: push\n"})
    assert found() == {"`PORT=80 npm start`": "`APP_PORT=80 npm start`"}


def test_a_moved_folder_is_gone_though_its_caches_keep_it_on_the_disk(repo, found):
    repo.commit({"CLAUDE.md": "`src/old/`", "src/old/a.py": CODE, ".gitignore": "__pycache__/\n"})
    repo.move("src/old", "src/new")
    repo.write({"src/old/__pycache__/a.pyc": "x"})
    assert found() == {"`src/old/`": "`src/new/`"}


def test_what_a_sparse_checkout_leaves_out_is_not_gone(repo, found):
    text = "`api/a.py`\n`total()`\n`cd api && npm run dev`"
    repo.commit({"CLAUDE.md": text, "api/a.py": CODE, "api/package.json": package(dev="a"), "web/b.js": "x"})
    repo.commit({"api/a.py": CODE + "\n", "api/package.json": package(dev="b")})
    git(".", "sparse-checkout", "set", "web")
    assert (Path("api").exists(), found()) == (False, {})


def test_a_target_may_move_into_an_included_file_and_a_script_may_be_named_alone(repo, found):
    text = "`make docs`\nThe `typecheck` script"
    repo.commit({"CLAUDE.md": text, "Makefile": "docs:\n\tmk\n", "package.json": package(typecheck="tsc")})
    repo.commit(
        {"Makefile": "include mk/*.mk\n", "mk/a.mk": "docs:\n\tmk\n", "package.json": package(types="tsc")}
    )
    assert found() == {"The `typecheck` script": "The `types` script"}


def test_any_file_of_a_name_and_an_example_are_no_finding_though_one_was_removed(repo, found):
    text = "Every package has a `NOTES.md`\n每个包都有一个 `NOTES.md`\n"
    text += "Example: `db/1.sql`\n迁移脚本，如 `db/1.sql`\nRead `NOTES.md`"
    repo.commit({"CLAUDE.md": text, "pkg/NOTES.md": "a", "db/1.sql": "b"})
    repo.commit({"pkg/NOTES.md": None, "db/1.sql": None})
    assert found() == {"Read `NOTES.md`": None}


@pytest.mark.parametrize(
    ("name", "file", "content"),
    [
        ("Python", "Dockerfile", "FROM --platform=amd64 python:%s-slim AS base\n"),
        ("PostgreSQL", "compose.yaml", "services:\n  db:\n    image: postgres:%s\n"),
        ("Laravel", "composer.json", '{"require": {"laravel/framework": "^%s"}}'),
        ("Angular", "package.json", '{"dependencies": {"@angular/core": "^%s"}}'),
        ("Java", "build.gradle", "sourceCompatibility = '%s'\n"),
        ("Spring Boot", "build.gradle.kts", 'id("org.springframework.boot") version "%s"\n'),
        (".NET", "Shop.csproj", "<TargetFramework>net%s</TargetFramework>"),
    ],
)
def test_versions_are_read_from_images_and_other_languages_manifests(repo, found, name, file, content):
    repo.commit({"CLAUDE.md": f"{name} 3.9", file: content % "3.9", ".python-version": "3.13\n"})
    repo.commit({file: content % "3.11"})
    assert found() == {f"{name} 3.9": f"{name} 3.11"}


def test_a_path_after_an_import_alias_is_sought_under_any_folder(repo, found):
    lines = [
        "Use `@/lib/dates`",
        "See @/hooks/useCart.ts",
        "Use `@/lib/money`",
        "Use `@/store`",
        "`@/ui/never`",
    ]
    names = ["src/lib/dates.ts", "src/hooks/useCart.ts", "src/lib/money.ts", "store.ts"]
    repo.commit({"CLAUDE.md": "\n".join(lines)} | {name: f"// {name}\n" for name in names})
    repo.move("src/lib/dates.ts", "src/time/dates.ts")
    repo.move("src/lib/money.ts", "packages/money.ts")
    repo.move("store.ts", "src/store.ts")
    repo.commit({"src/hooks/useCart.ts": None})
    assert found() == {lines[0]: "Use `@/time/dates`", lines[1]: None, lines[2]: None}


def test_a_variable_or_a_string_does_not_keep_a_function_that_is_gone(repo, found):
    lines = ["Call `tax_rate()`", "Call `send_mail()`", "Call `load_plan()`"]
    code = "def tax_rate():\n    pass\ndef send_mail():\n    pass\ndef load_plan():\n    pass\n"
    repo.commit({"CLAUDE.md": "\n".join(lines), "shop.py": code})
    code = 'from plans import load_plan\ndef total(tax_rate):\n    log("send_mail", tax_rate)\n'
    repo.commit({"shop.py": code})
    assert found() == {lines[0]: None, lines[1]: None}
