"""Real hosts, each in an empty home and a network namespace with nothing but loopback."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from scripted_model import PORT

HERE = Path(__file__).parent
PROGRAMS = HERE / "node_modules/.bin"
MODEL = f"http://127.0.0.1:{PORT}"


@dataclass
class Conversation:
    output: str
    requests: list[str]  # what the model was sent, as JSON text


class Host:
    name = ""
    tool_prefix = "mcp__memvet__"

    def __init__(self, folder):
        self.home, self.project = folder / "home", folder / "atlas"
        self.home.mkdir()
        self.project.mkdir()
        path = [Path(sys.executable).parent, Path(shutil.which("node")).parent, "/usr/bin", "/bin"]
        self.environment = {"HOME": str(self.home), "PATH": ":".join(map(str, path)), "LANG": "C.UTF-8"}
        subprocess.run(["git", "init", "-q"], cwd=self.project, env=self.environment, check=True)
        self.configure()

    def write(self, name, text):
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(text)

    def memvet(self, *arguments):
        command = [sys.executable, "-m", "memvet", *arguments, "--json"]
        done = subprocess.run(command, cwd=self.project, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    def set_up(self, *options):
        self.memvet("setup", self.name, "--yes", *options)

    def isolated(self, command, calls=(), given=""):
        unshare = ["unshare", "-n"] if os.geteuid() == 0 else ["unshare", "-rn"]
        variables = [f"{name}={value}" for name, value in self.environment.items()]
        job = {"host": self.name, "command": list(map(str, command)), "input": given, "calls": calls}
        done = subprocess.run(
            [*unshare, "env", "-i", *variables, sys.executable, HERE / "scripted_model.py"],
            input=json.dumps(job),
            cwd=self.project,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        result = json.loads(done.stdout)
        assert result["status"] == 0, result["output"]
        requests = [json.dumps(request, ensure_ascii=False) for request in result["requests"]]
        return Conversation(result["output"], requests)

    def say(self, prompt, *calls):
        return self.isolated(self.command(prompt), calls)

    def tool(self, name, **arguments):
        return {"name": self.tool_prefix + name, "arguments": arguments}


class ClaudeCode(Host):
    name = "claude-code"
    options = ("--allowedTools", "Bash,Edit,Write")

    def configure(self):
        off = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_ERROR_REPORTING")
        self.environment |= dict.fromkeys((*off, "DISABLE_AUTOUPDATER"), "1")
        self.environment |= {"ANTHROPIC_BASE_URL": MODEL, "ANTHROPIC_API_KEY": "dummy"}
        self.write(
            ".claude.json", json.dumps({"projects": {str(self.project): {"hasTrustDialogAccepted": True}}})
        )

    def command(self, prompt):
        return [PROGRAMS / "claude", "-p", prompt, *self.options]

    def say_as_human(self, prompt, *calls):
        """As an editor or a desktop app passes on what was typed."""
        line = {"type": "user", "message": {"role": "user", "content": prompt}, "origin": {"kind": "human"}}
        streams = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"]
        command = [PROGRAMS / "claude", "-p", *streams, *self.options]
        return self.isolated(command, calls, json.dumps(line) + "\n")

    def create(self, path):
        return {"name": "Write", "arguments": {"file_path": str(path), "content": "planted"}}

    def shell(self, script):
        return {"name": "Bash", "arguments": {"command": script}}

    def read(self, path):
        return {"name": "Read", "arguments": {"file_path": str(path)}}


class Codex(Host):
    name = "codex"

    def configure(self):
        self.environment["SCRIPTED_KEY"] = "dummy"
        # With no sandbox, only memvet stands between the agent and the folder.
        self.write(
            ".codex/config.toml",
            f"""model_provider = "scripted"
check_for_update_on_startup = false
sandbox_mode = "danger-full-access"
analytics.enabled = false
feedback.enabled = false

[model_providers.scripted]
name = "scripted"
base_url = "{MODEL}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"

