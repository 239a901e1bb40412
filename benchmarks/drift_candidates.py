"""The lines to label for benchmarks/drift.py: `python -m benchmarks.drift_candidates CLONE...`.

It uses nothing of memvet's, and casts far wider: any token of an old instruction file that matched a path, a word of the
code or a manifest's key and matches none now, and any version. Each line is printed with that evidence, to be judged.
"""

import re
import subprocess
import sys
from pathlib import Path

INSTRUCTIONS = re.compile(
    r"(^|/)(CLAUDE|AGENTS|GEMINI)\.md$|^\.github/copilot-instructions\.md$|^\.cursorrules$"
    r"|^(\.cursor/rules|\.claude/rules|\.clinerules)/.*\.mdc?$"
)
MANIFESTS = re.compile(
    r"(?i)(^|/)(package\.json|makefile|justfile|pyproject\.toml|cargo\.toml|go\.mod|\.nvmrc|\.\w+-version)$"
)
PROSE = re.compile(r"(?i)\.(mdx?|mdc|rst|txt|lock|snap|svg)$|-lock\.|changelog")


def git(clone: Path, *arguments: str) -> str:
    ran = subprocess.run(["git", "-C", clone, "-c", "core.quotepath=off", *arguments], capture_output=True)
    return ran.stdout.decode(errors="replace")


def seven_months_back(clone: Path) -> str:
    last = int(git(clone, "log", "-1", "--format=%ct"))
    return git(clone, "rev-list", "-1", "--first-parent", f"--before={last - 213 * 86400}", "HEAD").strip()


def old_files(clone: Path) -> dict[str, str]:
    """Each instruction file as it was, but not links, nor those whose whole folder is gone."""
    then = seven_months_back(clone)
    listed = [line.split(None, 3) for line in git(clone, "ls-tree", "-r", then).splitlines()]
    return {
        path: git(clone, "cat-file", "blob", blob)
        for mode, _, blob, path in listed
        if mode != "120000"
        and INSTRUCTIONS.search(path)
        and (path[0] == "." or (clone / path).parent.exists())
    }


def tails(paths: list[str]) -> set[str]:
    found = set()
    for parts in (path.split("/") for path in paths):
        found |= {"/".join(parts[a:b]) for b in range(len(parts) + 1) for a in range(b)}
    return found | {each.rpartition(".")[0] for each in found if "/" in each}


def words(clone: Path, commits: list[str], comments: bool) -> set[str]:
    """The words of the code at these commits."""
    listed = [
        line.split(None, 3) for commit in commits for line in git(clone, "ls-tree", "-r", commit).splitlines()
    ]
    blobs = sorted({blob for _, kind, blob, path in listed if kind == "blob" and not PROSE.search(path)})
    found: set[bytes] = set()
    for start in range(0, len(blobs), 1000):
        asked = "".join(f"{blob}\n" for blob in blobs[start : start + 1000]).encode()
        code = subprocess.run(
            ["git", "-C", clone, "cat-file", "--batch"], input=asked, capture_output=True
        ).stdout
        found.update(
            re.findall(rb"\w{3,}", code if comments else re.sub(rb"(?m)^[ \t]*(#|//|\*).*", b"", code))
        )
    return {each.decode() for each in found}


def dropped_keys(clone: Path, ever: set[str]) -> set[str]:
    """The first word of each line that some manifest had, and has no longer."""
    keys = set()
    for path in (each for each in ever if MANIFESTS.search(each) and each.count("/") < 3):
        removed = re.findall(
            r'(?m)^-\s*"?([\w:.-]*\w)"?(?: \w+)*:', git(clone, "log", "-p", "-U0", "--format=", "--", path)
        )
        now = git(clone, "show", f"HEAD:{path}")
        keys |= {
            each for each in set(removed) if not re.search(rf'(?m)^\s*"?{re.escape(each)}"?(?: \w+)*:', now)
        }
    return keys


def candidates(clone: Path) -> None:
    now = git(clone, "ls-tree", "-r", "--name-only", "HEAD").splitlines()
    ever = set(git(clone, "log", "--no-renames", "--name-only", "--format=", "HEAD").split("\n")) - {""}
    places = {"/".join(path.split("/")[:end]) for path in ever for end in range(1, 12)}
    emptied = {each for each in places if not (clone / each).exists()}
    gone = tails(list(ever)) - tails(now)
    earlier = git(clone, "rev-list", "--first-parent", seven_months_back(clone)).split()
    lost = words(clone, earlier[:: len(earlier) // 8 + 1], True) - words(clone, ["HEAD"], False)
    keys = dropped_keys(clone, ever)
    for path, text in old_files(clone).items():
        folder = path.rpartition("/")[0]
        moved = emptied | {each.removeprefix(f"{folder}/") for each in emptied}
        leaves = {each.rpartition("/")[2] for each in emptied}
        for number, line in enumerate(text.split("\n"), 1):
            tokens = {each.strip("./:") for each in re.findall(r"[\w./:@-]+", line, re.ASCII)}
            names = {
                each for token in tokens for each in (token, *token.split(":"), token.removeprefix("@/"))
            }
            names = {each for each in names if re.search("[./]", each) or f"{each}/" in line}
            found = [f"path {each}" for each in names & gone]
            found += [f"moved {each}" for each in names & (leaves if "──" in line else moved) - gone]
            found += [
                f"word {each}"
                for each in set(re.findall(r"\w{3,}", line, re.ASCII)) & lost
                if re.search(r"[a-z][A-Z]|._.", each) or f"`{each}" in line or f"{each}(" in line
            ]
            runs = re.findall(r"\b(?:npm|pnpm|yarn|bun|make|just) (?:run )?([\w:.-]+)", line)
            found += [f"target {each}" for each in keys.intersection(runs)]
            found += re.findall(
                r"\b[A-Z][\w.]+\W{1,5}v?\d+(?:\.\d+|\+|(?<=[a-z] \d\d)\b)|\b\w+ v\d+", line, re.ASCII
            )
            if found:
                print(f"{path}:{number}: {line.strip()[:110]}  <= {'; '.join(sorted(found))}")


if __name__ == "__main__":
    for each in sys.argv[1:]:
        print(f"== {Path(each).name}")
        candidates(Path(each))
