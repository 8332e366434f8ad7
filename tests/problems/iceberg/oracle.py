import sys


def neighbours(r, c):
    return [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]


def is_one_piece(ice):
    unseen = set(ice)
    stack = [unseen.pop()]
    while stack:
        for cell in neighbours(*stack.pop()):
            if cell in unseen:
                unseen.remove(cell)
                stack.append(cell)
    return not unseen


def main():
    _n, m, *heights = map(int, sys.stdin.read().split())
    ice = {divmod(i, m): height for i, height in enumerate(heights) if height > 0}
    year = 0
    while ice and is_one_piece(ice):
        year += 1
        after = {}
        for cell, height in ice.items():
            for other in neighbours(*cell):
                if other not in ice:
                    height -= 1
            if height > 0:
                after[cell] = height
        ice = after
    print(year if ice else 0)


main()
