"""Checks that the program opens the page when a terminal starts it with no arguments.

Usage: double_click.py KANSOSEN
"""

import os
import pty
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import contextmanager
from pathlib import Path

KANSOSEN = sys.argv[1]


@contextmanager
def clicked(home):
    """Gives the program and its terminal. The browser only notes its link."""
    browser = Path(home, "xdg-open")
    browser.write_text(f'#!/bin/sh\necho "$1" >{home}/link\n')
    browser.chmod(0o755)
    os.mkfifo(Path(home, "link"))
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    env = {"HOME": home, "PATH": home, "LANG": "en"}
    with subprocess.Popen([KANSOSEN], env=env, **streams) as program:
        os.close(theirs)
        try:
            with open(ours, "r+b", buffering=0) as terminal:
                yield program, terminal
        finally:
            program.kill()


with tempfile.TemporaryDirectory() as home, clicked(home):
    link = Path(home, "link").read_text().strip()
    assert link.startswith("http://127.0.0.1:"), link
    assert b"Kansosen" in urllib.request.urlopen(link).read()

with tempfile.TemporaryDirectory() as home:
    # A file stands where the library's folder should.
    Path(home, ".local").touch()
    with clicked(home) as (program, terminal):
        said = b""
        while b"Press Enter" not in said:
            said += terminal.readline()
        assert b".local" in said and program.poll() is None, said
        terminal.write(b"\n")
        assert program.wait() == 1

piped = subprocess.run([KANSOSEN], capture_output=True, check=False)
assert piped.returncode == 2 and b"Usage" in piped.stderr
print("A double click opens the page, and a failure stays on the screen.")
