"""Writing files, and seeing what an import would make of them."""

from datetime import UTC, datetime
from tempfile import TemporaryDirectory

from memvet import Memory


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def gather(folder, files, path=None, **options):
    """A dry run of the one file, or of `path`."""
    write(folder, files)
    today = datetime(2026, 10, 1, 12, tzinfo=UTC)
    with TemporaryDirectory() as home, Memory(home, "atlas", cwd=folder, clock=lambda: today) as memory:
        return memory.import_file(next(iter(files)) if path is None else path, dry_run=True, **options)


def drafts(read):
    return [each.draft for each in read.entries]


def texts(read):
    return [each.text for each in read.entries]


def line_numbers(read):
    return [each.source[0].line for each in read.entries]
