"""Networks that are trained from nothing, against the agents that a game has without one."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

import report
from harness import ROOT, Settings

MOVE_MS = 50
CORES = 2
NETWORKS = ROOT / "target" / "peers" / "networks"
UNTRAINED = "expert:network=false"


@dataclass(frozen=True)
class Lesson:
    game: str
    seconds: int
    rival: str
    target: float
    keeps_evaluate: bool = True
    # The game is taken from the trials' folder, even if one of that name is shipped.
    is_trial: bool = False
    rivals: int = 1
    # Random moves that open each game, so that no two rounds are alike. Dice do that by themselves.
    opening: int = 4


LESSONS = [
    *(
        Lesson(game, 60, "mcts", 0.95, keeps_evaluate=False)
        for game in ("murus-gallicus", "breakthrough", "war8", "reversi")
    ),
    Lesson("lines-of-action", 60, "mcts", 0.95, keeps_evaluate=False, is_trial=True),
    Lesson("connect-four", 60, "mcts", 0.65, keeps_evaluate=False),
    Lesson("quoridor", 120, "walker", 0.75, is_trial=True),
    *(Lesson(game, 300, UNTRAINED, 0.8) for game in ("murus-gallicus", "breakthrough")),
    *(Lesson(game, 300, UNTRAINED, 0.6) for game in ("war8", "connect-four", "reversi")),
    # In these four, the target is what a hundred games need to be clearly above an even share.
    Lesson("protect-our-planet", 300, UNTRAINED, 0.6, opening=0),
    Lesson("protect-our-planet/balanced", 300, UNTRAINED, 0.6, opening=0),
    Lesson("connect-four/three-players", 300, "mcts", 0.43, rivals=2, opening=3),
    Lesson("backgammon", 300, UNTRAINED, 0.6, opening=0),
    Lesson("hex", 300, UNTRAINED, 0.5),
]
GAMES = sorted({lesson.game for lesson in LESSONS})


def without_evaluate(source: Path, folder: Path) -> Path:
    copy = Path(shutil.copytree(source, folder / source.name, ignore=shutil.ignore_patterns("*.network")))
    for script in copy.glob("*.rhai"):
        script.write_text(script.read_text().replace("evaluate(", "unused_score("))
    return copy


def measure(settings: Settings, lesson: Lesson, game: str) -> None:
    name = lesson.game.replace("/", "-") + ("" if lesson.keeps_evaluate else "-bare")
    terms = ("--seconds", str(lesson.seconds), "--threads", str(CORES), "--fresh")
    trained = settings.rulesmith("train", game, *terms, "--out", str(NETWORKS / f"{name}.network"))
    limits = f"time={MOVE_MS}ms,threads=1,memory=64"
    rival = lesson.rival + ("," if ":" in lesson.rival else ":") + limits
    result = settings.match(game, f"trained:{limits}", *[rival] * lesson.rivals, "--opening", str(lesson.opening))
    title = lesson.game + ("" if lesson.keeps_evaluate else ", with no `evaluate`")
    training = (str(lesson.seconds), f"{trained['games']:,}", trained["search"], report.yes_no(trained["adopted"]))
    report.row(title, *training, f"`{lesson.rival}`", *report.score(result, lesson.target))


def run(settings: Settings, games: list[str]) -> None:
    report.table(
        "Training",
        f"Trained on {CORES} threads; then {settings.games} games, with one thread and {MOVE_MS} ms a move."
        f" The networks are left in {NETWORKS.relative_to(ROOT)}.",
        *("Game", "Seconds", "Games", "Search", "Adopted", "Against", *report.SCORE_COLUMNS),
    )
    for lesson in LESSONS:
        home = settings.trials if lesson.is_trial else ROOT / "rules"
        if home is None or lesson.game not in games or not settings.wants(lesson.rival):
            continue
        with tempfile.TemporaryDirectory() as folder:
            if not lesson.keeps_evaluate:
                measure(settings, lesson, str(without_evaluate(home / lesson.game, Path(folder))))
            else:
                measure(settings, lesson, str(home / lesson.game) if lesson.is_trial else lesson.game)
