"""Art of War's soup against Golly's RuleLoader, on the same rule and from the same field."""

import re
import tempfile
from pathlib import Path
from statistics import median

import golly
import install
import report
from harness import BenchError, Settings, execute, wall_time

GAMES = ["art-of-war/soup"]
SIDE = 256
GENERATIONS = 100
TARGET = 300
TARGET_WITH_SETUP = 500
OPTIONS = ("--set", f"columns={SIDE}", "--set", f"rows={SIDE}", "--set", f"max_generations={GENERATIONS}")


def field(position: str) -> list[str]:
    rows = re.sub(r"\d+", lambda gap: "." * int(gap[0]), position.split()[0])
    return rows.translate(str.maketrans("Ss", "AB")).split("/")


def run(settings: Settings, games: list[str]) -> None:
    (game,) = games
    program = install.debian_program("bgolly", "golly")
    start = settings.rulesmith("show", game, *OPTIONS)["position"]
    from_start = (*OPTIONS, "--position", start)
    end = settings.rulesmith("show", game, *from_start, "--moves", " ".join(["wait"] * GENERATIONS))
    expected = golly.soldiers(field(end["position"]))

    rules = {"table": golly.rule_table(), "tree": golly.rule_tree()}
    ours, with_setup = [], []
    theirs: dict[str, list[float]] = {form: [] for form in rules}
    with tempfile.TemporaryDirectory() as folder:
        first = Path(folder, "first.rle")
        first.write_text(golly.pattern_file(field(start)))

        def bgolly(form: str, generations: int, *args: str | Path) -> list[str | Path]:
            rule = ["-a", "RuleLoader", "-s", f"{folder}/{form}/"]
            return [program, *rule, "-q", "-q", "-m", str(generations), *args, first]

        for form, text in rules.items():
            last = Path(folder, form, "last.rle")
            last.parent.mkdir()
            last.with_name(f"{golly.RULE}.rule").write_text(text)
            execute(*bgolly(form, GENERATIONS, "-o", last), quiet=True)
            if not end["over"] or golly.soldiers(golly.read_pattern(last.read_text())) != expected:
                raise BenchError(f"Rulesmith and Golly's rule {form} disagree after {GENERATIONS} generations")
        for _ in range(settings.rounds):
            ours.append(1 / settings.bench(game, *from_start)["playouts_per_second"])
            with_setup.append(1 / settings.bench(game, *OPTIONS)["playouts_per_second"])
            for form, times in theirs.items():
                times.append(wall_time(*bgolly(form, GENERATIONS)) - wall_time(*bgolly(form, 0)))

    report.table(
        "Cellular automaton",
        f"{SIDE} by {SIDE} for {GENERATIONS} generations, without start-up or set-up; one thread; medians of"
        f" {settings.rounds} interleaved rounds. Both programs end with the same {len(expected):,} soldiers."
        " The target is for a rule table; a rule tree is RuleLoader's other form of the same rule.",
        *("Game", "Golly's rule", "Rulesmith, ms", "Golly, ms", "Ratio", "Target", "Met"),
    )
    for form, times in theirs.items():
        our_time, their_time = median(ours), median(times)
        verdict = report.ratio(their_time / our_time, TARGET if form == "table" else None)
        report.row(game, form, f"{our_time * 1e3:,.2f}", f"{their_time * 1e3:,.2f}", *verdict)
    our_time, their_time = median(with_setup), median(theirs["table"])
    verdict = report.ratio(their_time / our_time, TARGET_WITH_SETUP)
    report.row(f"{game}, with its set-up", "table", f"{our_time * 1e3:,.2f}", f"{their_time * 1e3:,.2f}", *verdict)
