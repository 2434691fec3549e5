"""How well reviews foretold blunders and results after move 60, with 95% intervals.

Prints the figures, and draws the calibration plots. Intervals come from resampling
whole games, but for the plot of blunders, whose bins may hold none: those are Wilson's.
"""

import argparse
import json
import math
import random
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

BLUNDER_LOSS = 0.3
SKIPPED_MOVES = 60
RESAMPLES = 200
RISK_BINS = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 1.01]
RATE_BINS = [0, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 1.01]
FEWEST_IN_BIN = 20
SIDE, MARGIN = 300, 64
COLOURS = ["#0b62a4", "#c96a00"]

Json = dict[str, Any]
Forecast = tuple[float, bool]


class Game(NamedTuple):
    """Ours come first in each pair, then the paper's risks or the engine's rates."""

    risks: tuple[list[Forecast], list[Forecast]]
    # Only where there were 30 points to lose.
    live: tuple[list[Forecast], list[Forecast]]
    results: tuple[list[Forecast], list[Forecast]]


class Point(NamedTuple):
    forecast: float
    observed: float
    low: float
    high: float


def rows(paths: list[Path]) -> list[Json]:
    lines = (line for path in paths for line in path.read_text("utf-8").splitlines())
    return [json.loads(line) for line in lines if line.strip()]


def verdict(entry: Json, label: Json | None) -> tuple[float, float]:
    """The win rate before a move and its loss, by the labels if there are any."""
    if label is None:
        return entry["win_rate"], entry["loss"]
    index = entry["ply"] - 1
    before, after = label["scores"][index : index + 2]
    rate, left = (1 / (1 + math.exp(-score / 600)) for score in (before, -after))
    return rate, 0 if entry["played"] == label["best"].split()[index] else rate - left


def read_game(record: Json, review: Json, label: Json | None) -> Game:
    game = Game(([], []), ([], []), ([], []))
    for entry in review["moves"][SKIPPED_MOVES:]:
        rate, loss = verdict(entry, label)
        for which, field in enumerate(("risk", "paper_risk")):
            game.risks[which].append((entry[field], loss >= BLUNDER_LOSS))
            if rate >= BLUNDER_LOSS:
                game.live[which].append(game.risks[which][-1])
        if record.get("winner"):
            black_moves = (entry["ply"] % 2 == 1) != (" w " in record["start"])
            won = black_moves == (record["winner"] == "black")
            # A confirming search is chosen with hindsight, which a forecast has not.
            first = entry.get("first_win_rate", entry["win_rate"])
            for which, rate in enumerate((entry["practical_win_rate"], first)):
                game.results[which].append((rate, won))
    return game


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def observed(forecasts: list[Forecast]) -> float:
    return ratio(sum(happened for _, happened in forecasts), len(forecasts))


def mean(forecasts: list[Forecast]) -> float:
    return ratio(sum(chance for chance, _ in forecasts), len(forecasts))


def log_loss(forecasts: list[Forecast], inverse_temperature: float = 1) -> float:
    total = 0.0
    for chance, happened in forecasts:
        given = min(max(chance if happened else 1 - chance, 1e-5), 1 - 1e-5)
        total += math.log1p((1 / given - 1) ** inverse_temperature)
    return ratio(total, len(forecasts))


def skill(forecasts: list[Forecast]) -> float:
    rate = observed(forecasts)
    base = -sum(share * math.log(share) for share in (rate, 1 - rate) if share > 0)
    return 1 - ratio(log_loss(forecasts), base)


def auc(forecasts: list[Forecast]) -> float:
    sound = sorted(chance for chance, happened in forecasts if not happened)
    bad = [chance for chance, happened in forecasts if happened]
    below = sum(bisect_left(sound, it) + bisect_right(sound, it) for it in bad)
    return ratio(below, 2 * len(sound) * len(bad))


def pooled(games: list[Game], field: str) -> list[list[Forecast]]:
    pairs = [getattr(game, field) for game in games]
    return [[it for pair in pairs for it in pair[which]] for which in (0, 1)]


def figures(games: list[Game], inverse_temperature: float) -> dict[str, float]:
    risks = pooled(games, "risks")[0]
    usual = mean(risks)
    flags = [(float(chance > usual), happened) for chance, happened in risks]
    found = {
        "forecast_over_observed": ratio(usual, observed(risks)),
        "mistakes_above_mean_risk": mean([it for it in flags if it[1]]),
        "positions_above_mean_risk": mean(flags),
    }
    live = pooled(games, "live")
    for name, measure in (("auc", auc), ("skill", skill)):
        ours, paper = map(measure, live)
        found |= {name: ours, f"paper_{name}": paper, f"{name}_gain": ours - paper}
    practical, engine = pooled(games, "results")
    ours, rescaled = log_loss(practical), log_loss(engine, inverse_temperature)
    return found | {
        "result_loss_practical": ours,
        "result_loss_engine": rescaled,
        "result_loss_gain": rescaled - ours,
    }


def resampled(games: list[Game]) -> Iterator[list[Game]]:
    draw = random.Random(1)
    return (draw.choices(games, k=len(games)) for _ in range(RESAMPLES))


def interval(values: list[float]) -> tuple[float, float]:
    ranked = sorted(value for value in values if not math.isnan(value)) or [math.nan]
    return ranked[int(len(ranked) * 0.025)], ranked[int(len(ranked) * 0.975)]


