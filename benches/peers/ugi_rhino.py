"""GRhino at Reversi, as a UGI engine. It searches to a depth, whatever the time. Usage: ugi_rhino.py PROGRAM LEVEL"""

import subprocess
import sys

import ugi

COLORS = ("black", "white")


class Rhino:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout
        self.commands, self.replies = process.stdin, process.stdout

    def ask(self, command: str) -> str:
        """Sends a command of the Go Text Protocol, and returns its answer."""
        print(command, file=self.commands, flush=True)
        for line in self.replies:
            if line.startswith("?"):
                raise ValueError(f"`{command}` was refused: {line[1:].strip()}")
            if line.startswith("="):
                return line[1:].strip()
        sys.exit("GRhino has stopped")

    def new_game(self) -> None:
        self.ask("clear_board")

    def must_pass(self, color: str) -> bool:
        return color not in self.ask("showboard").lower()

    def best_move(self, moves: list[str], milliseconds: int) -> str:
        self.new_game()
        for ply, move in enumerate(moves):
            # GRhino passes by itself.
            if move != "pass":
                self.ask(f"play {COLORS[ply % 2]} {move}")
        if moves and self.must_pass(COLORS[len(moves) % 2]):
            return "pass"
        return self.ask(f"genmove {COLORS[len(moves) % 2]}").lower()


if __name__ == "__main__":
    command = [sys.argv[1], f"--level={sys.argv[2]}", "--book=0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        rhino = Rhino(child)
        ugi.serve("GRhino", rhino)
        rhino.ask("quit")
