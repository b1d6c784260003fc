"""Benchmarks Rulesmith against OpenSpiel, Golly, Stockfish, GRhino and itself, and prints Markdown tables."""

import argparse
import math
import os
import sys
import tempfile
from pathlib import Path

import automaton
import install
import levels
import playouts
import report
import strength
import threads
import traces
import training
import trials
from harness import BenchError, Settings

PARTS = {
    "playouts": (playouts.GAMES, playouts.run),
    "automaton": (automaton.GAMES, automaton.run),
    "strength": (strength.GAMES, strength.run),
    "levels": (levels.GAMES, levels.run),
    "threads": (threads.GAMES, threads.run),
    "traces": (traces.GAMES, traces.run),
    "training": (training.GAMES, training.run),
    "trials": (trials.GAMES, trials.run),
}


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def duration(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError
    return float(text)


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="benches/peers/run", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    add("--binary", type=Path, metavar="PATH", help="the Rulesmith to measure (default: build a release)")
    add("--trials", type=Path, metavar="FOLDER", help="games that are not shipped; `trials` is left out without it")
    add("--only", metavar="GAME", help="leave out every other game")
    add("--against", default="", metavar="TEXT", help="in strength and training, only opponents with this in the name")
    add("--seconds", type=duration, default=2.0, metavar="S", help="length of one timing of playouts (default: 2)")
    for flag, default, meaning in [
        ("--rounds", 5, "interleaved timings to take the median of"),
        ("--games", 100, "games in a match"),
        ("--threads", 1, "games played at once in a match"),
        ("--hard-ms", 20, "hard's time a move in levels"),
        ("--expert-ms", 160, "expert's time a move in levels"),
    ]:
        add(flag, type=count, default=default, metavar="N", help=f"{meaning} (default: {default})")
    return parser


def main() -> None:
    parser = command_line()
    args = parser.parse_intermixed_args()
    names = args.parts or [name for name in PARTS if name != "trials" or args.trials]
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"no part is called {unknown[0]}; choose from {', '.join(PARTS)}")
    parts = [PARTS[name] for name in names]
    known = sorted({game for games, _ in parts for game in games})
    if args.only not in (None, *known):
        parser.error(f"these parts do not play {args.only}; choose from {', '.join(known)}")

    binary = args.binary.resolve() if args.binary else install.release_build()
    folder = args.trials.resolve() if args.trials else None
    settings = Settings(
        binary, args.rounds, args.seconds, args.games, args.threads, args.hard_ms, args.expert_ms, folder, args.against
    )
    report.machine()
    for games, run in parts:
        if chosen := [game for game in games if args.only in (None, game)]:
            # Neither the user's own networks nor another part's may play.
            with tempfile.TemporaryDirectory() as home:
                os.environ["RULESMITH_HOME"] = home
                run(settings, chosen)


if __name__ == "__main__":
    try:
        main()
    except (BenchError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
