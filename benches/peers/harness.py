"""The settings that the parts share, and the running of programs."""

import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


class BenchError(Exception):
    """A figure could not be measured, or would not mean what it claims."""


def execute(*command: str | Path, quiet: bool = False) -> str:
    """Runs a program in the project's root and returns its output. Unless `quiet`, its progress reaches the user."""
    errors = subprocess.STDOUT if quiet else None
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=errors, text=True, check=False)
    if done.returncode != 0:
        name = " ".join(map(str, command[:3]))
        raise BenchError(f"`{name} ...` ended with status {done.returncode}\n{done.stdout[-1000:]}".strip())
    return done.stdout


def wall_time(*command: str | Path) -> float:
    began = time.perf_counter()
    execute(*command)
    return time.perf_counter() - began


@dataclass(frozen=True)
class Settings:
    binary: Path
    rounds: int
    seconds: float
    games: int
    threads: int
    hard_ms: int
    expert_ms: int
    trials: Path | None
    against: str

    def wants(self, rival: str) -> bool:
        return self.against.lower() in rival.lower()

    def command(self, *args: str) -> list[str | Path]:
        return [self.binary, *args, "--seed", "1", "--json"]

    def rulesmith(self, *args: str) -> dict[str, Any]:
        result: dict[str, Any] = json.loads(execute(*self.command(*args)))
        return result

    def bench(self, game: str, *args: str) -> dict[str, Any]:
        return self.rulesmith("bench", game, "--seconds", str(self.seconds), "--threads", "1", *args)

    def match(self, game: str, *args: str) -> dict[str, Any]:
        return self.rulesmith("match", game, *args, "--games", str(self.games), "--threads", str(self.threads))
