#!/usr/bin/env python3
"""Time gridrules against its peers, after checking that their answers match.

    benches/run.py [--binary PATH] [--before PATH] [--runs N] [--only TEXT] [PART]...

The parts are blocks, seats, small, variants, gallery, contestant, judges and start.

A time is the least processor time (user and system) of a whole process over several runs.
"""

import argparse
import contextlib
import io
import os
import runpy
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import variants

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "bench"
PUBLISHED = ROOT.parent / "shared" / "baselines"
DRAFTS = ROOT.parent / "shared" / "problems"
CONTESTED = ["dust", "fireballs", "reindeer", "sliding", "bricks", "trees"]

# These oracles take a short cut that the rule file does not: a formula, and merging equal outcomes.
OTHER_METHOD = ["fishing", "cctv"]
LEAST_SECONDS = 0.05
JUDGES = ["codetree", "programmers", "swea", "leetcode"]

BEFORE = "Time, against `--before`"

MIXES = {
    "default": "5 0.1 0.1",
    "no wild or black": "5 0 0",
    "30% black": "5 0.3 0.1",
    "30% wild": "5 0.1 0.3",
    "2 colours": "2 0.1 0.1",
}


@dataclass
class Timing:
    seconds: float
    output: bytes


Peer = Callable[[Path], Timing]


def peer(source: Path, flags: str = "-O3 -march=native") -> list[str]:
    program = WORK / source.stem
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        subprocess.run(["g++", *flags.split(), "-w", "-o", str(program), str(source)], check=True)
    return [str(program)]


def generated(script: Path, arguments: str) -> Path:
    path = WORK / f"{script.parent.parent.parent.name} {script.parent.name} {arguments}.in".replace(" ", "_")
    if not path.exists():
        command = [sys.executable, str(script), *arguments.split()]
        path.write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
    return path


def made(arguments: str) -> Path:
    return generated(ROOT / "benches" / "make_input.py", arguments)


def run_once(command: list[str], given: Path) -> Timing:
    with given.open("rb") as stdin, (WORK / "output").open("w+b") as stdout:
        process = subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            sys.exit(f"{' '.join(command)} < {given} exited with {process.returncode}")
        stdout.seek(0)
        return Timing(usage.ru_utime + usage.ru_stime, stdout.read())


def peak_mib(command: list[str], given: Path) -> float:
    """By GNU time: a child of this process would count this process's own memory."""
    run_once(["time", "-f", "%M", "-o", str(WORK / "memory"), *command], given)
    return int((WORK / "memory").read_text()) / 1024


def oracle_once(script: Path, given: Path) -> Timing:
    """Runs a Python oracle in this process, which leaves Python's start-up out."""
    output, stdin, descriptor = io.StringIO(), sys.stdin, os.dup(0)
    with given.open() as sys.stdin, contextlib.redirect_stdout(output):
        # Some read `open(0)`, and may close it.
        os.dup2(sys.stdin.fileno(), 0)
        start = time.process_time()
        with contextlib.suppress(SystemExit):
            runpy.run_path(str(script), run_name="__main__")
        seconds = time.process_time() - start
    sys.stdin = stdin
    os.dup2(descriptor, 0)
    os.close(descriptor)
    return Timing(seconds, output.getvalue().encode())


def pypy_once(script: Path, start_up: float, given: Path) -> Timing:
    """Leaves PyPy's start-up out too. Its compiler's time stays in."""
    timing = run_once(["pypy3", str(script)], given)
    return Timing(timing.seconds - start_up, timing.output)


def require_same(a: Timing, b: Timing, what: str) -> None:
    if a.output.split() != b.output.split():
        sys.exit(f"the answers differ: {what}")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def summarise(
    blanks: int, columns: list[list[float]], which: str = "", worst: Callable[[list[float]], float] = min
) -> None:
    row(f"median{which}", *[""] * blanks, *[f"{statistics.median(it):.2f}" if it else "" for it in columns])
    row(f"worst{which}", *[""] * blanks, *[f"{worst(it):.2f}" if it else "" for it in columns])


def ms(timing: Timing) -> str:
    return f"{timing.seconds * 1000:.{1 if timing.seconds < 0.1 else 0}f} ms"


