"""Write one-line variants of blocks into a folder, with cases answered by a plain model of the game.

variants.py BLOCKS_RULES FOLDER

The boards need not be square, and the final board is printed after the score.
"""

import random
import sys
from pathlib import Path

EMPTY, BLACK, RAINBOW = -2, -1, 0
SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
HEXAGON = [*SIDES, (-1, 1), (1, -1)]
ORIGINAL = {
    "rank": lambda size, wilds, row, col: (size, wilds, row, col),
    "offsets": SIDES,
    "torus": False,
    "gravity": (1, 0),
    "anchors": [BLACK],
    "limit": 99,
    "turns": 3,
}
VARIANTS = {
    "keys-smallest": ("highest count(group)", "lowest count(group)", {"rank": lambda s, w, r, c: (-s, w, r, c)}),
    "keys-top-left": ("highest leader.", "lowest leader.", {"rank": lambda s, w, r, c: (s, w, -r, -c)}),
    "keys-dropped": ("highest count(group),", "", {"rank": lambda s, w, r, c: (w, r, c)}),
    "keys-added": (
        "by highest",
        "by lowest (leader.row + leader.col) % 3, highest",
        {"rank": lambda s, w, r, c: (-((r + c + 2) % 3), s, w, r, c)},
    ),
    "adjacency-8": ("orthogonal", "surrounding", {"offsets": SIDES + CORNERS}),
    "adjacency-diagonal": ("orthogonal", "diagonal", {"offsets": CORNERS}),
    "adjacency-hexagon": ("orthogonal", "orthogonal + [(-1, 1), (1, -1)]", {"offsets": HEXAGON}),
    "adjacency-torus": ("orthogonal", "orthogonal wrapping", {"torus": True}),
    "gravity-up": ("gravity down", "gravity up", {"gravity": (-1, 0)}),
    "gravity-left-unanchored": ("down anchors black", "left", {"gravity": (0, -1), "anchors": []}),
    "gravity-two-anchors": ("anchors black", "anchors [black, rainbow]", {"anchors": [BLACK, RAINBOW]}),
    "gravity-limit": ("anchors black", "anchors black limit 1", {"limit": 1}),
    "rotation-clockwise": ("counterclockwise", "clockwise", {"turns": 1}),
    "rotation-half": ("counterclockwise", "2 * counterclockwise", {"turns": 2}),
    "rotation-none": ("counterclockwise", "4", {"turns": 0}),
    "rotation-seven": ("counterclockwise", "7 * clockwise", {"turns": 3}),
}


def group_of(grid, leader, rules):
    rows, cols = len(grid), len(grid[0])
    found, todo = {leader}, [leader]
    while todo:
        row, col = todo.pop()
        for down, right in rules["offsets"]:
            r, c = row + down, col + right
            r, c = (r % rows, c % cols) if rules["torus"] else (r, c)
            joins = 0 <= r < rows and 0 <= c < cols and grid[r][c] in (RAINBOW, grid[leader[0]][leader[1]])
            if joins and (r, c) not in found:
                found.add((r, c))
                todo.append((r, c))
    return found


def best_group(grid, rules):
    seen, ranked = set(), []
    for row, line in enumerate(grid):
        for col, value in enumerate(line):
            if value > 0 and (row, col) not in seen:
                group = group_of(grid, (row, col), rules)
                seen |= group
                wilds = sum(grid[r][c] == RAINBOW for r, c in group)
                if len(group) >= 2:
                    ranked.append((rules["rank"](len(group), wilds, row, col), group))
    return max(ranked)[1] if ranked else None


def fall(grid, rules):
    down, right = rules["gravity"]
    cells = [(r, c) for r in range(len(grid)) for c in range(len(grid[0]))]
    for r, c in sorted(cells, key=lambda cell: -(cell[0] * down + cell[1] * right)):
        for _ in range(0 if grid[r][c] in (EMPTY, *rules["anchors"]) else rules["limit"]):
            if not (0 <= r + down < len(grid) and 0 <= c + right < len(grid[0])) or grid[r + down][c + right] != EMPTY:
                break
            grid[r + down][c + right], grid[r][c] = grid[r][c], EMPTY
            r, c = r + down, c + right


def play(grid, rules):
    score = 0
    while group := best_group(grid, rules):
        score += len(group) ** 2
        for r, c in group:
            grid[r][c] = EMPTY
        fall(grid, rules)
        for _ in range(rules["turns"]):
            grid = [list(line) for line in zip(*reversed(grid))]
        fall(grid, rules)
    return [[score], *grid]


def text(lines):
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def main():
    original = Path(sys.argv[1]).read_text(encoding="utf-8") + "print(board)\n"
    original = original.replace("n in 1..20", "h in 1..20, w in 1..20").replace("grid(n, n)", "grid(h, w)")
    for name, (old, new, changes) in VARIANTS.items():
        assert old in original
        folder = Path(sys.argv[2], name)
        folder.mkdir()
        folder.with_suffix(".rules").write_text(original.replace(old, new), encoding="utf-8")
        for seed in range(20):
            rng = random.Random(seed)
            rows, cols = rng.randint(1, 13), rng.randint(1, 13)
            grid = [[rng.choice([BLACK, RAINBOW, 1, 1, 2, 2, 3, 3, 4]) for _ in range(cols)] for _ in range(rows)]
            (folder / f"{seed}.in").write_text(text([[rows, cols, 4], *grid]))
            (folder / f"{seed}.out").write_text(text(play(grid, ORIGINAL | changes)))


if __name__ == "__main__":
    main()
