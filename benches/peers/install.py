"""Provides the programs to measure. The launcher has already installed OpenSpiel."""

import os
import shutil
from pathlib import Path

from harness import ROOT, BenchError, execute


def release_build() -> Path:
    execute("cargo", "build", "--release")
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "rulesmith"


def debian_program(name: str, package: str) -> str:
    """The path of a program, whose package is installed first if it is missing."""
    search = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    if not shutil.which(name, path=search) and shutil.which("apt-get"):
        sudo = [] if os.geteuid() == 0 else ["sudo"]
        execute(*sudo, "apt-get", "update")
        execute(*sudo, "apt-get", "install", "--yes", "--no-install-recommends", package)
    if path := shutil.which(name, path=search):
        return path
    raise BenchError(f"{name} is missing: install {package} and put it on the PATH")
