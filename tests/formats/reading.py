"""Writing files and reading them as an import does, with no store."""

from memvet.features.transfer.gather import Gathering


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def gather(folder, files, path=None, **options):
    """Reads the one file, or `path`."""
    write(folder, files)
    read = Gathering("2026-10-01", "project:atlas", folder, **options)
    read.read(folder / (next(iter(files)) if path is None else path))
    return read


def drafts(read):
    return [each.draft for each in read.found]


def texts(read):
    return [each.draft.text for each in read.found]
