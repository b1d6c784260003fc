"""Stockfish or Fairy-Stockfish as a UGI engine. Usage: ugi_stockfish.py PROGRAM [OPTION=VALUE]..."""

import subprocess
import sys

import ugi


class Stockfish:
    def __init__(self, process: subprocess.Popen[str], options: list[str]) -> None:
        assert process.stdin and process.stdout
        self.commands, self.replies = process.stdin, process.stdout
        self.ask("uci", "uciok")
        for option in ["Threads=1", *options]:
            self.ask(f"setoption name {option.replace('=', ' value ')}\nisready", "readyok")

    def ask(self, commands: str, reply: str) -> list[str]:
        """Sends UCI commands, and returns the words of the first line that starts with `reply`."""
        print(commands, file=self.commands, flush=True)
        for line in self.replies:
            if line.startswith("No such option"):
                sys.exit(line)
            if line.startswith(reply):
                return line.split()
        sys.exit("Stockfish has stopped")

    def new_game(self) -> None:
        self.ask("ucinewgame\nisready", "readyok")

    def best_move(self, moves: list[str], milliseconds: int) -> str:
        position = f"position startpos moves {' '.join(moves)}"
        move = self.ask(f"{position}\ngo movetime {milliseconds}", "bestmove")[1]
        if move == "(none)":
            raise ValueError("the game is over")
        return move


if __name__ == "__main__":
    # Leaving the block closes the program's input, which makes it quit.
    with subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        ugi.serve("Stockfish", Stockfish(child, sys.argv[2:]))
