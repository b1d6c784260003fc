"""The expert level against outside engines, at equal time a move."""

import shlex
import subprocess
import sys
from pathlib import Path

import install
import report
from harness import BenchError, Settings

GAMES = ["breakthrough", "connect-four", "reversi", "hex"]
MOVE_MS = 100


def engine(script: str, argument: str) -> str:
    """The agent for one of the engines here. It is tried first: a broken one would forfeit, and so look beaten."""
    command = [sys.executable, str(Path(__file__).with_name(script)), argument]
    trial = "ugi\nisready\nuginewgame\nposition startpos\ngo movetime 10\nquit\n"
    replies = subprocess.run(command, input=trial, stdout=subprocess.PIPE, text=True, check=False).stdout
    if "\nbestmove " not in replies:
        raise BenchError(f"`{shlex.join(command)}` does not play\n{replies}".strip())
    return f"ugi:time={MOVE_MS}ms,{shlex.join(command)}"


def run(settings: Settings, games: list[str]) -> None:
    matches = [(game, "OpenSpiel's MCTS", engine("ugi_openspiel.py", game), 0.85) for game in games]
    if "breakthrough" in games:
        program = install.debian_program("fairy-stockfish", "fairy-stockfish")
        matches.append(("breakthrough", "Fairy-Stockfish", engine("ugi_fairy.py", program), 0.5))
    report.table(
        "Strength",
        f"`expert` in {settings.games} games a match; each side has one thread and {MOVE_MS} ms a move.",
        *("Game", "Opponent", *report.SCORE_COLUMNS),
    )
    for game, opponent, agent, target in matches:
        result = settings.match(game, f"expert:time={MOVE_MS}ms,threads=1", agent)
        if any(result["forfeits"]):
            raise BenchError(f"{opponent} forfeited games of {game}, so the score would mean nothing")
        report.row(game, opponent, *report.score(result, target))
