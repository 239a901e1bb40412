"""What the owner typed in past conversations, read from the hosts' own files a line at a time.

No host promises its format, so a line that is not understood is counted and skipped.
"""

from collections.abc import Iterator
from pathlib import Path

from memvet.model.results import Progress, no_progress
from memvet.sources.transcripts import claude, codex, gemini
from memvet.sources.transcripts.lines import IsOurs, Reading, Transcript, Typed

__all__ = ["Reading", "Transcript", "Typed", "find", "typed_in"]


def find(root: Path, is_ours: IsOurs) -> list[Transcript]:
    """Those of conversations that began in a folder which `is_ours`, or that a host filed under `root`."""
    return [*claude.find(root, is_ours), *codex.find(is_ours), *gemini.find(root, is_ours)]


def typed_in(
    transcripts: list[Transcript], reading: Reading, progress: Progress = no_progress
) -> Iterator[Typed]:
    total = sum(each.size for each in transcripts)
    reading.tell = lambda done: progress("read", done >> 10, total >> 10)
    for transcript in transcripts:
        try:
            yield from transcript.read(transcript.path, reading)
        except OSError:
            reading.unread.append(str(transcript.path))
