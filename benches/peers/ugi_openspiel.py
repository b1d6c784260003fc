"""OpenSpiel's C++ MCTS, with its solver and random rollouts, as a UGI engine. Usage: ugi_openspiel.py GAME"""

import random
import sys

import pyspiel

import spiel
import ugi


class OpenSpiel:
    def __init__(self, name: str) -> None:
        self.name = name
        self.game = spiel.load(name)
        self.new_game()

    def new_game(self) -> None:
        self.state = self.game.new_initial_state()
        self.played: list[str] = []

    def legal_moves(self) -> dict[str, int]:
        return {spiel.move_name(self.name, self.state, action): action for action in self.state.legal_actions()}

    def follow(self, moves: list[str]) -> None:
        """Plays only the moves that are new, so that a long game does not eat into the time for a move."""
        if moves[: len(self.played)] != self.played:
            self.new_game()
        for move in moves[len(self.played) :]:
            action = self.legal_moves().get(move)
            if action is None:
                raise ValueError(f"illegal move: {move}")
            self.state.apply_action(action)
            self.played.append(move)

    def best_move(self, moves: list[str], milliseconds: int) -> str:
        self.follow(moves)
        if self.state.is_terminal():
            raise ValueError("the game is over")
        evaluator = pyspiel.RandomRolloutEvaluator(1, random.getrandbits(31))
        bot = pyspiel.MCTSBot(
            self.game,
            evaluator,
            uct_c=2.0,
            max_simulations=2**31 - 1,
            max_memory_mb=256,
            solve=True,
            seed=random.getrandbits(31),
            verbose=False,
            max_wall_clock_time=milliseconds / 1000,
        )
        return spiel.move_name(self.name, self.state, bot.step(self.state))


if __name__ == "__main__":
    ugi.serve("OpenSpiel MCTS", OpenSpiel(sys.argv[1]))
