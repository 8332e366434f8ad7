"""Edits that users make to the two founding files, as replacements in their text."""

Edit = list[tuple[str, str]]

SIZE = "highest count(group)"
WILDS = "highest count(cell in group where cell is rainbow)"
LEADER = "first(cell in group where cell is colour)"
GROUPS = "groups(colour, wild: rainbow)"
FRIENDS = "highest friends(student, seat)"
FREE = "highest count(next in neighbours(seat) where next is empty)"


def swap(a: str, b: str) -> Edit:
    return [(a, "\0"), (b, a), ("\0", b)]


def drop(key: str) -> Edit:
    return [(key + ",", "")]


BLOCKS: dict[str, Edit] = {
    "wild cells before size": swap(SIZE, WILDS),
    "row before size": swap(SIZE, "highest leader.row"),
    "column before size": swap(SIZE, "highest leader.col"),
    "smallest group": [(SIZE, "lowest count(group)")],
    "fewest wild cells": [(WILDS, WILDS.replace("highest", "lowest"))],
    "fewest wild cells first": [*swap(SIZE, WILDS), (WILDS, WILDS.replace("highest", "lowest"))],
    "ties to the top left": [("highest leader.", "lowest leader.")],
    "no size key": drop(SIZE),
    "no wild key": drop(WILDS),
    "colour added as second key": [(WILDS, f"lowest board[leader], {WILDS}")],
    "colour added as first key": [(SIZE, f"lowest board[leader], {SIZE}")],
    "perimeter added as second key": [
        (WILDS, f"lowest count(n for c in group, n in neighbours(c) where n not in group), {WILDS}")
    ],
    "last cell leads": [(LEADER, "last(group)")],
    "leftmost cell leads": [(LEADER, "first(cell in group by lowest cell.col, highest cell.row)")],
    "leader by a sum": [(LEADER, "first(cell in group by highest cell.row + cell.col)")],
    "at least 1 cell": [(">= 2", ">= 1")],
    "at least 4 cells": [(">= 2", ">= 4")],
    "score by colour": [("    clear(group)\n", "    score += board[leader]\n    clear(group)\n")],
    "score is the largest group": [("score += count(group) ^ 2", "score = max(score, count(group))")],
    "8 neighbours": [("orthogonal", "surrounding")],
    "diagonal neighbours": [("orthogonal", "diagonal")],
    "gravity left": [("gravity down", "gravity left")],
    "no anchors": [(" anchors black", "")],
    "wild cells anchor too": [("anchors black", "anchors [black, rainbow]")],
    "clockwise": [("counterclockwise", "clockwise")],
    "half turn": [("counterclockwise", "2")],
    "no turn": [("    rotate(counterclockwise)\n    fall()\n", "")],
    "one fall fewer": [("    fall()\n    rotate", "    rotate")],
    "one fall more": [("    rotate(", "    fall(left)\n    rotate(")],
    "leader inlined": [(f"with leader = {LEADER}", ""), ("leader.", f"{LEADER}.")],
    "moved into defs": [
        (GROUPS, "candidates()"),
        (LEADER, "head(group)"),
        ("    fall()\n    rotate(counterclockwise)\n    fall()\n", "    settle()\n"),
        (
            "let score = 0\n",
            (
                f"def candidates() = {GROUPS}\ndef head(group) = {LEADER}\n"
                "def settle() {\nfall()\nrotate(counterclockwise)\nfall()\n}\nlet score = 0\n"
            ),
        ),
    ],
    "groups named first": [(f"pick group in {GROUPS}", f"let found = {GROUPS}\npick group in found")],
}

SEATS: dict[str, Edit] = {
    "free seats before friends": swap(FRIENDS, FREE),
    "row before friends": swap(FRIENDS, "lowest seat.row"),
    "fewest free seats": [(FREE, FREE.replace("highest", "lowest"))],
    "avoids friends": [(FRIENDS, FRIENDS.replace("highest", "lowest"))],
    "ties to the bottom right": [("lowest seat.", "highest seat.")],
    "no free-seat key": drop(FREE),
    "nearest the centre added": [
        ("lowest seat.row", "lowest abs(seat.row - n / 2) + abs(seat.col - n / 2), lowest seat.row")
    ],
    "another score": [("[0, 1, 10, 100, 1000]", "[0, 1, 4, 9, 16]")],
    "8 neighbours": [("orthogonal", "surrounding")],
    "diagonal neighbours": [("orthogonal", "diagonal")],
    "friends inlined": [(FRIENDS, "highest count(neighbours(seat, student.likes))")],
    "moved into a def": [
        ("for student in students {", "def place(student) {"),
        ("let points", "for student in students { place(student) }\nlet points"),
    ],
}


def apply(text: str, edit: Edit) -> str:
    for old, new in edit:
        if old not in text:
            raise ValueError(f"the rule file has no {old!r}")
        text = text.replace(old, new)
    return text
