"""A plain solution of scenarios/puzzles/dice.rules."""

import sys

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # clockwise from east


def patch_size(board, start):
    seen, stack = {start}, [start]
    while stack:
        r, c = stack.pop()
        for dr, dc in STEPS:
            cell = (r + dr, c + dc)
            if cell not in seen and board.get(cell) == board[start]:
                seen.add(cell)
                stack.append(cell)
    return len(seen)


def solve(text):
    h, w, rolls, *values = map(int, text.split())
    board = {(r, c): values[r * w + c] for r in range(h) for c in range(w)}
    top, north, east = 1, 2, 3  # opposite faces add up to 7
    r = c = d = score = 0
    for _ in range(rolls):
        if (r + STEPS[d][0], c + STEPS[d][1]) not in board:
            d = (d + 2) % 4
        r, c = r + STEPS[d][0], c + STEPS[d][1]
        if d == 0:
            top, east = 7 - east, top
        elif d == 1:
            top, north = north, 7 - top
        elif d == 2:
            top, east = east, 7 - top
        else:
            top, north = 7 - north, top
        score += board[r, c] * patch_size(board, (r, c))
        if 7 - top > board[r, c]:
            d = (d + 1) % 4
        elif 7 - top < board[r, c]:
            d = (d - 1) % 4
    return str(score)


if __name__ == "__main__":
    print(solve(sys.stdin.read()))
