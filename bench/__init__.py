"""`make bench`: the figures of docs/performance.md. It needs Linux, a C compiler and two cores."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the bot runs


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
