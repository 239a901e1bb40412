"""What every section of a run is given."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

# Figures by row and column.
Table = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Run:
    data: Path
    scratch: Path
    sizes: list[int]
    mem0: Path | None
    model: str

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))