def binned(forecasts: list[Forecast], edges: list[float]) -> dict[int, list[Forecast]]:
    groups = groupby(sorted(forecasts), lambda it: bisect_right(edges, it[0]))
    bins = {index: list(group) for index, group in groups}
    return {index: it for index, it in bins.items() if len(it) >= FEWEST_IN_BIN}


def wilson(forecasts: list[Forecast]) -> Point:
    rate, weight = observed(forecasts), 1.96**2 / len(forecasts)
    centre = rate + weight / 2
    reach = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4)
    low, high = ((centre + sign * reach) / (1 + weight) for sign in (-1, 1))
    return Point(mean(forecasts), rate, low, high)


def result_points(games: list[Game], which: int) -> list[Point]:
    points = []
    for low, high in pairwise(RATE_BINS):
        parts = [[it for it in g.results[which] if low <= it[0] < high] for g in games]
        whole = [it for part in parts for it in part]
        if len(whole) >= FEWEST_IN_BIN:
            counts = [(sum(won for _, won in part), len(part)) for part in parts]
            draw = random.Random(1)
            samples = (draw.choices(counts, k=len(counts)) for _ in range(RESAMPLES))
            rates = [ratio(*map(sum, zip(*it, strict=True))) for it in samples]
            points.append(Point(mean(whole), observed(whole), *interval(rates)))
    return points


def text(x: float, y: float, words: str, style: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def path(steps: str, colour: str) -> str:
    return f'<path d="{steps}" stroke="{colour}" fill="none"/>'


def panel(
    title: str,
    series: dict[str, list[Point]],
    ticks: list[float],
    scale: Callable[[float], float],
) -> Iterator[str]:
    def place(value: float) -> int:
        start, end = scale(ticks[0]), scale(ticks[-1])
        return round(SIDE * (scale(max(value, ticks[0])) - start) / (end - start))

    yield text(SIDE / 2, -14, title, 'text-anchor="middle" font-weight="bold"')
    yield text(SIDE / 2, SIDE + 38, "Forecast")
    yield text(
        -SIDE / 2, -48, "Happened", 'text-anchor="middle" transform="rotate(-90)"'
    )
    for tick in ticks:
        at, label = place(tick), f"{100 * tick:g}%"
        yield path(f"M{at} 0V{SIDE}M0 {SIDE - at}H{SIDE}", "#ddd")
        yield text(at, SIDE + 18, label)
        yield text(-6, SIDE - at + 4, label, 'text-anchor="end"')
    yield path(f"M0 {SIDE}L{SIDE} 0", "#888")
    for row, (name, points) in enumerate(series.items()):
        colour = COLOURS[row]
        yield text(8, 18 + 16 * row, name, f'fill="{colour}"')
        for point in points:
            x = place(point.forecast)
            y, low, high = (SIDE - place(value) for value in point[1:])
            yield path(f"M{x} {low}V{high}", colour)
            yield f'<circle cx="{x}" cy="{y}" r="3.5" fill="{colour}"/>'


def plot(games: list[Game]) -> str:
    risks = [
        [wilson(it) for it in binned(forecasts, RISK_BINS).values()]
        for forecasts in pooled(games, "risks")
    ]
    rates = [result_points(games, which) for which in (0, 1)]
    panels = [
        panel(
            "A loss of 30 points",
            {"risk": risks[0], "paper_risk": risks[1]},
            [0.0001, 0.001, 0.01, 0.1, 1],
            math.log,
        ),
        panel(
            "The mover wins",
            {"practical_win_rate": rates[0], "win_rate": rates[1]},
            [0, 0.25, 0.5, 0.75, 1],
            float,
        ),
    ]
    width, height = 2 * SIDE + 3 * MARGIN, SIDE + 90
    style = f'width="{width}" height="{height}" font-family="sans-serif" font-size="12"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {style}>',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for index, shapes in enumerate(panels):
        left = MARGIN + index * (SIDE + 1.5 * MARGIN)
        lines += [f'<g transform="translate({left:.0f} 36)">', *shapes, "</g>"]
    return "\n".join([*lines, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--games", type=Path, nargs="+", required=True, help="in JSON Lines")
    add("--reviews", type=Path, nargs="+", required=True, help="of them, in order")
    add("--labels", type=Path, help="another engine's scores [default: the reviews']")
    add("--plot", type=Path, help="write the plots to this SVG file")
    args = parser.parse_args()
    labels = {row["id"]: row for row in rows([args.labels])} if args.labels else None
    games = []
    for record, review in zip(rows(args.games), rows(args.reviews), strict=False):
        if record["moves"].split() != [entry["played"] for entry in review["moves"]]:
            parser.error(f"the review of {review.get('id')} is of another game")
        if labels is None or record.get("id") in labels:
            games.append(read_game(record, review, labels and labels[record["id"]]))
    if not games:
        parser.error("no game has both a review and labels")

    risks, engine = pooled(games, "risks")[0], pooled(games, "results")[1]
    inverse_temperature = min(
        (n / 10 for n in range(1, 31)), key=lambda n: log_loss(engine, n)
    )
    mistakes = sum(happened for _, happened in risks)
    print(f"{len(games)} games, {len(risks)} positions, {mistakes} mistakes")
    trials = [figures(sample, inverse_temperature) for sample in resampled(games)]
    for name, figure in figures(games, inverse_temperature).items():
        low, high = interval([trial[name] for trial in trials])
        print(f"{name}: {figure:.3f} ({low:.3f} to {high:.3f})")
    if args.plot:
        args.plot.write_text(plot(games), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
