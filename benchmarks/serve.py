"""How soon `kansosen serve` answers, and what a crowd costs it. It reads /proc, so needs Linux.

Usage: python3 benchmarks/serve.py target/release/kansosen examples/self-play.kif
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

CROWD = 20
CROWD_NODES = "1000"
REPORT_GAMES = 500
LIVE_MOVES = 20
BETWEEN_MOVES = 0.3


@dataclass
class Server:
    host: str
    process: int
    library: Path

    def send(self, method: str, path: str, body: bytes = b"") -> HTTPResponse:
        connection = HTTPConnection(self.host)
        connection.request(method, path, body, {"Connection": "close"})
        return connection.getresponse()

    def add(self, record: bytes) -> str:
        added = json.load(self.send("POST", "/api/games", record))
        return f"/api/games/{added['games'][0]['id']}"

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process}/stat").read_text().rsplit(")")[-1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def serve(program: str, *options: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as library:
        command = [program, "serve", "--port", "0", "--library", library, *options]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process:
            try:
                assert process.stdout
                host = urlsplit(process.stdout.readline()).netloc
                yield Server(host, process.pid, Path(library))
            finally:
                process.kill()


def wait_for(stream: HTTPResponse, field: str) -> Any:
    return next(event[field] for event in map(json.loads, stream) if field in event)


def opening(program: str, record: bytes) -> None:
    with serve(program) as server:
        start = time.perf_counter()
        game = server.add(record)
        server.send("GET", game).read()
        print(f"record to board: {time.perf_counter() - start:.2f} s")
        with server.send("POST", f"{game}/review") as stream:
            wait_for(stream, "entry")
            print(f"record to first figure: {time.perf_counter() - start:.2f} s")
        before = server.cpu_seconds()
        time.sleep(3)
        print(f"CPU in the 3 s after closing: {server.cpu_seconds() - before:.2f} s")


def live(program: str, record: bytes) -> None:
    """Each move comes while the full search of the one before is still running."""
    lines = record.splitlines(keepends=True)
    middle = len(lines) // 2
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.kif")
        file.write_bytes(b"".join(lines[:middle]))
        with serve(program, "--follow", str(file)) as server:
            stream, waits = server.send("GET", "/api/live"), []
            wait_for(stream, "headline")
            for line in lines[middle : middle + LIVE_MOVES]:
                time.sleep(BETWEEN_MOVES)
                start = time.perf_counter()
                with file.open("ab") as growing:
                    growing.write(line)
                wait_for(stream, "game")
                wait_for(stream, "headline")
                waits.append(time.perf_counter() - start)
    median, longest = statistics.median(waits), max(waits)
    print(f"live move to first figure: median {median:.2f} s, longest {longest:.2f} s")


def crowd(program: str, record: bytes) -> None:
    with serve(program, "--nodes", CROWD_NODES) as server:

        def review(number: int) -> int:
            game = server.add(record + f"*{number}\n".encode())
            answer = server.send("POST", f"{game}/review")
            if answer.status == 200:
                wait_for(answer, "review")
            return answer.status

        review(CROWD)
        alone = server.peak_megabytes()
        with ThreadPoolExecutor(CROWD) as pool:
            statuses = list(pool.map(review, range(CROWD)))
        print(
            f"{CROWD} reviews at once: {statuses.count(200)} finished, "
            f"{statuses.count(503)} busy; peak {server.peak_megabytes():.0f} MB, "
            f"against {alone:.0f} MB for one"
        )


def report(program: str, record: bytes) -> None:
    """The library holds copies of one reviewed game, whose sides get different names."""
    record = b"Another".join(record.rsplit(b"Kansosen", 1))
    with serve(program, "--nodes", CROWD_NODES) as server:
        wait_for(server.send("POST", f"{server.add(record)}/review"), "review")
        [game] = server.library.glob("games/*.game")
        for number in range(1, REPORT_GAMES):
            shutil.copy(game, game.with_stem(f"{number:016x}"))
        start = time.perf_counter()
        heading = json.load(server.send("GET", "/api/player"))["report"]["heading"]
        print(f"report on {heading['en']} {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    for measure in opening, live, crowd, report:
        measure(sys.argv[1], Path(sys.argv[2]).read_bytes())
