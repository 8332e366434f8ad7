"""A plain solution of scenarios/puzzles/sokoban.rules."""

import sys

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def solve(text):
    words = iter(text.split())
    h, w = int(next(words)), int(next(words))
    board = [list(next(words)) for _ in range(h)]

    def read_cell():
        return int(next(words)) - 1, int(next(words)) - 1

    def at(r, c):
        return board[r][c] if 0 <= r < h and 0 <= c < w else "#"

    r, c = read_cell()
    goals = [read_cell() for row in board for value in row if value == "o"]

    def solved():
        return all(at(*goal) == "o" for goal in goals)

    pushes = 0
    for key in "".join(words):
        if solved():
            break
        dr, dc = STEPS[key]
        if at(r + dr, c + dc) == ".":
            r, c = r + dr, c + dc
        elif at(r + dr, c + dc) == "o" and at(r + 2 * dr, c + 2 * dc) == ".":
            r, c = r + dr, c + dc
            board[r][c], board[r + dr][c + dc] = ".", "o"
            pushes += 1
    verdict = "solved" if solved() else "unsolved"
    return "\n".join([f"{pushes} {verdict}", *map("".join, board)])


if __name__ == "__main__":
    print(solve(sys.stdin.read()))