@dataclass
class Bench:
    binary: str
    before: str | None
    runs: int
    only: str

    def ours(self, rules: Path, *flags: str) -> list[str]:
        return [self.binary, "run", str(rules), *flags]

    def race(self, *entrants: Callable[[], Timing], runs: int = 0) -> list[Timing]:
        """Takes turns, so that a busy moment of the machine falls on all alike."""
        rounds = [[entrant() for entrant in entrants] for _ in range(runs or self.runs)]
        return [min(timings, key=lambda it: it.seconds) for timings in zip(*rounds)]

    def against_before(self, command: list[str], given: Path, runs: int = 0) -> str:
        """The time of a command as a share of that of the earlier build, if there is one that can run it."""
        if self.before is None:
            return ""
        earlier = [self.before, *command[1:]]
        with given.open("rb") as stdin:
            if subprocess.run(earlier, stdin=stdin, capture_output=True, check=False).returncode != 0:
                return ""
        now, then = self.race(lambda: run_once(command, given), lambda: run_once(earlier, given), runs=runs)
        return f"{now.seconds / then.seconds:.2f}"

    def against(self, name: str, problem: str, source: Path, given: Path, runs: int = 0) -> None:
        if self.only not in name:
            return
        ours, theirs = self.ours(ROOT / "scenarios" / f"{problem}.rules"), peer(source)
        own, other = self.race(lambda: run_once(ours, given), lambda: run_once(theirs, given), runs=runs)
        require_same(own, other, name)
        memory = f"{peak_mib(ours, given):.0f} MiB"
        row(name, ms(own), ms(other), f"{other.seconds / own.seconds:.2f}", memory, self.against_before(ours, given, runs))

    def blocks(self) -> None:
        table("blocks", "Input", "gridrules", "`blocks_tuned`", "Times as fast", "Memory", BEFORE)
        for mix, shares in MIXES.items():
            for n in [63, 100, 128, 200] if mix == "default" else [65, 128, 200]:
                source = ROOT / "benches" / "peers" / "blocks_tuned.cpp"
                self.against(f"N = {n}, {mix}", "blocks", source, made(f"blocks {n} 1 {shares}"))

    def seats(self) -> None:
        table("seats", "Input", "gridrules", "`seats_tuned`", "Times as fast", "Memory", BEFORE)
        for style in ["uniform", "clustered"]:
            for n in [316, 1000]:
                source = ROOT / "benches" / "peers" / "seats_tuned.cpp"
                self.against(f"N = {n}, {style}", "seats", source, made(f"seats {n} 1 {style}"))

    def small(self) -> None:
        if not PUBLISHED.is_dir():
            print(f"\nskipped N = 20: the published programs are not in {PUBLISHED}")
            return
        table("At the judge's limit", "Input", "gridrules", "Published C++", "Times as fast", "Memory", BEFORE)
        for problem in ["blocks", "seats"]:
            source = PUBLISHED / f"{problem}_published.cpp"
            self.against(f"{problem}, N = 20", problem, source, made(f"{problem} 20 1"), runs=100)

    def rounds(self, text: str, given: Path) -> int:
        """How many times the file's `pick` finds a candidate."""
        marker = "clear(group)" if "clear(group)" in text else "board[seat] = student.id"
        path = WORK / "counting.rules"
        path.write_text("let picks = 0\n" + text.replace(marker, f"picks += 1\n{marker}") + "\nprint(picks)\n")
        return int(run_once(self.ours(path), given).output.split()[-1])

    def variants_of(self, problem: str, n: int, edits: dict[str, variants.Edit], title: str = "Variants") -> None:
        table(f"{title} of {problem}, N = {n}", "Edit", "Time", "Rounds", "Time a round, against the original", "Memory", BEFORE)
        original, path = ROOT / "scenarios" / f"{problem}.rules", WORK / "variant.rules"
        given, small = made(f"{problem} {n} 1"), made(f"{problem} 24 1")
        base_rounds = self.rounds(original.read_text(), given)
        for name, edit in edits.items():
            if self.only not in name:
                continue
            path.write_text(variants.apply(original.read_text(), edit))
            require_same(run_once(self.ours(path), small), run_once(self.ours(path, "--engine", "reference"), small), name)
            own, base = self.race(lambda: run_once(self.ours(path), given), lambda: run_once(self.ours(original), given))
            rounds = self.rounds(path.read_text(), given)
            share = f"{own.seconds / rounds / (base.seconds / base_rounds):.2f}"
            memory = f"{peak_mib(self.ours(path), given):.0f} MiB"
            row(name, ms(own), rounds, share, memory, self.against_before(self.ours(path), given))

    def variants(self) -> None:
        self.variants_of("blocks", 200, variants.BLOCKS)
        self.variants_of("seats", 316, variants.SEATS)
        self.variants_of("blocks", 128, variants.SLOW_BLOCKS, "Slow variants")
        self.variants_of("seats", 50, variants.SLOW_SEATS, "Slow variants")

    def against_peers(self, name: str, rules: Path, given: Path, peers: list[Peer]) -> list[Timing]:
        """Our timing, and then each peer's."""
        own, *others = self.race(partial(run_once, self.ours(rules), given), *[partial(it, given) for it in peers])
        for other in others:
            require_same(own, other, name)
        return [own, *others]

    def gallery(self) -> None:
        """The drafts if they are beside the project, since nobody has tuned them, and else the shipped files."""
        folder = DRAFTS if DRAFTS.is_dir() else ROOT / "tests" / "problems"
        has_pypy = shutil.which("pypy3") is not None
        start_up = self.race(partial(run_once, ["pypy3", "-c", ""], Path(os.devnull)), runs=5)[0].seconds if has_pypy else 0
        title = f"Against Python, on the {'drafts' if folder == DRAFTS else 'scenarios'} whose oracle works over 50 ms"
        table(title, "Problem", "gridrules", "Times as fast as CPython", "Times as fast as PyPy", BEFORE)
        ratios: list[dict[str, float]] = [{}, {}]
        for oracle in sorted(folder.glob("*/oracle.py")):
            name = oracle.parent.name
            if self.only not in name:
                continue
            rules = oracle.with_name(f"{name}.rules") if folder == DRAFTS else ROOT / "scenarios" / f"{name}.rules"
            given = generated(oracle.with_name("gen.py"), "1000")
            peers: list[Peer] = [partial(oracle_once, oracle), partial(pypy_once, oracle, start_up)]
            own, *others = self.against_peers(name, rules, given, peers[: 1 + has_pypy])
            for column, other in zip(ratios, others):
                if other.seconds > LEAST_SECONDS:
                    column[name] = other.seconds / own.seconds
            if any(name in column for column in ratios):
                cells = [f"{column[name]:.1f}" if name in column else "" for column in ratios]
                row(name, ms(own), *cells, self.against_before(self.ours(rules), given))
        alike = [[ratio for name, ratio in column.items() if name not in OTHER_METHOD] for column in ratios]
        summarise(1, [list(column.values()) for column in ratios])
        summarise(1, alike, ", by the same method")

    def contestant(self) -> None:
        table("Against a contestant's C++", "Problem", "gridrules", "C++", "Times its time", "Memory", BEFORE)
        ratios = []
        for name in [name for name in CONTESTED if self.only in name]:
            theirs = peer(ROOT / "benches" / "peers" / f"{name}.cpp", "-O2")
            rules = ROOT / "scenarios" / f"{name}.rules"
            given = generated(ROOT / "tests" / "problems" / name / "gen.py", "1000")
            own, other = self.against_peers(name, rules, given, [partial(run_once, theirs)])
            ratios.append(own.seconds / other.seconds)
            memory = f"{peak_mib(self.ours(rules), given):.0f} MiB"
            row(name, ms(own), ms(other), f"{ratios[-1]:.2f}", memory, self.against_before(self.ours(rules), given))
        summarise(2, [ratios], worst=max)

    def judges(self) -> None:
        """The scenarios that have no peer in the project, each on the longest of four inputs from `gen`."""
        table("Other scenarios", "Scenario", "Time", "Times as fast as `--engine reference`")
        given = WORK / "largest.in"
        for rules in sorted((ROOT / "scenarios").glob("*/*.rules")):
            name = f"{rules.parent.name}/{rules.stem}"
            if self.only not in name or rules.parent.name not in JUDGES:
                continue
            draws = [[self.binary, "gen", str(rules), "--seed", seed, "--time-limit", "5"] for seed in "1234"]
            drawn = [subprocess.run(it, capture_output=True, check=False).stdout for it in draws]
            if not given.write_bytes(max(drawn, key=len)):
                row(name, "`gen` drew no input", "")
                continue
            reference = partial(run_once, self.ours(rules, "--engine", "reference"))
            own, plain = self.against_peers(name, rules, given, [reference])
            row(name, ms(own), f"{plain.seconds / own.seconds:.1f}")

    def start(self) -> None:
        table("Start-up", "Work", "Time", BEFORE)
        nothing = WORK / "nothing.rules"
        nothing.write_text("print(1)\n")
        blocks = ROOT / "scenarios" / "blocks.rules"
        for name, rules in [("a file of one line", nothing), ("blocks, N = 1", blocks)]:
            given = made("blocks 1 1")
            [own] = self.race(partial(run_once, self.ours(rules), given), runs=200)
            row(name, ms(own), self.against_before(self.ours(rules), given, runs=200))


PARTS: dict[str, Callable[[Bench], None]] = {
    "blocks": Bench.blocks,
    "seats": Bench.seats,
    "small": Bench.small,
    "variants": Bench.variants,
    "gallery": Bench.gallery,
    "contestant": Bench.contestant,
    "judges": Bench.judges,
    "start": Bench.start,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help="the tables to make; by default all")
    parser.add_argument("--binary", help="time this binary, and build none")
    parser.add_argument("--before", help="an earlier build, to compare each row with")
    parser.add_argument("--runs", type=int, default=3, help="runs of each program on each input")
    parser.add_argument("--only", default="", help="only the rows whose name holds this text")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part named {min(unknown)}")
    WORK.mkdir(parents=True, exist_ok=True)
    if arguments.binary is None:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    binary = arguments.binary or str(ROOT / "target" / "release" / "gridrules")
    bench = Bench(binary, arguments.before, arguments.runs, arguments.only)
    for part in arguments.parts or PARTS:
        PARTS[part](bench)


if __name__ == "__main__":
    main()
