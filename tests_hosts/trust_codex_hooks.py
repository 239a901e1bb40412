"""Trust the installed hooks as Codex's /hooks screen does: through its app server, with its own hashes."""

import json
import subprocess
import sys
from pathlib import Path


def ask(server, method, params):
    print(json.dumps({"id": method, "method": method, "params": params}), file=server.stdin, flush=True)
    answer = next(each for each in map(json.loads, server.stdout) if each.get("id") == method)
    assert "result" in answer, answer
    return answer["result"]


with subprocess.Popen(
    [sys.argv[1], "app-server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
) as codex:
    ask(codex, "initialize", {"clientInfo": {"name": "test", "version": "0"}})
    hooks = ask(codex, "hooks/list", {"cwds": [str(Path.cwd())]})["data"][0]["hooks"]
    assert hooks, "Codex found no hooks"
    trusted = {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in hooks}
    edit = {"keyPath": "hooks.state", "value": trusted, "mergeStrategy": "upsert"}
    ask(codex, "config/batchWrite", {"edits": [edit]})
