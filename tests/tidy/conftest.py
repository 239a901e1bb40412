import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples" / "tidy"


@pytest.fixture
def write():
    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def tidy(memory, write):
    """Writes an index and its sources, and reviews the one against the others."""

    def tidy(index, sources=None, **options):
        write("MEMORY.md", index)
        for name, content in (sources or {}).items():
            write(f"docs/{name}", content)
        return memory.tidy("MEMORY.md", ["docs"] if Path("docs").exists() else [], **options)

    return tidy


@pytest.fixture
def example():
    def example(language="en"):
        shutil.copytree(EXAMPLES / language, ".", dirs_exist_ok=True)
        return Path("MEMORY.md")

    return example
