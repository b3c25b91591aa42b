"""Where the kelso program is."""

import shutil
import sys
from pathlib import Path

from kelso._errors import EngineError

BUNDLED = Path(__file__).parent / "bin" / ("kelso.exe" if sys.platform == "win32" else "kelso")


def find_program() -> str:
    """Return the wheel's own program or, in a checkout, which has none, the one on the PATH."""
    program = str(BUNDLED) if BUNDLED.exists() else shutil.which("kelso")
    if not program:
        raise EngineError(f"the kelso program is neither at {BUNDLED} nor on the PATH")
    return program
