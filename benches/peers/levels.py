"""Each level against the one below."""

from itertools import pairwise

import report
from harness import Settings

GAMES = [
    *("murus-gallicus", "murus-gallicus/advanced", "war8", "art-of-war/duel"),
    *("tic-tac-toe", "connect-four", "breakthrough", "reversi", "hex", "chess"),
]
TARGET = 0.65


def run(settings: Settings, games: list[str]) -> None:
    agents = {
        "easy": "easy:threads=1",
        "medium": "medium:threads=1",
        "hard": f"hard:time={settings.hard_ms}ms,threads=1,network=false",
        "expert": f"expert:time={settings.expert_ms}ms,threads=1,network=false",
    }
    report.table(
        "Levels",
        f"{settings.games} games a match, one thread a side; `hard` has {settings.hard_ms} ms a move and `expert`"
        f" {settings.expert_ms} ms, with no networks."
        " The target cannot be met against a level that already plays perfectly.",
        *("Game", "Level", "Against", *report.SCORE_COLUMNS),
    )
    for game in games:
        for lower, higher in pairwise(agents):
            report.row(game, higher, lower, *report.score(settings.match(game, agents[higher], agents[lower]), TARGET))
