"""A plain solution of scenarios/puzzles/minesweeper.rules."""

import sys


def solve(text):
    words = iter(text.split())
    h, w = int(next(words)), int(next(words))
    board = [list(next(words)) for _ in range(h)]
    for _ in range(int(next(words))):
        r, c = int(next(words)) - 1, int(next(words)) - 1
        if board[r][c] == "*":
            board[r][c] = "X"
            break
        stack = [(r, c)]
        while stack:
            r, c = stack.pop()
            if board[r][c] != ".":
                continue
            around = [
                (y, x)
                for y in range(max(r - 1, 0), min(r + 2, h))
                for x in range(max(c - 1, 0), min(c + 2, w))
            ]
            mines = sum(board[y][x] == "*" for y, x in around)
            board[r][c] = str(mines)
            if mines == 0:
                stack += around
    return "\n".join(map("".join, board))


if __name__ == "__main__":
    print(solve(sys.stdin.read()))
