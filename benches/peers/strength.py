"""The expert level against outside engines, at equal time a move."""

import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import install
import report
from harness import BenchError, Settings

GAMES = ["breakthrough", "connect-four", "reversi", "hex", "chess"]


@dataclass(frozen=True)
class Rival:
    game: str
    name: str
    script: str
    arguments: tuple[str, ...]
    move_ms: int
    target: float
    # The Debian package and its program, whose path goes before the arguments.
    package: str | None = None
    program: str = ""


RIVALS = [
    *(Rival(game, "OpenSpiel's MCTS", "ugi_openspiel.py", (game,), 100, 0.85) for game in GAMES if game != "chess"),
    Rival(
        *("breakthrough", "Fairy-Stockfish", "ugi_stockfish.py", ("UCI_Variant=breakthrough",), 50, 0.85),
        package="fairy-stockfish",
        program="fairy-stockfish",
    ),
    Rival(
        *("chess", "Stockfish at 2000 Elo", "ugi_stockfish.py", ("UCI_LimitStrength=true", "UCI_Elo=2000"), 100, 0.5),
        package="stockfish",
        program="stockfish",
    ),
    Rival("reversi", "GRhino at level 3", "ugi_rhino.py", ("3",), 50, 0.5, package="grhino", program="gtp-rhino"),
]


def agent(rival: Rival) -> str:
    """The engine is tried first: a broken one would forfeit, and so look beaten."""
    program = [install.debian_program(rival.program, rival.package)] if rival.package else []
    command = [sys.executable, str(Path(__file__).with_name(rival.script)), *program, *rival.arguments]
    trial = "ugi\nisready\nuginewgame\nposition startpos\ngo movetime 10\nquit\n"
    replies = subprocess.run(command, input=trial, stdout=subprocess.PIPE, text=True, check=False).stdout
    if "\nbestmove " not in replies:
        raise BenchError(f"`{shlex.join(command)}` does not play\n{replies}".strip())
    return f"ugi:time={rival.move_ms}ms,grace=10s,{shlex.join(command)}"


def run(settings: Settings, games: list[str]) -> None:
    report.table(
        "Strength",
        f"`expert` as shipped, in {settings.games} games a match; each side has one thread.",
        *("Game", "Opponent", "ms a move", *report.SCORE_COLUMNS),
    )
    for rival in RIVALS:
        if rival.game in games and settings.wants(rival.name):
            result = settings.match(rival.game, f"expert:time={rival.move_ms}ms,threads=1", agent(rival))
            if any(result["forfeits"]):
                raise BenchError(f"{rival.name} forfeited games of {rival.game}, so the score would mean nothing")
            report.row(rival.game, rival.name, str(rival.move_ms), *report.score(result, rival.target))
