"""The engine's side of the Universal Game Interface: as much as a match at a fixed time a move needs."""

import sys
from typing import Protocol


class Engine(Protocol):
    def new_game(self) -> None: ...

    def best_move(self, moves: list[str], milliseconds: int) -> str:
        """The move to play after `moves`. Raises ValueError if there is none."""


def serve(name: str, engine: Engine) -> None:
    moves: list[str] = []
    for line in sys.stdin:
        try:
            match line.split():
                case ["ugi"]:
                    print(f"id name {name}\nugiok", flush=True)
                case ["isready"]:
                    print("readyok", flush=True)
                case ["uginewgame"]:
                    moves = []
                    engine.new_game()
                case ["position", "startpos"]:
                    moves = []
                case ["position", "startpos", "moves", *played]:
                    moves = played
                case ["go", "movetime", milliseconds]:
                    print(f"bestmove {engine.best_move(moves, max(int(milliseconds), 1))}", flush=True)
                case ["quit"]:
                    return
                case [_, *_]:
                    raise ValueError(f"unsupported command: {line.strip()}")
        except ValueError as error:
            print(f"info string {error}", flush=True)
