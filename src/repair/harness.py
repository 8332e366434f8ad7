"""Runs a batch of trials on a Python schema, each as if in a process of its own.

`trials.rs` describes the batch. A line added to the end of this file calls `serve`.
"""

from __future__ import annotations

import builtins
import io
import os
import signal
import sys

# It starts often, so a module is imported only where it is needed.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from types import CodeType
    from typing import Any, NoReturn

MEMORY_BYTES = 1 << 30
# A loop over so few values is charged for all of them at once, which is quicker.
SHORT_LOOP = 1000
# The steps in a second, at the very least. A run that is slower is stuck in one step.
LEAST_PACE = 100_000

steps_left = 0
has_alarm = False


class Stopped(BaseException):
    """The run has had its steps."""


class Output(io.BytesIO):
    def close(self) -> None:
        """What was written is still wanted."""


def stop(*_: object) -> NoReturn:
    global steps_left
    steps_left = -1
    raise Stopped


def step() -> bool:
    global steps_left
    steps_left -= 1
    return steps_left >= 0 or stop()


def one_by_one(values: Iterable[Any]) -> Iterator[Any]:
    global steps_left
    for value in values:
        steps_left -= 1
        if steps_left < 0:
            stop()
        yield value


def counted(values: Iterable[Any]) -> Iterable[Any]:
    global steps_left
    if type(values) is range and len(values) < SHORT_LOOP:
        steps_left -= len(values) + 1
        return values if steps_left >= 0 else stop()
    return one_by_one(values)


def set_alarm(seconds: float) -> None:
    if has_alarm:
        signal.setitimer(signal.ITIMER_PROF, seconds)


def set_limits() -> bool:
    """Says whether there is an alarm. Where there is none, the host ends the whole batch."""
    try:
        import resource

        signal.signal(signal.SIGPROF, stop)
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    except (ImportError, AttributeError, ValueError, OSError):
        return False
    return True


def open_or_standard(file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
    stream: Any = {0: sys.stdin, "/dev/stdin": sys.stdin, 1: sys.stdout}.get(file)
    if stream is None:
        return open(file, mode, *rest, **options)
    return stream.buffer if "b" in mode else stream


def run(code: CodeType, names: dict[str, Any], text: bytes, function: Any) -> bytes | None:
    """The output, or None if the program crashed."""
    output = Output()
    stream = io.TextIOWrapper(output, "utf-8")
    sys.stdin = io.TextIOWrapper(io.BytesIO(b"" if function else text), "utf-8")
    sys.stdout, sys.stderr = stream, io.StringIO()
    if os.environ.get("GRIDRULES_INPUT") and not function:
        with open(os.environ["GRIDRULES_INPUT"], "wb") as file:
            file.write(text)
    try:
        exec(code, names)  # noqa: S102
    except SystemExit as error:
        if error.code:
            return None
    except Exception:  # noqa: BLE001
        # As in the driver, lines that try a function on standard input may fail.
        if not function:
            return None
    if function:
        import json

        driver = sys.modules["gridrules_driver"]
        name, _, position = function
        changes = int(position) if position else None
        calls = (driver.call(driver.find(names, name), json.loads(line), changes) for line in text.splitlines())
        return "".join(f"{result}\n" for result in calls).encode()
    sys.stdout.flush()
    return output.getvalue()


def serve(schema: str, function: Any) -> None:
    global steps_left, has_alarm
    words = iter(sys.stdin.read().split())
    results = sys.stdout
    usual_depth = sys.getrecursionlimit()
    sys.setrecursionlimit(10_000)
    try:
        code = compile(schema, "schema", "exec", dont_inherit=True)
    except SyntaxError as error:
        print("refused", error.lineno)
        return
    has_alarm = set_limits()
    if "threading" in schema:
        import threading

        # Contest programs start a thread only to get a larger stack.
        vars(threading)["stack_size"] = lambda _size=0: 0
        for name, method in {"start": lambda self: self.run(), "join": lambda *_: None}.items():
            setattr(threading.Thread, name, method)
    vars(os)["_exit"] = sys.exit
    sys.setrecursionlimit(usual_depth)
    usual = {"__name__": "__main__", "__file__": "schema"}
    if function:
        usual = dict(sys.modules["gridrules_driver"].load("", "schema", function[1] == "method"))
    usual_depth = sys.getrecursionlimit()
    supplied = vars(builtins) | {"open": open_or_standard, "_gr_t": step, "_gr_i": counted}

    probes, sites, input_count, trial_count = (int(next(words)) for _ in range(4))
    inputs = [(bytes.fromhex(next(words)[1:]), int(next(words))) for _ in range(input_count)]
    for _ in range(trial_count):
        (text, room), limit = inputs[int(next(words))], int(next(words))
        switches, counts = [0] * sites, [0] * probes
        for _ in range(int(next(words))):
            site = int(next(words))
            switches[site] = int(next(words))
        names: dict[str, Any] = {**usual, "__builtins__": supplied, "_gr_a": switches, "_gr_c": counts}
        steps_left = limit
        try:
            set_alarm(0.1 + limit / LEAST_PACE)
            output = run(code, names, text, function)
            set_alarm(0)
        except (Stopped, Exception, SystemExit):  # noqa: BLE001
            set_alarm(0)
            output = None
        names.clear()
        sys.setrecursionlimit(usual_depth)
        ending = "stopped" if steps_left < 0 else "crashed" if output is None else "ok"
        print(ending, limit - steps_left, "x" + (output or b"")[:room].hex(), *counts, file=results, flush=True)
    sys.stdout = results
