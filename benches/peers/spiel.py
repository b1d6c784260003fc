"""OpenSpiel's games, under Rulesmith's names and in its notation."""

from functools import cache
from typing import Any

import pyspiel

NAMES = {
    "breakthrough": "breakthrough",
    "connect-four": "connect_four",
    "reversi": "othello",
    "hex": "hex(board_size=11)",
    "chess": "chess",
    "go": "go(board_size=9)",
    "draughts": "checkers",
    "morris": "nine_mens_morris",
    "kalah": "mancala",
    "backgammon": "backgammon",
    "quoridor": "quoridor",
    "dots-and-boxes": "dots_and_boxes(num_rows=5,num_cols=5)",
    "amazons": "amazons(board_size=10)",
    "hearts": "hearts",
}
PASS_LEFT = 1
MIRROR_RANKS = str.maketrans("12345678", "87654321")


@cache
def load(game: str) -> Any:
    return pyspiel.load_game(NAMES[game])


def move_name(game: str, state: Any, action: int) -> str:
    """Rulesmith's name for a legal action, in Breakthrough, Connect Four, Reversi or Hex."""
    if game == "connect-four":  # An action is a column; a move is the cell where the disc lands.
        return f"{'abcdefg'[action]}{state.history().count(action) + 1}"
    name: str = state.action_to_string(action)
    if game == "breakthrough":  # OpenSpiel's first player starts on ranks 7 and 8, and a star marks a capture.
        return name.rstrip("*").translate(MIRROR_RANKS)
    return name  # Reversi and Hex are drawn with rank 1 at the top, but their cells have the same names.