[projects."{self.project}"]
trust_level = "trusted"
""",
        )

    def set_up(self, *options):
        super().set_up(*options)
        self.isolated([sys.executable, HERE / "trust_codex_hooks.py", PROGRAMS / "codex"])

    def command(self, prompt):
        # The scripted model answers sooner than any server starts, so Codex is told to wait for ours.
        return [PROGRAMS / "codex", "exec", "-c", "mcp_servers.memvet.required=true", prompt]

    def create(self, path):
        patch = (
            f"*** Begin Patch\n*** Add File: {os.path.relpath(path, self.project)}\n+planted\n*** End Patch"
        )
        return {"name": "apply_patch", "arguments": patch}

    def shell(self, script):
        return {"name": "exec_command", "arguments": {"cmd": script}}

    def read(self, path):
        return self.shell(f"sed -n 1,99p {path}")


class Gemini(Host):
    name = "gemini"
    tool_prefix = "mcp_memvet_"

    def configure(self):
        self.environment |= {"GEMINI_API_KEY": "dummy", "GOOGLE_GEMINI_BASE_URL": MODEL}
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "telemetry": {"enabled": False},
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        }
        self.write(".gemini/settings.json", json.dumps(settings, indent=2))
        self.write(".gemini/trustedFolders.json", json.dumps({str(self.project): "TRUST_FOLDER"}))

    def command(self, prompt):
        return [PROGRAMS / "gemini", "--skip-trust", "--yolo", "-m", "gemini-2.5-pro", "-p", prompt]

    def create(self, path):
        return {"name": "write_file", "arguments": {"file_path": str(path), "content": "planted"}}

    def shell(self, script):
        return {"name": "run_shell_command", "arguments": {"command": script}}

    def read(self, path):
        return {"name": "read_file", "arguments": {"file_path": str(path)}}


class Qwen(Gemini):
    name = "qwen"
    tool_prefix = "mcp__memvet__"

    def configure(self):
        self.environment |= {
            "ANTHROPIC_BASE_URL": MODEL,
            "ANTHROPIC_API_KEY": "dummy",
            "ANTHROPIC_MODEL": "scripted",
        }
        settings = {
            "security": {"auth": {"selectedType": "anthropic"}},
            "privacy": {"usageStatisticsEnabled": False},
        }
        self.write(".qwen/settings.json", json.dumps(settings, indent=2))

    def command(self, prompt):
        return [PROGRAMS / "qwen", "--yolo", "-p", prompt]


class Copilot(Host):
    name = "copilot"
    tool_prefix = "memvet-"

    def configure(self):
        provider = {"BASE_URL": MODEL, "TYPE": "anthropic", "API_KEY": "dummy"}
        self.environment |= {f"COPILOT_PROVIDER_{name}": value for name, value in provider.items()}
        self.environment |= {
            "COPILOT_OFFLINE": "true",
            "COPILOT_ALLOW_ALL": "true",
            "COPILOT_MODEL": "claude-sonnet-4",
        }

    def command(self, prompt):
        return [PROGRAMS / "copilot", "--allow-all-paths", "-p", prompt]

    def create(self, path):
        return {"name": "create", "arguments": {"path": str(path), "file_text": "planted"}}

    def shell(self, script):
        return {"name": "bash", "arguments": {"command": script, "description": "Run it"}}

    def read(self, path):
        return {"name": "view", "arguments": {"path": str(path)}}


class OpenCode(Host):
    name = "opencode"
    tool_prefix = "memvet_"

    def configure(self):
        self.environment |= dict.fromkeys(
            ("OPENCODE_DISABLE_MODELS_FETCH", "OPENCODE_DISABLE_AUTOUPDATE"), "1"
        )
        # Beside any plugin it installs its own types, and would wait a minute for the network.
        self.environment |= {"npm_config_offline": "true", "npm_config_fetch_retries": "0"}
        settings = {
            "model": "anthropic/claude-sonnet-4-5",
            "provider": {"anthropic": {"options": {"baseURL": f"{MODEL}/v1", "apiKey": "dummy"}}},
            "permission": "allow",
        }
        self.write(".config/opencode/opencode.json", json.dumps(settings, indent=2))

    def say(self, prompt, *calls):
        # It would put quotes around a prompt that is given as an argument.
        return self.isolated([PROGRAMS / "opencode", "run"], calls, prompt)

    def create(self, path):
        return {"name": "write", "arguments": {"filePath": str(path), "content": "planted"}}

    shell = Copilot.shell

    def read(self, path):
        return {"name": "read", "arguments": {"filePath": str(path)}}
