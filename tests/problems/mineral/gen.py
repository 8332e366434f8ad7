import random
import sys

# Cells are (height, column); height 1 is the bottom row.


def around(h, c):
    return [(h - 1, c), (h + 1, c), (h, c - 1), (h, c + 1)]


def unreached(cells, starts):
    left, stack = cells - set(starts), list(starts)
    while stack:
        for cell in around(*stack.pop()):
            if cell in left:
                left.remove(cell)
                stack.append(cell)
    return left


def throw(cave, height, from_left):
    """Return (new cave, cells dropped * distance), or None if the throw breaks a guarantee."""
    row = [cell for cell in cave if cell[0] == height]
    if not row:
        return cave, 0
    cave = cave - {min(row) if from_left else max(row)}
    loose = unreached(cave, [cell for cell in cave if cell[0] == 1])
    if not loose:
        return cave, 0
    if unreached(loose, [min(loose)]):
        return None
    fixed = cave - loose
    drop = 0
    while all(h - drop > 1 and (h - drop - 1, c) not in fixed for h, c in loose):
        drop += 1
    lowest = {c: h for h, c in sorted(loose, reverse=True)}
    if all(h - drop > 1 and (h - drop - 1, c) not in fixed for c, h in lowest.items()):
        return None
    return fixed | {(h - drop, c) for h, c in loose}, len(loose) * drop


def grow(rng, rows, cols, size):
    """Branching shapes rooted in the floor, with a few loops."""
    cells = [(1, c) for c in rng.sample(range(cols), rng.randint(1, max(1, cols // 4)))]
    cave = set(cells)
    for _ in range(size * 30):
        if len(cave) >= size:
            break
        h, c = rng.choice(around(*rng.choice(cells[-4:] if rng.random() < 0.7 else cells)))
        is_free = 1 <= h <= rows and 0 <= c < cols and (h, c) not in cave
        if is_free and (sum(cell in cave for cell in around(h, c)) == 1 or rng.random() < 0.04):
            cave.add((h, c))
            cells.append((h, c))
    return cave


def attempt(rng, rows, cols, count, tries):
    start = cave = grow(rng, rows, cols, int(rows * cols * rng.uniform(0.35, 0.6)) + 1)
    heights = []
    for turn in range(count):
        options = []
        for height in rng.sample(range(1, rows + 1), rows):
            result = throw(cave, height, turn % 2 == 0)
            if result is not None:
                options.append((height, *result))
            if len(options) == tries:
                break
        if not options:
            return None
        # Usually take the throw with the biggest fall.
        height, cave, _ = max(options, key=lambda o: o[2]) if rng.random() < 0.7 else options[0]
        heights.append(height)
    return start, heights


seed = int(sys.argv[1])
rng = random.Random(seed)
if seed == 1000:
    rows, cols, count = 100, 100, 100
elif seed % 10 == 0:
    rows, cols, count = rng.randint(1, 4), rng.randint(1, 4), rng.randint(1, 3)
else:
    rows, cols = rng.randint(4, 12), rng.randint(3, 12)
    count = rng.randint(1, min(12, rows * cols // 5))
made = None
while made is None:
    made = attempt(rng, rows, cols, count, 4)
start, heights = made
print(rows, cols)
for h in range(rows, 0, -1):
    print("".join("x" if (h, c) in start else "." for c in range(cols)))
print(count)
print(*heights)
