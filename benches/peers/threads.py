"""The same match on one thread and on two."""

from statistics import median

import report
from harness import Settings, wall_time

GAMES = ["breakthrough"]
AGENT = "alphabeta:depth=5,threads=1"
TARGET = 1.7


def run(settings: Settings, games: list[str]) -> None:
    report.table(
        "Threads",
        f"Wall time of {settings.games} games between two `{AGENT}`; medians of {settings.rounds} interleaved rounds.",
        *("Game", "One thread, s", "Two threads, s", "Ratio", "Target", "Met"),
    )
    for game in games:
        match = settings.command("match", game, AGENT, AGENT, "--games", str(settings.games))
        rounds = [[wall_time(*match, "--threads", threads) for threads in ("1", "2")] for _ in range(settings.rounds)]
        one, two = map(median, zip(*rounds, strict=True))
        report.row(game, f"{one:.2f}", f"{two:.2f}", *report.ratio(one / two, TARGET))
