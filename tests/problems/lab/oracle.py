import sys
from itertools import combinations


def count_safe(empty, viruses, new_walls):
    safe = set(empty) - set(new_walls)
    stack = list(viruses)
    while stack:
        r, c = stack.pop()
        for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if cell in safe:
                safe.remove(cell)
                stack.append(cell)
    return len(safe)


def main():
    _n, m, *values = map(int, sys.stdin.read().split())
    empty = [divmod(i, m) for i, value in enumerate(values) if value == 0]
    viruses = [divmod(i, m) for i, value in enumerate(values) if value == 2]
    print(max(count_safe(empty, viruses, walls) for walls in combinations(empty, 3)))


main()
