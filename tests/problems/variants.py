"""Oracles for `scenarios/variants`: each replaces one function of a problem's oracle."""


def keys(oracle):
    rank = oracle["rank"]

    def fewest_rainbows(grid, cells):
        size, rainbows, leader = rank(grid, cells)
        return size, -rainbows, leader

    oracle["rank"] = fewest_rainbows


def adjacency(oracle):
    def surrounding(n, seat):
        row, col = seat
        around = [(r, c) for r in (row - 1, row, row + 1) for c in (col - 1, col, col + 1)]
        return [(r, c) for r, c in around if (r, c) != seat and 0 <= r < n and 0 <= c < n]

    oracle["neighbours"] = surrounding


def gravity(oracle):
    fall = oracle["fall"]

    def fall_right(grid):
        transposed = [list(column) for column in zip(*grid)]
        fall(transposed)
        grid[:] = [list(column) for column in zip(*transposed)]

    oracle["fall"] = fall_right


def rotation(oracle):
    oracle["turned_counterclockwise"] = lambda grid: [list(row) for row in zip(*reversed(grid))]


VARIANTS = {
    "variants/keys": ("blocks", keys),
    "variants/adjacency": ("seats", adjacency),
    "variants/gravity": ("blocks", gravity),
    "variants/rotation": ("blocks", rotation),
}
