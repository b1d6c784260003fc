"""Games that were written from the manual and never tuned, against OpenSpiel and against each other."""

import math
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import pyspiel

import playouts
import report
from harness import BenchError, Settings

OWN = Path(__file__).resolve().parent / "games"
PEERS = {
    "go": "go(board_size=19)",
    "quoridor": "quoridor",
    "kalah": "mancala",
    "lines-of-action": "lines_of_action",
}
PEER_TARGET = 3
SMALL_BATTLE = ("art-of-war", "--set", "columns=30", "--set", "rows=30", "--set", "max_generations=400")


@dataclass(frozen=True)
class Pair:
    """Two command lines for `bench`. A game's name stands for its folder among the trials."""

    title: str
    subject: tuple[str, ...]
    baseline: tuple[str, ...]
    target: float


def sized(game: str, option: str, side: int) -> Pair:
    title = f"{game}, {side} against 16"
    return Pair(title, (game, "--set", f"{option}={side}"), (game, "--set", f"{option}=16"), 0.4)


PAIRS = [
    *(sized(game, option, side) for game, option in [("jumpers", "n"), ("gomoku", "size")] for side in (17, 19, 33)),
    Pair("skirmish, natural against encoded", ("skirmish-natural",), ("skirmish-encoded",), 0.5),
    Pair("veterans against art-of-war", (str(OWN / "veterans.toml"),), SMALL_BATTLE, 0.6),
    Pair("artillery against art-of-war", (str(OWN / "artillery.toml"),), SMALL_BATTLE, 0.6),
]
GAMES = sorted({*PEERS, *(pair.title.split()[0].rstrip(",") for pair in PAIRS)})


def moves_per_second(settings: Settings, folder: Path, line: tuple[str, ...]) -> float:
    game, *flags = line
    path = folder / game
    return float(settings.bench(str(path) if path.exists() else game, *flags)["moves_per_second"])


def compare_pair(settings: Settings, folder: Path, pair: Pair) -> None:
    subject, baseline = [], []
    for _ in range(settings.rounds):
        subject.append(moves_per_second(settings, folder, pair.subject))
        baseline.append(moves_per_second(settings, folder, pair.baseline))
    ours, theirs = median(subject), median(baseline)
    report.row(pair.title, "moves/s", f"{ours:,.0f}", f"{theirs:,.0f}", *report.ratio(ours / theirs, pair.target))


def compare_peer(settings: Settings, folder: Path, name: str) -> None:
    game = pyspiel.load_game(PEERS[name])
    own_rates, peer_rates = [], [playouts.games_per_second(game, 20, 0)]
    for seed in range(settings.rounds):
        own_rates.append(settings.bench(str(folder / name))["playouts_per_second"])
        peer_rates.append(playouts.games_per_second(game, math.ceil(peer_rates[-1] * settings.seconds), seed))
    ours, theirs = median(own_rates), median(peer_rates[1:])
    title = f"{name} against OpenSpiel"
    report.row(title, "games/s", f"{ours:,.0f}", f"{theirs:,.0f}", *report.ratio(ours / theirs, PEER_TARGET))


def run(settings: Settings, games: list[str]) -> None:
    if settings.trials is None:
        raise BenchError("the part `trials` needs --trials FOLDER")
    report.table(
        "Games that were not tuned for",
        f"One thread; medians of {settings.rounds} interleaved rounds of {settings.seconds:g} s.",
        *("Work", "Unit", "This", "The other", "Ratio", "Target", "Met"),
    )
    for name in PEERS:
        if name in games:
            compare_peer(settings, settings.trials, name)
    for pair in PAIRS:
        if pair.title.startswith(tuple(games)):
            compare_pair(settings, settings.trials, pair)
