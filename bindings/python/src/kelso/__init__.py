"""Kelso, an engine for American checkers (English draughts). Start with `Engine`."""

from kelso._answers import Analysis, Chances, Ending, Line, Move, Position, Score
from kelso._engine import Engine
from kelso._errors import EngineError, KelsoError, RequestError

__all__ = [
    "Analysis",
    "Chances",
    "Ending",
    "Engine",
    "EngineError",
    "KelsoError",
    "Line",
    "Move",
    "Position",
    "RequestError",
    "Score",
]
