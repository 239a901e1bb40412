"""The stated limits."""

from memvet.language.messages import tr
from memvet.model.errors import BadSyntax, MemvetError

TEXT = 2_000
QUERY = 2_000
BODY = 64 * 1024
MESSAGE = 64 * 1024
EVIDENCE = 8
LIST = 64
HITS = 1_000
SOURCE_FILE = 10 * 1024 * 1024
UNPACKED = 50 * 1024 * 1024  # a document
RECORD_FILE = 1024 * 1024
IMPORT_FILE = 200 * 1024 * 1024
NESTING = 32
OPEN_CARDS = 50
INDEX_LINES = 200
INDEX_BYTES = 25_000


def within_characters(name: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise MemvetError(
            "too_long",
            tr(
                f"{name} has {len(text):,} characters; the limit is {limit:,}. Shorten or split it.",
                f"{name} 有 {len(text):,} 个字符，上限是 {limit:,}。请缩短或拆分。",
            ),
        )


def within_bytes(name: str, size: int, limit: int) -> None:
    if size > limit:
        named = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise MemvetError(
            "too_large",
            tr(
                f"{name} is larger than the limit of {named}. Shorten or split it.",
                f"{name} 超过了 {named} 的上限。请缩短或拆分。",
            ),
        )


def within_items(name: str, count: int, limit: int) -> None:
    if count > limit:
        raise MemvetError(
            "too_many",
            tr(
                f"{name} has {count:,} entries; the limit is {limit}. Keep the ones that matter.",
                f"{name} 有 {count:,} 项，上限是 {limit}。请只保留必要的。",
            ),
        )


def too_deep(line: int) -> BadSyntax:
    message = tr(
        f"This is nested deeper than the limit of {NESTING}. Flatten it.",
        f"嵌套超过了 {NESTING} 层的上限。请减少层级。",
    )
    return BadSyntax("too_deep", message, line)
