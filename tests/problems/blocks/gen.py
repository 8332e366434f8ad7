"""Print a valid input for the blocks problem (1 <= N <= 20, 1 <= M <= 5).

    gen.py SEED

Seeds 1 to 999 give small grids (N up to 10) that vary in size, number of
colours and share of black and rainbow cells. Seed 1000 and above give N = 20.
"""
import random
import sys

BLACK = -1
RAINBOW = 0


def generate(seed):
    rng = random.Random(seed)
    if seed >= 1000:
        n, colours, black, rainbow = 20, 5, 0.1, 0.1
    else:
        # Many colours keep groups small, and small groups tie often.
        n = rng.choice([1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 8, 8, 9, 10])
        colours = rng.choice([1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5])
        black = rng.choice([0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.45])
        rainbow = rng.choice([0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.4])

    def cell():
        roll = rng.random()
        if roll < black:
            return BLACK
        if roll < black + rainbow:
            return RAINBOW
        return rng.randint(1, colours)

    return [[n, colours]] + [[cell() for _ in range(n)] for _ in range(n)]


def main():
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        sys.exit(__doc__)
    for line in generate(int(sys.argv[1])):
        print(*line)


if __name__ == "__main__":
    main()
