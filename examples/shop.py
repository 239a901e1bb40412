"""A small repository whose CLAUDE.md was true until the code moved on: `python examples/shop.py FOLDER`."""

import json
import os
import subprocess
import sys
from pathlib import Path

from memvet.language.messages import tr

PRICES = 'TAX = os.environ["TAX_RATE"]\n\n\ndef add_tax(cents):\n    return round(cents * (1 + float(TAX)))\n'


def instructions() -> str:
    return tr(
        "# Shop\n\n"
        "- Never store a price as a float.\n"
        "- Prices are worked out in `src/prices.py`.\n"
        "- Run `npm run test:unit` before a commit.\n"
        "- Every total goes through `add_tax()`.\n"
        "- Deploy with `scripts/deploy.sh`.\n",
        "# 商店\n\n"
        "- 价格一律不用浮点数存储。\n"
        "- 价格的计算在 `src/prices.py` 中。\n"
        "- 提交前运行 `npm run test:unit`。\n"
        "- 所有总价都要经过 `add_tax()`。\n"
        "- 用 `scripts/deploy.sh` 部署。\n",
    )


def history() -> list[tuple[str, str, dict[str, str | None]]]:
    """Each commit's day, its subject, and the files that it writes or removes."""
    first = {
        "CLAUDE.md": instructions(),
        "package.json": json.dumps({"scripts": {"test:unit": "vitest run"}}),
        "src/prices.py": PRICES,
        "scripts/deploy.sh": "rsync -a build/ shop:/srv\n",
    }
    return [
        ("2026-01-12", tr("Open the shop", "商店开张"), dict(first)),
        (
            "2026-03-02",
            tr("Group billing", "归拢计费代码"),
            {"src/prices.py": None, "src/billing/prices.py": PRICES},
        ),
        (
            "2026-04-20",
            tr("Shorten scripts", "精简脚本名"),
            {"package.json": json.dumps({"scripts": {"test": "vitest run"}})},
        ),
        ("2026-06-08", tr("Deploy from CI", "改由 CI 部署"), {"scripts/deploy.sh": None}),
    ]


def build(folder: Path) -> Path:
    folder.mkdir(parents=True)

    def git(*arguments: str, day: str = "2026-01-01") -> None:
        who = {"NAME": "Demo", "EMAIL": "demo@example.invalid", "DATE": f"{day}T12:00:00Z"}
        settings = {
            f"GIT_{role}_{name}": each for role in ("AUTHOR", "COMMITTER") for name, each in who.items()
        }
        # The user's own hooks and signing key have no part in a demo.
        settings |= {"GIT_CONFIG_GLOBAL": os.devnull}
        subprocess.run(
            ["git", *arguments], cwd=folder, env=os.environ | settings, check=True, capture_output=True
        )

    git("init")
    for day, subject, files in history():
        for name, text in files.items():
            if text is None:
                git("rm", name)
            else:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text, encoding="utf-8")
        git("add", "-A")
        git("commit", "-m", subject, day=day)
    return folder


if __name__ == "__main__":
    build(Path(sys.argv[1]))
