"""Art of War's soup in Golly's file formats. A field is a list of rows of `.` (empty), `A` (Blue) and `B` (Red)."""

import re

RULE = "Soup"
EMPTY, BLUE, RED = range(3)


def next_state(cell: int, blues: int, reds: int) -> int:
    """One generation, with the game's default options and no bases."""
    if cell == EMPTY:
        if (blues == 3) == (reds == 3):
            return EMPTY
        return BLUE if blues == 3 else RED
    friends, enemies = (blues, reds) if cell == BLUE else (reds, blues)
    return cell if 2 < friends < 6 and enemies < 3 else EMPTY


def rule_table() -> str:
    """A rule file with a line for each count of neighbours that changes a cell."""
    lines = [f"@RULE {RULE}", "@TABLE", "n_states:3", "neighborhood:Moore", "symmetries:permute"]
    for cell in (EMPTY, BLUE, RED):
        for blues in range(9):
            for reds in range(9 - blues):
                if (after := next_state(cell, blues, reds)) != cell:
                    around = [EMPTY] * (8 - blues - reds) + [BLUE] * blues + [RED] * reds
                    lines.append(",".join(map(str, [cell, *around, after])))
    return "\n".join(lines) + "\n"


def rule_tree() -> str:
    """A rule file that decides on each neighbour in turn and then on the cell. Children precede their parents."""
    nodes: dict[tuple[int, ...], int] = {}

    def node(level: int, blues: int, reds: int) -> int:
        branches = [
            node(level - 1, blues + (cell == BLUE), reds + (cell == RED))
            if level > 1
            else next_state(cell, blues, reds)
            for cell in (EMPTY, BLUE, RED)
        ]
        return nodes.setdefault((level, *branches), len(nodes))

    node(9, 0, 0)
    lines = [f"@RULE {RULE}", "@TREE", "num_states=3", "num_neighbors=8", f"num_nodes={len(nodes)}"]
    return "\n".join(lines + [" ".join(map(str, entry)) for entry in nodes]) + "\n"


def pattern_file(field: list[str]) -> str:
    """The field as RLE, filling a bounded plane, outside which cells stay empty."""
    width, height = len(field[0]), len(field)
    return f"x = {width}, y = {height}, rule = {RULE}:P{width},{height}\n" + "$\n".join(field) + "!\n"


def read_pattern(text: str) -> list[str]:
    runs = "".join(line for line in text.splitlines() if not line.startswith(("#", "x"))).partition("!")[0]
    return re.sub(r"(\d+)(\D)", lambda run: run[2] * int(run[1]), runs).split("$")


def soldiers(field: list[str]) -> set[tuple[int, int, str]]:
    """The occupied cells, counted from the corner of their bounding box, which is all that Golly saves."""
    cells = [(x, y, cell) for y, row in enumerate(field) for x, cell in enumerate(row) if cell != "."]
    left, top = min((x for x, _, _ in cells), default=0), min((y for _, y, _ in cells), default=0)
    return {(x - left, y - top, cell) for x, y, cell in cells}
