"""Runs a Python program that prepare.py has prepared. Usage: driver.py FILE N

With $HANOI_CALL, it runs the call after the program's definitions. The other variables select a mode:
  HANOI_SERVE   reads sizes from descriptor 3, and replies with the times of the call in a fork
  HANOI_TRACE   lists each entry to a function of the program, and each exit, in that file
  HANOI_MEMORY  writes the peak heap bytes to that file
  HANOI_AUDIT   prints each string that a silent variant would have printed as one operand
Without a mode, the moves that the call returns are written to a file.
"""

from __future__ import annotations

import builtins
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import FrameType, TracebackType
    from typing import Any

del sys.argv[0]
path = sys.argv[0]
directory = sys.path[0] = os.path.dirname(path)
driver = sys.modules["__main__"]  # kept alive, since the program takes its name
program = sys.modules["__main__"] = type(sys)("__main__")
program.__file__ = path
with open(path + (".audit" if "HANOI_AUDIT" in os.environ else ".code"), "rb") as code_file:
    program_code, call_code, value_code = marshal.load(code_file)


def evaluate_call() -> Any:
    exec(call_code, vars(program))
    value = eval(value_code, vars(program))
    if not hasattr(value, "cr_frame"):  # a coroutine; isinstance would allocate a cache
        return value
    import asyncio

    return asyncio.run(value)


def run_call() -> None:
    value = evaluate_call()
    if hasattr(value, "__next__"):
        for _ in value:
            pass


def write_returned_moves(value: Any) -> None:
    from collections import deque
    from collections.abc import Iterator

    if not isinstance(value, (list, tuple, str, deque, Iterator)):
        return
    moves: Iterable[object] = [value] if isinstance(value, str) else value
    with open("hanoi-returned", "w", encoding="utf-8") as values, open(
        "hanoi-returned-text", "w", encoding="utf-8"
    ) as texts:
        for move in moves:
            is_opaque = type(move).__repr__ is object.__repr__ and type(move).__str__ is object.__str__
            print(
                getattr(move, "__dict__", move) if is_opaque else move, file=texts if isinstance(move, str) else values
            )


def serve_requests() -> None:
    import gc
    import io
    import resource
    import struct
    import time

    def get_cpu_time() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    gc.freeze()  # or a collection during a call would copy every page that the fork shares
    while request := os.read(3, 4):
        child = os.fork()
        if child == 0:
            (vars(program)["n"],) = struct.unpack("i", request)
            sys.argv[1] = str(program.n)
            sys.stdin = io.StringIO(sys.argv[1] + "\n")
            operations: list[Callable[[], None]] = [lambda: None, run_call]  # the first warms up the clocks
            for operation in operations:
                cpu, wall = get_cpu_time(), time.perf_counter()
                operation()
                sys.stdout.flush()
                wall, cpu = time.perf_counter() - wall, get_cpu_time() - cpu
            os.write(3, struct.pack("dd", 1e9 * wall, 1e9 * cpu))
            os._exit(0)
        if os.waitpid(child, 0)[1] != 0:
            os._exit(1)


def run_observed(
    operation: Callable[[], None], output_path: str, observer: Callable[[Callable[[], None]], str]
) -> None:
    """Writes what `observer` returns, unless the program forks: its child would go unobserved."""
    forks: list[None] = []
    os.register_at_fork(before=lambda: forks.append(None))

    def run_to_exit() -> None:
        try:
            operation()
        except (SystemExit, EOFError):  # as after "Press Enter"
            pass

    text = observer(run_to_exit)
    with open(output_path, "w", errors="replace") as output:
        output.write("" if forks else text)


def measure_heap(operation: Callable[[], None]) -> str:
    import _tracemalloc

    def measure_peak(measured: Callable[[], object]) -> int:
        _tracemalloc.start()
        measured()
        peak = _tracemalloc.get_traced_memory()[1]
        _tracemalloc.stop()
        return peak

    empty_code = compile("None", "CALL", "eval")
    driver_bytes = measure_peak(lambda: eval(empty_code, vars(program)))
    return f"-1 {max(measure_peak(operation) - driver_bytes, 0)}\n"


def trace_calls(operation: Callable[[], None]) -> str:
    """Profilers replace sys.setprofile, so this uses sys.settrace."""
    import threading

    events: list[str] = []

    def record_event(sign: str, frame: FrameType) -> None:
        events.append(f"{sign} {threading.get_ident()} {frame.f_code.co_firstlineno}:{frame.f_code.co_name}\n")

    def on_entry(frame: FrameType, _event: str, _argument: object) -> Any:
        code = frame.f_code
        if code.co_name.endswith(("comp>", "<genexpr>")) or not code.co_filename.startswith(("CALL", directory)):
            return None
        record_event("+" if frame.f_trace_lines else ">", frame)  # ">" resumes a generator
        frame.f_trace_lines = False
        return on_exit

    def on_exit(frame: FrameType, event: str, _argument: object) -> Any:
        if event == "return":
            record_event("-", frame)
        return on_exit

    threading.settrace(on_entry)
    sys.settrace(on_entry)
    operation()
    is_complete = sys.gettrace() is on_entry
    sys.settrace(None)
    return "".join(events) if is_complete else ""


def print_strings(*operands: object) -> None:
    sys.stdout.writelines(operand + "\n" for operand in operands if isinstance(operand, str))


def print_exception(kind: type[BaseException], error: BaseException, frames: TracebackType | None) -> None:
    while frames and frames.tb_frame.f_globals is vars(driver):
        frames = frames.tb_next
    sys.__excepthook__(kind, error.with_traceback(frames), frames)


def run_program() -> None:
    exec(program_code, vars(program))


def main() -> None:
    sys.excepthook = print_exception
    if "HANOI_AUDIT" in os.environ:
        vars(builtins)["hanoi_audit"] = print_strings
        from importlib.machinery import SourceFileLoader

        get_data = SourceFileLoader.get_data
        sys.pycache_prefix = os.getcwd()
        SourceFileLoader.get_data = lambda loader, name: get_data(  # type: ignore[method-assign, assignment]
            loader, name + ".audit" if os.path.exists(name + ".audit") else name
        )
        sys.dont_write_bytecode = True
    has_call = "HANOI_CALL" in os.environ
    if has_call:
        program.__name__ = "program"
        sys.modules["program"] = program
        run_program()
        vars(program)["n"] = int(sys.argv[1])
    operation = run_call if has_call else run_program
    if "HANOI_SERVE" in os.environ:
        serve_requests()
    elif "HANOI_TRACE" in os.environ:
        run_observed(operation, os.environ["HANOI_TRACE"], trace_calls)
    elif "HANOI_MEMORY" in os.environ:
        run_observed(operation, os.environ["HANOI_MEMORY"], measure_heap)
    elif has_call:
        write_returned_moves(evaluate_call())
    else:
        run_program()


main()
