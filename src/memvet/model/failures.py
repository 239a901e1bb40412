"""Failures of the disk or the database, in the owner's terms."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from memvet.language.messages import tr
from memvet.model.errors import MemvetError

_CODES = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EFBIG: "disk_full",
    errno.EROFS: "read_only",
    errno.EACCES: "read_only",
    errno.EPERM: "read_only",
}


def storage_failure(code: str, place: object, cause: str) -> MemvetError:
    messages = {
        "disk_full": tr(
            f"The disk that holds {place} is full. Free some space and try again.",
            f"{place} 所在的磁盘已满。请腾出空间后重试。",
        ),
        "read_only": tr(
            f"Cannot write to {place}: it is read-only, or permission is denied. Check its permissions; "
            "an agent in a sandbox should use the MCP tools.",
            f"无法写入 {place}：它是只读的，或没有权限。请检查权限；沙箱中的智能体请改用 MCP 工具。",
        ),
        "busy": tr(
            f"{place} is busy with another writer. Try again in a moment.",
            f"{place} 正被其他进程写入。请稍后重试。",
        ),
        "damaged_ledger": tr(
            f"{place} is damaged ({cause}). Run `memvet rebuild` to restore it from the folder.",
            f"{place} 已损坏（{cause}）。请运行 `memvet rebuild` 从文件夹恢复。",
        ),
        "io_error": tr(
            f"Cannot use {place}: {cause}. Check the path, and that the disk is not full, then try again.",
            f"无法使用 {place}：{cause}。请检查路径，并确认磁盘未满，然后重试。",
        ),
    }
    return MemvetError(code, messages[code])


@contextmanager
def disk_errors(place: object) -> Iterator[None]:
    """Raise a failure of the disk, or of memory, as a `MemvetError`."""
    try:
        yield
    except OSError as error:
        code = _CODES.get(error.errno or 0, "io_error")
        raise storage_failure(code, error.filename or place, error.strerror or str(error)) from error
    except MemoryError:
        message = tr(
            "The machine ran out of memory, and the step in hand was not saved. Free some, or split the input.",
            "内存不足，当前这一步没有保存。请释放一些内存，或把输入拆小。",
        )
        raise MemvetError("out_of_memory", message) from None
    except UnicodeEncodeError as error:
        cause = tr(
            "the locale cannot spell a file's name; use a UTF-8 one",
            "当前区域设置无法表示文件名，请改用 UTF-8",
        )
        raise storage_failure("io_error", place, cause) from error
