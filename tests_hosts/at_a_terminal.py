"""Run a host at a terminal, and type at it. Standard input: a JSON list of what to type, each followed by Enter."""

import fcntl
import json
import os
import pty
import select
import signal
import struct
import sys
import termios
import time

PATIENCE = 90
# What a terminal answers when asked for the cursor's place, and for what it is.
ANSWERS = {b"\x1b[6n": b"\x1b[1;1R", b"\x1b[c": b"\x1b[?62c"}


def wait_for(terminal, words, settle=2.0):
    """Until the words are shown, and the screen has had time to settle."""
    shown, deadline, found = b"", time.monotonic() + PATIENCE, False
    while time.monotonic() < deadline:
        if select.select([terminal], [], [], 0.1)[0]:
            try:
                shown += (new := os.read(terminal, 65536))
            except OSError:
                sys.exit(f"The host ended: {shown.decode(errors='replace')[-3000:]}")
            os.write(terminal, b"".join(answer for asked, answer in ANSWERS.items() if asked in new))
        if not found and words.encode() in shown:
            found, deadline = True, time.monotonic() + settle
    assert found, shown.decode(errors="replace")[-3000:]


def main():
    ready, *command = sys.argv[1:]
    prompts = json.load(sys.stdin)
    pid, terminal = pty.fork()
    if not pid:
        os.execve(command[0], command, os.environ | {"TERM": "xterm-256color"})
    try:
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 50, 160, 0, 0))
        wait_for(terminal, ready, settle=5)
        for prompt in prompts:
            os.write(terminal, prompt.encode())
            # An Enter that comes with the words is taken for part of a paste.
            wait_for(terminal, "", settle=6)
            os.write(terminal, b"\r")
            wait_for(terminal, "Done", settle=3)
    finally:
        os.killpg(pid, signal.SIGKILL)


main()
