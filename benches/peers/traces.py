"""Random games of other programs, with every position's legal moves in Rulesmith's notation.

`tests/all/traces.rs` plays them again, and compares. tests/reference/README.md says where the rules differ.
"""

import json
import random
import re
import subprocess
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import install
import report
import spiel
from harness import ROOT, Settings

Trace = dict[str, Any]
# Our name for each legal move, with the actions that make it.
Choices = dict[str, list[int]]

FOLDER = ROOT / "target" / "peers" / "traces"
FILES = "abcdefghijklmnopqrs"
MORRIS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1"
KALAH = "north a1 b1 c1 d1 e1 f1 south f2 e2 d2 c2 b2 a2"
OPTIONS = {"morris": ["quiet_limit=1000"], "quoridor": ["move_limit=1000"]}
LONGEST_SHOGI = 120
PASSES = ["none", "left", "across", "right"]


def go_board(state: Any) -> str:
    return str(state).split("\n", 1)[1]


def go(state: Any) -> Choices:
    earlier, seen = state.get_game().new_initial_state(), set()
    for action in state.history():
        seen.add(go_board(earlier))
        earlier.apply_action(action)
    placements = [it for it in state.legal_actions() if it < 81 and go_board(state.child(it)) not in seen]
    return {f"{FILES[it % 9]}{it // 9 + 1}": [it] for it in placements} | {"pass": [81]}


def draughts(state: Any) -> Choices:
    return {state.action_to_string(it): [it] for it in state.legal_actions()}


