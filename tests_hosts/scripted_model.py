"""Run one command against a scripted model. This starts inside a network namespace of its own.

Standard input: {"host", "command", "input", "calls"}. The model makes each call in turn and then
says "Done." Standard output: the command's result, and every request that the model was sent.
"""

import fcntl
import json
import socket
import struct
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PORT = 8123


def anthropic(call, number):
    if call:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": call["name"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call["arguments"])}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "scripted"}
    stop = {"stop_reason": "tool_use" if call else "end_turn"}
    return [
        {"type": "message_start", "message": {**message, "content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    ]


def openai(call, number):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    if call and "namespace" in call:
        item = {**call, "type": "function_call", "call_id": f"call_{number}"}
        item["arguments"] = json.dumps(call["arguments"])
    elif call:
        script = f"text(await tools.{call['name']}({json.dumps(call['arguments'])}))"
        item = {"type": "custom_tool_call", "call_id": f"call_{number}", "name": "exec", "input": script}
    response = {"id": f"resp_{number}"}
    return [
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": response},
    ]


def google(call, number):
    part = {"functionCall": {"name": call["name"], "args": call["arguments"]}} if call else {"text": "Done."}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


# The other hosts can all speak to Anthropic's API.
APIS = {"codex": openai, "gemini": google}


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        job, requests = self.server.job, self.server.requests
        # Side requests, such as one for a title, come without tools, or from Codex with a format.
        of_the_turn = (
            "format" not in request.get("text", {}) if job["host"] == "codex" else request.get("tools")
        )
        call = job["calls"].pop(0) if of_the_turn and job["calls"] else None
        if of_the_turn:
            requests.append(request)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in APIS.get(job["host"], anthropic)(call, len(requests)):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *arguments):
        pass


def bring_up_loopback():
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "this is not an empty network namespace"
    set_flags, up = 0x8914, 0x1
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, set_flags, struct.pack("16sH22x", b"lo", up))


def main():
    bring_up_loopback()
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Model)
    server.job, server.requests = json.load(sys.stdin), []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    command, given = server.job["command"], server.job["input"]
    done = subprocess.run(command, input=given, capture_output=True, text=True, timeout=240)
    result = {"status": done.returncode, "output": done.stdout + done.stderr, "requests": server.requests}
    json.dump(result, sys.stdout)


if __name__ == "__main__":
    main()
