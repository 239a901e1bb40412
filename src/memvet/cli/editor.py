"""The owner's editor, and the drafts written in it."""

import os
import shlex
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from memvet.model.errors import MemvetError, shown
from memvet.text.language import tr


def chosen_editor() -> str | None:
    """None if there is none, or if the output goes to a file, which then wants the text itself."""
    with suppress(OSError, ValueError):
        if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            return None
    return os.environ.get("VISUAL") or os.environ.get("EDITOR") or None


def edit(editor: str, path: Path) -> None:
    try:
        subprocess.run([*shlex.split(editor, posix=os.name == "posix"), str(path)], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        message = tr(
            f"The editor {shown(editor)} failed, so nothing was saved. Check $EDITOR, or use --print and --file.",
            f"编辑器 {shown(editor)} 运行失败，未保存任何内容。请检查 $EDITOR，或改用 --print 和 --file。",
        )
        raise MemvetError("editor_failed", message) from None
