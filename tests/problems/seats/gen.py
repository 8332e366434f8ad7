"""Print a valid input for the seats problem (3 <= N <= 20).

    gen.py SEED

Seeds 1 to 999 give small rooms (N up to 8) that vary in size and in how
clustered the likes are. Seed 1000 and above give N = 20. Every student likes
four different students, never themself.
"""
import random
import sys

STYLES = ["anyone", "popular", "cliques", "nearby", "earlier", "later"]


def pool(style, width, order, popular, turn):
    """The students from whom the student seated at `turn` picks four."""
    total = len(order)
    if style == "popular":  # everybody likes the same few
        return popular[:width]
    if style == "cliques":  # closed circles of friends, seated at scattered times
        start = min(popular.index(order[turn]) // width * width, total - width)
        return popular[start:start + width]
    if style == "anyone":
        return order
    # Students seated around the same time, just before, or just after.
    first = {"nearby": turn - width // 2, "earlier": turn - width + 1, "later": turn}[style]
    return [order[(first + step) % total] for step in range(width)]


def generate(seed):
    rng = random.Random(seed)
    if seed >= 1000:
        n, style = 20, "nearby"
    else:
        n, style = rng.choice([3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8]), rng.choice(STYLES)
    width = rng.randint(5, 9)
    order = rng.sample(range(1, n * n + 1), n * n)
    popular = rng.sample(order, n * n)

    lines = [[n]]
    for turn, student in enumerate(order):
        others = [other for other in pool(style, width, order, popular, turn) if other != student]
        lines.append([student] + rng.sample(others, 4))
    return lines


def main():
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        sys.exit(__doc__)
    for line in generate(int(sys.argv[1])):
        print(*line)


if __name__ == "__main__":
    main()
