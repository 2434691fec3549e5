"""How many castles, openings and tesuji are named as others labelled them.

    python3 benchmarks/names.py KANSOSEN ../shared/names [--split test] [--misses]

Japanese names are compared without 囲い, 戦法, ▲ and △. 力戦 is left out, and so is a tesuji that
Kansosen does not know.
"""

import argparse
import csv
import json
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

Row = dict[str, str]


def plain(name: str) -> str:
    return re.sub("囲い|戦法|▲|△", "", name)


def formations(kansosen: str, *args: str, text: str = "") -> list[Any]:
    command = [kansosen, "formations", *args, "--format", "json"]
    lines = subprocess.check_output(command, input=text, encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def reports(kansosen: str, rows: list[Row], start: str) -> list[tuple[Row, Any]]:
    games = [json.dumps({"start": row[start], "moves": row["moves"]}) for row in rows]
    return list(
        zip(rows, formations(kansosen, "-", text="\n".join(games)), strict=True)
    )


def has_formation(row: Row, report: Any) -> bool:
    sides = ["black", "white"] if row["side"] == "?" else [row["side"]]
    found = [it for side in sides for it in report[side][row["kind"] + "s"]]
    return plain(row["name_ja"]) in [plain(it["name"]["ja"]) for it in found]


def has_tesuji(row: Row, report: Any) -> bool:
    found = report["black"]["tesuji"] + report["white"]["tesuji"]
    return row["theme"] in [it["name"]["ja"] for it in found if it["ply"] == 1]


def tell(title: str, results: list[tuple[str, bool]], misses: bool) -> None:
    named = sum(is_named for _, is_named in results)
    print(f"{title}: {named} of {len(results)} ({named / len(results):.1%})")
    if misses:
        missed = Counter(name for name, is_named in results if not is_named)
        print(*(f"{name}:{count}" for name, count in missed.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kansosen")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=["train", "test"], default="train")
    parser.add_argument("--misses", action="store_true", help="list the names missed")
    args = parser.parse_args()

    def read(name: str) -> list[Row]:
        with (args.folder / name).open(encoding="utf-8") as file:
            rows = csv.DictReader(file, delimiter="\t")
            return [row for row in rows if row["split"] == args.split]

    rows = [row for row in read("formations.tsv") if row["name_ja"] != "力戦"]
    named = reports(args.kansosen, rows, "start")
    results = [(row["name_ja"], has_formation(row, it)) for row, it in named]
    tell("formations", results, args.misses)

    known = {it["name"]["ja"] for it in formations(args.kansosen, "--list-tesuji")}
    rows = [row for row in read("tesuji.tsv") if row["theme"] in known]
    named = reports(args.kansosen, rows, "sfen")
    tell(
        "tesuji",
        [(row["theme"], has_tesuji(row, it)) for row, it in named],
        args.misses,
    )


if __name__ == "__main__":
    main()
