"""The calls that the package offers."""

import os
import weakref
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal

from kelso._answers import Analysis, Move, Position, Record, analysis_from, move_from, position_from
from kelso._connection import Connection, Ticket
from kelso._program import find_program

# analyze_many keeps a few searches ahead for each job, since other threads' calls wait behind them.
_AHEAD_PER_JOB = 16
# Searches so quick must go in large batches, or the pipe would cost more than they do.
# The batches grow by degrees, as one quick answer may be a finished game among long searches.
_QUICK_MS = 3
# Well below the 4,096 searches that the program holds, so that a cancel is always heard.
_MOST_AHEAD = 1024


class Engine:
    """A running Kelso, which any number of threads may share. End it with `close`, or use it in a `with` block.

    Every call takes a start, `fen` (by default the usual one), and `moves` from it, which are also the game's history.
    A search ends at the first of its limits, `nodes`, `depth` and `time_ms`; with none it has a second.
    """

    def __init__(
        self,
        *,
        jobs: int | None = None,
        options: Mapping[str, object] | None = None,
        program: str | os.PathLike[str] | None = None,
    ) -> None:
        """Start the program.

        `jobs` searches run at once, by default as many as fill the cores. `options` are the engine's, such as
        `{"Threads": 4}` or `{"EndgamePath": folder}`. `program` replaces the one in the package.
        """
        command = [os.fspath(program or find_program()), "query", "--cancel-at-end"]
        if jobs is not None:
            command.append(f"--jobs={jobs}")
        command += [f"--option={name}={value}" for name, value in (options or {}).items()]
        self._ahead = min(_AHEAD_PER_JOB * (jobs or os.cpu_count() or 1), _MOST_AHEAD)
        self._connection = Connection(command)
        weakref.finalize(self, self._connection.close)
        try:
            self.position()  # so that a bad option is raised here
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the program. Calls that are waiting in other threads raise `EngineError`."""
        self._connection.close()

    def position(self, fen: str | None = None, moves: Sequence[str] | None = None) -> Position:
        """Return what the rules say: the legal moves, or how the game ended."""
        return position_from(self._connection.ask(_given(op="position", fen=fen, moves=moves)))

    def move(
        self,
        fen: str | None = None,
        moves: Sequence[str] | None = None,
        *,
        level: int | None = None,
        seed: int | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        time_ms: int | None = None,
    ) -> Move:
        """Choose a move as in a game, at a `level` from 1 to 8, the default. A `seed` above 0 repeats the choice."""
        limits = _given(nodes=nodes, depth=depth, time_ms=time_ms)
        return move_from(self._connection.ask(_given(op="move", fen=fen, moves=moves, level=level, seed=seed) | limits))

    def analyze(
        self,
        fen: str | None = None,
        moves: Sequence[str] | None = None,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time_ms: int | None = None,
        multipv: int | Literal["all"] | None = None,
        solve: bool | None = None,
    ) -> Analysis:
        """Score the best `multipv` moves, as `kelso analyze` does. `solve` sets out to prove them."""
        request = _given(op="analyze", nodes=nodes, depth=depth, time_ms=time_ms, multipv=multipv, solve=solve)
        return analysis_from(self._connection.ask(request | _given(fen=fen, moves=moves)))

    def analyze_many(
        self,
        fens: Iterable[str | Mapping[str, object]],
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time_ms: int | None = None,
        multipv: int | Literal["all"] | None = None,
        solve: bool | None = None,
    ) -> Generator[Analysis, None, None]:
        """Yield the analysis of each position in order, working on all cores.

        An item is a FEN, or a dict of `analyze`'s arguments. The input is read only a little ahead, so it may be
        endless. A refused item raises in its turn, and leaving the loop cancels the searches ahead.
        """
        if isinstance(fens, str | Mapping):
            raise TypeError("analyze_many takes many positions, such as a list of FENs; analyze takes one")
        shared = _given(op="analyze", nodes=nodes, depth=depth, time_ms=time_ms, multipv=multipv, solve=solve)
        return self._stream(shared | _arguments(item) for item in fens)

    def _stream(self, requests: Iterator[Record]) -> Generator[Analysis, None, None]:
        connection, room = self._connection, self._ahead
        ahead: deque[Ticket] = deque()
        try:
            while True:
                if len(ahead) <= room // 2:
                    batch = [(connection.ticket(), request) for request in islice(requests, room - len(ahead))]
                    ahead.extend(ticket for ticket, _ in batch)
                    connection.send(batch)
                if not ahead:
                    return
                answer = connection.receive(ahead[0])
                ahead.popleft()
                room = min(room + 8, _MOST_AHEAD) if answer["time_ms"] < _QUICK_MS else max(room // 2, self._ahead)
                yield analysis_from(answer)
        finally:
            connection.cancel(reversed(ahead))  # the last first, so that none begins meanwhile


def _given(**fields: object) -> Record:
    return {name: value for name, value in fields.items() if value is not None}


def _arguments(item: object) -> Record:
    if isinstance(item, str):
        return {"fen": item}
    if isinstance(item, Mapping) and not {"id", "op"} & item.keys():
        return dict(item)
    raise TypeError(f"an item for analyze_many is a FEN or a dict of analyze's arguments, not {item!r}")
