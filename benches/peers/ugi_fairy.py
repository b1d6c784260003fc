"""Fairy-Stockfish at Breakthrough, whose notation is Rulesmith's, as a UGI engine. Usage: ugi_fairy.py PROGRAM"""

import subprocess
import sys

import ugi


class FairyStockfish:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout
        self.commands, self.replies = process.stdin, process.stdout
        self.ask("uci", "uciok")
        self.ask("setoption name UCI_Variant value breakthrough\nsetoption name Threads value 1\nisready", "readyok")

    def ask(self, commands: str, reply: str) -> list[str]:
        """Sends UCI commands, and returns the words of the first line that starts with `reply`."""
        print(commands, file=self.commands, flush=True)
        for line in self.replies:
            if line.startswith(reply):
                return line.split()
        sys.exit("Fairy-Stockfish has stopped")

    def new_game(self) -> None:
        self.ask("ucinewgame\nisready", "readyok")

    def best_move(self, moves: list[str], milliseconds: int) -> str:
        move = self.ask(f"position startpos moves {' '.join(moves)}\ngo movetime {milliseconds}", "bestmove")[1]
        if move == "(none)":
            raise ValueError("the game is over")
        return move


if __name__ == "__main__":
    # Leaving the block closes the program's input, which makes it quit.
    with subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        ugi.serve("Fairy-Stockfish", FairyStockfish(child))
