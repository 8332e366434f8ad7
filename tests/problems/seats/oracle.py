"""Reference answer for the seats problem (BOJ 21608), for any N.

Reads N, then N * N lines in seating order, each a student and the four
students they like. Prints the total satisfaction. The input is assumed valid.
"""
import sys

POINTS = [0, 1, 10, 100, 1000]  # by the number of liked neighbours


def neighbours(n, seat):
    row, col = seat
    around = ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
    return [(r, c) for r, c in around if 0 <= r < n and 0 <= c < n]


def satisfaction(n, likes):
    """`likes` maps each student, in seating order, to the students they like."""
    seats = [(row, col) for row in range(n) for col in range(n)]
    occupant = {}

    def friends(student, seat):
        return sum(occupant.get(other) in likes[student] for other in neighbours(n, seat))

    def empties(seat):
        return sum(other not in occupant for other in neighbours(n, seat))

    for student in likes:
        # Most friends, then most empty neighbours, then lowest row and column.
        free = [seat for seat in seats if seat not in occupant]
        best = min(free, key=lambda seat: (-friends(student, seat), -empties(seat), seat))
        occupant[best] = student

    return sum(POINTS[friends(student, seat)] for seat, student in occupant.items())


def main():
    n, *values = map(int, sys.stdin.read().split())
    likes = {values[i]: set(values[i + 1:i + 5]) for i in range(0, 5 * n * n, 5)}
    print(satisfaction(n, likes))


if __name__ == "__main__":
    main()
