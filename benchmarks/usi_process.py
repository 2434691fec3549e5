"""Just enough of a USI client to question an engine."""

import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

Options = Mapping[str, object]


class Engine:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout

    def ask(self, commands: str, answer: str) -> list[str]:
        """Sends the commands; returns the lines up to one that starts with `answer`."""
        print(commands, file=self.input, flush=True)
        lines = []
        for line in self.output:
            lines.append(line.strip())
            if line.startswith("info string Error"):
                break
            if line.startswith(answer):
                return lines
        raise SystemExit(f"no {answer} after {commands!r}; last heard: {lines[-3:]}")

    def static_score(self, position: str, command: str) -> int:
        return int(self.ask(f"{position}\n{command}", "eval ")[-1].split()[-1])

    def search(self, position: str, limit: str) -> tuple[int, float]:
        """The nodes and the seconds of one search from an empty table."""
        self.ask("usinewgame\nisready", "readyok")
        started = time.perf_counter()
        lines = self.ask(f"{position}\ngo {limit}", "bestmove")
        seconds = time.perf_counter() - started
        counts = [line.split(" nodes ")[1] for line in lines if " nodes " in line]
        return int(counts[-1].split()[0]), seconds


@contextmanager
def running(program: Path, options: Options) -> Iterator[Engine]:
    with subprocess.Popen(
        [program],
        cwd=program.parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        engine = Engine(process)
        try:
            engine.ask("usi", "usiok")
            lines = [
                f"setoption name {name} value {to}" for name, to in options.items()
            ]
            engine.ask("\n".join([*lines, "isready"]), "readyok")
            yield engine
        finally:
            process.kill()
