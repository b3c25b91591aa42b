"""The answers of the query protocol, as typed objects."""

import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from kelso._program import find_program

Side = Literal["black", "white"]
Value = Literal["win", "draw", "loss"]
Record = dict[str, Any]


@dataclass(slots=True)
class Ending:
    """How a game ended. A draw has no winner."""

    winner: Side | None
    reason: Literal["no-moves", "repetition", "forty-moves"]
    text: str


@dataclass(slots=True)
class Score:
    """Either `cp`, where 100 is about a man, or `mate`: the moves to the end, negative for the loser."""

    cp: int | None
    mate: int | None


@dataclass(slots=True)
class Chances:
    """How likely each outcome is. They sum to 1."""

    win: float
    draw: float
    loss: float


@dataclass(slots=True)
class Position:
    """What the rules say after the moves. Once the game is over, it has an ending and no legal move."""

    fen: str
    turn: Side
    legal: list[str]
    ending: Ending | None

    def svg(self) -> str:
        """Return the picture that `kelso diagram` draws."""
        with tempfile.TemporaryDirectory() as folder:
            picture = Path(folder, "position.svg")
            command = [find_program(), "diagram", self.fen, "--size=360", f"--out={picture}"]
            subprocess.run(command, capture_output=True, check=True)
            return picture.read_text(encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg()


@dataclass(slots=True)
class Move(Position):
    """A position, and the move chosen in it: None if the game is over."""

    bestmove: str | None


@dataclass(slots=True)
class Line:
    """One of the best moves. `pv` is the play expected, from that move on."""

    move: str
    score: Score
    chances: Chances
    pv: list[str]
    result: Value | None
    at_least: Value | None
    at_most: Value | None


@dataclass(slots=True)
class Analysis(Move):
    """What a search found, for the side to move. `result`, `at_least` and `at_most` are set only when proven."""

    score: Score
    chances: Chances
    result: Value | None
    at_least: Value | None
    at_most: Value | None
    depth: int
    nodes: int
    time_ms: int = field(compare=False)
    lines: list[Line]


def position_from(answer: Record) -> Position:
    return Position(*_rules(answer))


def move_from(answer: Record) -> Move:
    return Move(*_rules(answer), answer["bestmove"])


def analysis_from(answer: Record) -> Analysis:
    lines = [Line(line["move"], *_estimate(line), line["pv"], *_proven(line)) for line in answer["lines"]]
    effort = answer["depth"], answer["nodes"], answer["time_ms"]
    return Analysis(*_rules(answer), answer["bestmove"], *_estimate(answer), *_proven(answer), *effort, lines)


def _rules(answer: Record) -> tuple[str, Side, list[str], Ending | None]:
    over = answer.get("ending")
    ending = Ending(over.get("winner"), over["reason"], over["text"]) if over else None
    return answer["fen"], answer["turn"], answer["legal"], ending


def _estimate(record: Record) -> tuple[Score, Chances]:
    score, chances = record["score"], record["chances"]
    return Score(score.get("cp"), score.get("mate")), Chances(chances["win"], chances["draw"], chances["loss"])


def _proven(record: Record) -> tuple[Value | None, Value | None, Value | None]:
    return record.get("result"), record.get("at_least"), record.get("at_most")
