"""Measures what the package adds to the program's own time: python benchmark.py [POSITIONS]."""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import kelso
from kelso._program import find_program

NODES = 1000
ROUNDS = 5


def random_positions(engine: kelso.Engine, count: int) -> list[str]:
    choose = random.Random(1).choice
    fens: list[str] = []
    while len(fens) < count:
        position = engine.position()
        for _ in range(40):
            if position.legal:
                fens.append(position.fen)
                position = engine.position(position.fen, [choose(position.legal)])
    return fens[:count]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    with kelso.Engine() as engine:
        fens = random_positions(engine, int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
        calls = [seconds(lambda: engine.position(moves=["11-15"])) for _ in range(5000)]
    print(f"position: median {statistics.median(calls) * 1e3:.3f} ms, mean {statistics.mean(calls) * 1e3:.3f} ms")

    def by_command() -> None:
        command = [find_program(), "analyze", "--json", f"--nodes={NODES}", "-"]
        subprocess.run(command, input="\n".join(fens).encode(), stdout=subprocess.DEVNULL, check=True)

    def by_package() -> None:
        with kelso.Engine() as engine:
            for _ in engine.analyze_many(fens, nodes=NODES):
                pass

    rounds = [(seconds(by_command), seconds(by_package)) for _ in range(ROUNDS)]
    command, package = (len(fens) / statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"kelso analyze: {command:.0f} positions/s; analyze_many: {package:.0f}, or {package / command:.0%}")


if __name__ == "__main__":
    main()
