"""Whether the owner has switched memvet off, for this project or for this conversation."""

import os

from memvet.language.messages import tr
from memvet.model.errors import Problem
from memvet.storage.store import Store


def switched_off(store: Store) -> Problem | None:
    if os.environ.get("MEMVET_OFF", "").lower() not in ("", "0", "false", "no"):
        where = tr("for this conversation (MEMVET_OFF)", "在本次对话中（MEMVET_OFF）")
    elif store.project and store.project.off:
        where = tr(
            "in this project (`memvet project on` resumes)", "在本项目中（`memvet project on` 可恢复）"
        )
    else:
        return None
    message = tr(
        f"The owner has switched memory off {where}, so nothing is served or kept.",
        f"所有者已{where}关闭记忆，因此不会提供或保存任何内容。",
    )
    return Problem("switched_off", message)