def morris(state: Any) -> Choices:
    points = MORRIS.split()
    return {points[it] if it < 24 else points[it // 24 - 1] + points[it % 24]: [it] for it in state.legal_actions()}


def kalah(state: Any) -> Choices:
    return {KALAH.split()[it]: [it] for it in state.legal_actions()}


def quoridor(state: Any) -> Choices:
    """OpenSpiel's first player starts on rank 9, and names only where a pawn goes."""
    sign = "0@"[state.current_player()]
    row = next(line for line in str(state).splitlines()[2:] if sign in line)
    pawn = f"{FILES[(row.index(sign) - 3) // 4]}{10 - int(row[:2])}"

    def name(text: str) -> str:
        if len(text) == 2:
            return f"{pawn}-{text[0]}{10 - int(text[1])}"
        return f"{text[0]}{9 - int(text[1])}{'n' if text[2] == 'h' else 'e'}"

    return {name(state.action_to_string(it)): [it] for it in state.legal_actions()}


def dots_and_boxes(state: Any) -> Choices:
    def name(text: str) -> str:
        way, row, column = text[3], *map(int, text[5:-1].split(","))
        if way == "h":
            return f"{FILES[column]}{row}n" if row else f"{FILES[column]}1s"
        return f"{FILES[column - 1]}{row + 1}e" if column else f"a{row + 1}w"

    return {name(state.action_to_string(it)): [it] for it in state.legal_actions()}


def amazons(state: Any) -> Choices:
    """OpenSpiel takes one action to pick an amazon up, and another to put her down."""

    def cell(action: int) -> str:
        return f"{FILES[action % 10]}{10 - action // 10}"

    if len(state.history()) % 3 == 2:
        return {cell(it): [it] for it in state.legal_actions()}
    return {cell(one) + cell(to): [one, to] for one in state.legal_actions() for to in state.child(one).legal_actions()}


CHOICES: dict[str, Callable[[Any], Choices]] = {
    "go": go,
    "draughts": draughts,
    "morris": morris,
    "kalah": kalah,
    "quoridor": quoridor,
    "dots-and-boxes": dots_and_boxes,
    "amazons": amazons,
}
GAMES = [*CHOICES, "backgammon", "minishogi", "hearts"]


def by_moves(game: str, chance: random.Random) -> Trace:
    state, steps = spiel.load(game).new_initial_state(), []
    while not state.is_terminal():
        choices = CHOICES[game](state)
        played = chance.choice(sorted(choices))
        steps.append({"turn": state.current_player() + 1, "legal": " ".join(sorted(choices)), "play": played})
        for action in choices[played]:
            state.apply_action(action)
    trace: Trace = {"steps": steps}
    winners = [seat + 1 for seat, gain in enumerate(state.returns()) if gain > 0]
    # OpenSpiel's limits on the length of a game are its own.
    is_cut_short = [step["play"] for step in steps[-2:]] != ["pass"] * 2 if game == "go" else not winners
    if game == "kalah" or not is_cut_short:
        trace["winners"] = winners
    return trace


def backgammon_board(state: Any) -> str:
    on_bar = re.findall(r"Bar:(.*)", str(state))[0]
    heaps = {}
    for point in range(1, 25):
        white, black = state.board(0, 24 - point), state.board(1, 24 - point)
        heaps[f"p{point}"] = ("C", white) if white else ("c", black)
    heaps |= {"white_bar": ("C", on_bar.count("x")), "black_bar": ("c", on_bar.count("o"))}
    for name, letter in [("white_off", "C"), ("black_off", "c")]:
        heaps[name] = (letter, 15 - sum(amount for own, amount in heaps.values() if own == letter))
    return ",".join(f"{name}:{own}{f'({n})' if n > 1 else ''}" for name, (own, n) in heaps.items() if n)


def backgammon_ends(state: Any) -> dict[str, Any]:
    """The states that a whole turn can end in, by their boards. Doubles take two of OpenSpiel's actions."""
    ends: dict[str, Any] = {}
    for child in {str(child): child for child in map(state.child, state.legal_actions())}.values():
        goes_on = child.current_player() == state.current_player()
        ends |= backgammon_ends(child) if goes_on else {backgammon_board(child): child}
    return ends


def backgammon(chance: random.Random) -> Trace:
    state, steps = spiel.load("backgammon").new_initial_state(), []
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(chance.choice(state.legal_actions()))
            continue
        dice = sorted(re.findall(r"Dice: (\d\d)", str(state))[0], reverse=True)
        dice *= 2 if dice[0] == dice[1] else 1
        ends = backgammon_ends(state)
        position = f"{backgammon_board(state)} {state.current_player() + 1} 0 dice={':'.join(dice)}"
        digest = sum(zlib.adler32(board.encode()) for board in ends)
        steps.append({"position": position, "ends": len(ends), "digest": digest})
        state = ends[chance.choice(sorted(ends))]
    return {"steps": steps}


def minishogi(chance: random.Random) -> Trace:
    program = install.debian_program("fairy-stockfish", "fairy-stockfish")
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        assert engine.stdin and engine.stdout
        orders, answers = engine.stdin, engine.stdout

        def ask(moves: list[str]) -> tuple[list[str], list[str], bool]:
            """The legal moves, the fields of the position, and whether that is a checkmate."""
            print(f"position startpos moves {' '.join(moves)}\nd\ngo perft 1", file=orders, flush=True)
            text = ""
            while "Nodes searched" not in text:
                text += answers.readline()
            offered, is_check = re.findall(r"^(\S+): 1$", text, re.MULTILINE), re.search(r"Checkers: \w", text)
            return offered, re.findall(r"Fen: (.*)", text)[0].split(), bool(is_check) and not offered

        def name(move: str, fen: str) -> str:
            if "@" in move:
                return move[2:] + move[0].lower()
            rank = re.findall(
                r"\+?[A-Za-z]|\.", re.sub(r"\d", lambda it: "." * int(it[0]), fen.split("/")[5 - int(move[1])])
            )
            return move + rank[FILES.index(move[0])].lower() if move.endswith("+") else move

        print("setoption name UCI_Variant value minishogi", file=orders)
        played: list[str] = []
        steps: list[Trace] = []
        positions = []
        while len(played) < LONGEST_SHOGI:
            offered, fen, _ = ask(played)
            positions.append(fen[:2])
            if positions.count(fen[:2]) == 4:
                break
            # Fairy-Stockfish lets a dropped pawn mate, and then counts that as a loss.
            legal = {name(it, fen[0]): it for it in offered if not it.startswith("P@") or not ask([*played, it])[2]}
            if not legal:
                return {"steps": steps, "winners": [2 - len(played) % 2]}
            choice = chance.choice(sorted(legal))
            steps.append({"turn": len(played) % 2 + 1, "legal": " ".join(sorted(legal)), "play": choice})
            played.append(legal[choice])
        return {"steps": steps}


def hearts(chance: random.Random) -> Trace:
    """OpenSpiel draws the way to pass, which we have as an option, and its returns are 26 less the points."""
    state, way = spiel.load("hearts").new_initial_state(), chance.randrange(len(PASSES))

    def card(action: int) -> str:
        return str(state.action_to_string(0, action)).replace("T", "10")

    state.apply_action(way)
    dealt = chance.sample(range(52), 52)
    for action in dealt:
        state.apply_action(action)
    hands = ",".join(":".join(map(card, dealt[seat::4])) for seat in range(4))
    steps: list[Trace] = []
    while not state.is_terminal():
        verb = "give" if way and len(steps) < 12 else "play"
        choices = {f"{verb}:{card(it)}": it for it in state.legal_actions()}
        played = chance.choice(sorted(choices))
        steps.append({"turn": state.current_player() + 1, "legal": " ".join(sorted(choices)), "play": played})
        state.apply_action(choices[played])
    first = 1 if way else dealt.index(0) % 4 + 1
    points = ",".join(str(26 - round(gain)) for gain in state.returns())
    start = f"- {first} 0 hand={hands} passing={str(way > 0).lower()}"
    return {"set": [f"pass={PASSES[way]}"], "start": start, "steps": steps, "variables": {"points": points}}


def write(game: str, games: int, path: Path) -> int:
    """Returns how many positions that took."""
    chance, positions = random.Random(1), 0
    with path.open("w") as file:
        for _ in range(games):
            own = {"backgammon": backgammon, "minishogi": minishogi, "hearts": hearts}.get(game)
            trace = own(chance) if own else by_moves(game, chance)
            positions += len(trace["steps"])
            print(json.dumps({"game": game, "set": OPTIONS.get(game, [])} | trace, separators=(",", ":")), file=file)
    return positions


def run(settings: Settings, games: list[str]) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    report.table(
        "Traces", f"Compare them with `RULESMITH_TRACES={FOLDER} cargo test traces`.", "Game", "Games", "Positions"
    )
    for game in games:
        report.row(game, str(settings.games), f"{write(game, settings.games, FOLDER / f'{game}.jsonl'):,}")
