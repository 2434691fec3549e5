"""The tests run against the installed package, and compare it with the program at $KANSOSEN."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def example():
    return ROOT / "examples" / "self-play.kif"


@pytest.fixture(scope="session")
def command():
    program = os.environ.get("KANSOSEN", ROOT / "target" / "release" / "kansosen")

    def run(*args):
        argv = [program, "--lang", "en", *map(str, args)]
        return subprocess.run(argv, capture_output=True, check=True).stdout

    return run


@pytest.fixture(scope="session")
def command_json(command):
    return lambda *args: [
        json.loads(line) for line in command(*args, "--format", "json").splitlines()
    ]
