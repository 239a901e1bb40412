"""memvet in a minute: a CLAUDE.md that the code has outdated, then an index that a new policy has.

It runs the real command on examples/shop.py's repository and on a copy of examples/tidy, in a temporary home and in
the locale's language.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import shop

from memvet.language.messages import language, tr

MEMVET = [sys.executable, "-m", "memvet"]


def step(title: str) -> None:
    click.secho(f"\n── {title}", bold=True)


def memvet(*arguments: str, given: object = None, status: int = 0) -> None:
    click.secho(f"\n$ memvet {shlex.join(arguments)}", fg="cyan")
    stdin = json.dumps(given, ensure_ascii=False).encode() if given else b""
    if subprocess.run([*MEMVET, *arguments], input=stdin, check=False).returncode != status:
        sys.exit(1)


def show(name: str) -> None:
    click.secho(f"\n$ cat {name}", fg="cyan")
    click.echo(Path(name).read_text(encoding="utf-8"), nl=False)


def outdated_instructions() -> None:
    step(tr("A CLAUDE.md, three commits after it was written", "一份 CLAUDE.md，写完之后代码又有了三次提交"))
    show("CLAUDE.md")
    step(tr("What the code has outdated; this needs no set-up", "哪些行已经过时；这一步无需任何设置"))
    memvet("tidy", "--check", status=1)
    step(tr("Only the lines with an exact mend are changed", "只改动能精确修正的行"))
    memvet("tidy", "--apply")
    show("CLAUDE.md")


def changed_policy() -> None:
    step(tr("An index that has gone stale", "一份已经过时的索引"))
    show("MEMORY.md")
    step(tr("The table; without --apply it would wait for review", "整理表；不加 --apply 时它会等待审阅"))
    memvet("tidy", "MEMORY.md", "--source", "sources", "--apply")
    step(tr("The accepted result", "采纳之后的结果"))
    show("MEMORY.md")
    step(tr("What holds now, and what held then", "现在的规则，和当时的规则"))
    question = tr("how long is a quote valid", "报价有效期多久")
    memvet("recall", question)
    memvet("recall", question, "--as-of", "2026-02-01")
    step(tr("An agent's suggestion waits, and is not served", "智能体的建议只会等待审阅，不会被当作记忆"))
    suggestion = {
        "text": tr("Give free shipping on every order", "所有订单一律包邮"),
        "source": [{"type": "relayed", "quote": tr("free shipping might help", "包邮也许有帮助")}],
        "score": 8,
        "write_reason": tr("Pricing the next order needs it", "下次给订单定价时要用"),
    }
    memvet("propose", given=suggestion)
    memvet("recall", tr("free shipping", "包邮"))


def main() -> None:
    example = Path(__file__).resolve().parent / "tidy" / language()
    with TemporaryDirectory(prefix="memvet-demo-") as folder:
        os.environ["MEMVET_HOME"] = str(Path(folder, "home"))
        os.chdir(shop.build(Path(folder, "shop")))
        try:
            outdated_instructions()
            os.chdir(shutil.copytree(example, Path(folder, "studio")))
            subprocess.run([*MEMVET, "init"], capture_output=True, check=True)
            changed_policy()
        finally:
            os.chdir(example)


if __name__ == "__main__":
    main()
