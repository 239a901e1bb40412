import json
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE))


def installed_version(package):
    manifest = HERE / "node_modules" / package / "package.json"
    return json.loads(manifest.read_text())["version"] if manifest.exists() else None


@pytest.fixture(scope="session", autouse=True)
def pinned_hosts():
    pinned = json.loads((HERE / "package.json").read_text())["dependencies"]
    if any(installed_version(package) != version for package, version in pinned.items()):
        subprocess.run(
            ["npm", "install", "--no-audit", "--no-fund", "--no-package-lock"], cwd=HERE, check=True
        )
