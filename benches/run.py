#!/usr/bin/env python3
"""Time gridrules against its peers, after checking that their answers match.

    benches/run.py [--binary PATH] [--runs N] [--only TEXT] [blocks|seats|small|variants|gallery]...

A time is the least processor time (user and system) of a whole process over several runs.
"""

import argparse
import contextlib
import io
import os
import runpy
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import variants

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "bench"
PUBLISHED = ROOT.parent / "shared" / "baselines"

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


def peer(source: Path) -> list[str]:
    program = WORK / source.stem
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        subprocess.run(["g++", "-O3", "-march=native", "-w", "-o", program, source], check=True)
    return [str(program)]


def generated(script: Path, arguments: str) -> Path:
    path = WORK / f"{script.parent.name} {arguments}.in".replace(" ", "_")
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
    output, stdin = io.StringIO(), sys.stdin
    with given.open() as sys.stdin, contextlib.redirect_stdout(output):
        start = time.process_time()
        runpy.run_path(str(script), run_name="__main__")
        seconds = time.process_time() - start
    sys.stdin = stdin
    return Timing(seconds, output.getvalue().encode())


def require_same(a: Timing, b: Timing, what: str) -> None:
    if a.output.split() != b.output.split():
        sys.exit(f"the answers differ: {what}")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def ms(timing: Timing) -> str:
    return f"{timing.seconds * 1000:.{1 if timing.seconds < 0.1 else 0}f} ms"


@dataclass
class Bench:
    binary: str
    runs: int
    only: str

    def ours(self, rules: Path, *flags: str) -> list[str]:
        return [self.binary, "run", str(rules), *flags]

    def race(self, *entrants: Callable[[], Timing], runs: int = 0) -> list[Timing]:
        """Takes turns, so that a busy moment of the machine falls on all alike."""
        rounds = [[entrant() for entrant in entrants] for _ in range(runs or self.runs)]
        return [min(timings, key=lambda it: it.seconds) for timings in zip(*rounds)]

    def against(self, name: str, problem: str, source: Path, given: Path, runs: int = 0) -> None:
        if self.only not in name:
            return
        ours, theirs = self.ours(ROOT / "scenarios" / f"{problem}.rules"), peer(source)
        own, other = self.race(lambda: run_once(ours, given), lambda: run_once(theirs, given), runs=runs)
        require_same(own, other, name)
        row(name, ms(own), ms(other), f"{other.seconds / own.seconds:.1f}", f"{peak_mib(ours, given):.0f} MiB")

    def blocks(self) -> None:
        table("blocks", "Input", "gridrules", "`blocks_tuned`", "Times as fast", "Memory")
        for mix, shares in MIXES.items():
            for n in [63, 100, 128, 200] if mix == "default" else [65, 128, 200]:
                source = ROOT / "benches" / "peers" / "blocks_tuned.cpp"
                self.against(f"N = {n}, {mix}", "blocks", source, made(f"blocks {n} 1 {shares}"))

    def seats(self) -> None:
        table("seats", "Input", "gridrules", "`seats_tuned`", "Times as fast", "Memory")
        for style in ["uniform", "clustered"]:
            for n in [316, 1000]:
                source = ROOT / "benches" / "peers" / "seats_tuned.cpp"
                self.against(f"N = {n}, {style}", "seats", source, made(f"seats {n} 1 {style}"))

    def small(self) -> None:
        if not PUBLISHED.is_dir():
            print(f"\nskipped N = 20: the published programs are not in {PUBLISHED}")
            return
        table("At the judge's limit", "Input", "gridrules", "Published C++", "Times as fast", "Memory")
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
        table(f"{title} of {problem}, N = {n}", "Edit", "Time", "Rounds", "Time a round, against the original")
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
            row(name, ms(own), rounds, f"{own.seconds / rounds / (base.seconds / base_rounds):.2f}")

    def variants(self) -> None:
        self.variants_of("blocks", 200, variants.BLOCKS)
        self.variants_of("seats", 316, variants.SEATS)
        self.variants_of("blocks", 128, variants.SLOW_BLOCKS, "Slow variants")
        self.variants_of("seats", 50, variants.SLOW_SEATS, "Slow variants")

    def against_oracle(self, problem: Path) -> float | None:
        given = generated(problem / "gen.py", "1000")
        ours = self.ours(ROOT / "scenarios" / f"{problem.name}.rules")
        own, oracle = self.race(lambda: run_once(ours, given), lambda: oracle_once(problem / "oracle.py", given))
        require_same(own, oracle, problem.name)
        if oracle.seconds <= 0.05:
            return None
        row(problem.name, ms(own), ms(oracle), f"{oracle.seconds / own.seconds:.1f}", f"{peak_mib(ours, given):.0f} MiB")
        return oracle.seconds / own.seconds

    def gallery(self) -> None:
        table("Gallery, where the oracle works over 50 ms", "Scenario", "gridrules", "`oracle.py`", "Times as fast", "Memory")
        problems = sorted(path.parent for path in (ROOT / "tests" / "problems").glob("*/oracle.py"))
        chosen = [it for it in problems if it.name not in ("blocks", "seats") and self.only in it.name]
        ratios = [ratio for ratio in map(self.against_oracle, chosen) if ratio is not None]
        row("median", "", "", f"{statistics.median(ratios):.1f}" if ratios else "", "")


PARTS: dict[str, Callable[[Bench], None]] = {
    "blocks": Bench.blocks,
    "seats": Bench.seats,
    "small": Bench.small,
    "variants": Bench.variants,
    "gallery": Bench.gallery,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help="the tables to make; by default all")
    parser.add_argument("--binary", help="time this binary, and build none")
    parser.add_argument("--runs", type=int, default=3, help="runs of each program on each input")
    parser.add_argument("--only", default="", help="only the rows whose name holds this text")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part named {min(unknown)}")
    WORK.mkdir(parents=True, exist_ok=True)
    if arguments.binary is None:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    bench = Bench(arguments.binary or str(ROOT / "target" / "release" / "gridrules"), arguments.runs, arguments.only)
    for part in arguments.parts or PARTS:
        PARTS[part](bench)


if __name__ == "__main__":
    main()
