"""Markdown output. Rows are printed as they are measured, since a whole run is long."""

import os
import platform
import re
from pathlib import Path
from typing import Any

SCORE_COLUMNS = ("Won", "Drawn or cut off", "Lost", "Score", "Target", "Met")


def machine() -> None:
    info = Path("/proc/cpuinfo")
    model = re.search(r"^model name\s*: (.+)", info.read_text() if info.exists() else "", re.MULTILINE)
    print(f"CPU: {model[1] if model else platform.machine()}, {os.cpu_count()} logical cores", flush=True)


def table(title: str, caption: str, *columns: str) -> None:
    print(f"\n## {title}\n\n{caption}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def yes_no(met: bool) -> str:
    return "yes" if met else "**no**"


def ratio(value: float, target: float | None) -> list[str]:
    """The cells under Ratio, Target and Met."""
    if target is None:
        return [f"{value:.2f}", "none", ""]
    return [f"{value:.2f}", f"{target:g}", yes_no(value >= target)]


def score(match: dict[str, Any], target: float) -> list[str]:
    """The cells under SCORE_COLUMNS, for a match's first agent. All the agents share a draw."""
    won, drawn = match["wins"][0], match["draws"] + match["cut_off"]
    value = (won + drawn / len(match["wins"])) / match["games"]
    lost = match["games"] - won - drawn
    return [str(won), str(drawn), str(lost), f"{value:.1%}", f"{target:.0%}", yes_no(value >= target)]
