"""Reference answer for the blocks problem (BOJ 21609), for any N.

Reads "N M" and an N by N grid from stdin and prints the total score.
A cell is -1 (black), 0 (rainbow) or a colour from 1 to M.
"""
import sys

BLACK = -1
RAINBOW = 0
EMPTY = None


def is_colour(value):
    return value not in (EMPTY, BLACK, RAINBOW)


def neighbours(n, row, col):
    for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
        if 0 <= r < n and 0 <= c < n:
            yield r, c


def flood(grid, row, col):
    """The cells reachable from a coloured cell through its colour and rainbows."""
    allowed = (grid[row][col], RAINBOW)
    cells = {(row, col)}
    todo = [(row, col)]
    while todo:
        for r, c in neighbours(len(grid), *todo.pop()):
            if (r, c) not in cells and grid[r][c] in allowed:
                cells.add((r, c))
                todo.append((r, c))
    return cells


def groups(grid):
    """Every group of two or more cells. A rainbow may be in several groups."""
    seen = set()
    for row, line in enumerate(grid):
        for col, value in enumerate(line):
            if is_colour(value) and (row, col) not in seen:
                cells = flood(grid, row, col)
                seen |= cells
                if len(cells) >= 2:
                    yield cells


def rank(grid, cells):
    """The greatest rank wins: size, rainbows, leader's row, leader's column.

    The leader is the topmost coloured cell, and of those the leftmost.
    """
    coloured = [(r, c) for r, c in cells if grid[r][c] != RAINBOW]
    return len(cells), len(cells) - len(coloured), min(coloured)


def fall(grid):
    """Drop every block as far as it goes. Black blocks stay where they are."""
    n = len(grid)
    for col in range(n):
        landing = n - 1
        for row in reversed(range(n)):
            value = grid[row][col]
            if value == BLACK:
                landing = row - 1
            elif value is not EMPTY:
                grid[row][col] = EMPTY
                grid[landing][col] = value
                landing -= 1


def turned_counterclockwise(grid):
    n = len(grid)
    return [[grid[col][n - 1 - row] for col in range(n)] for row in range(n)]


def play(grid):
    score = 0
    while candidates := list(groups(grid)):
        best = max(candidates, key=lambda cells: rank(grid, cells))
        score += len(best) ** 2
        for row, col in best:
            grid[row][col] = EMPTY
        fall(grid)
        grid = turned_counterclockwise(grid)
        fall(grid)
    return score


def main():
    n, _colours, *values = map(int, sys.stdin.read().split())
    print(play([values[row * n:(row + 1) * n] for row in range(n)]))


if __name__ == "__main__":
    main()
