"""The kelso command, for those who installed it with pip."""

import os
import signal
import subprocess
import sys

from kelso._program import BUNDLED


def main() -> None:
    # Never the one on the PATH, which may be this very script.
    command = [str(BUNDLED), *sys.argv[1:]]
    if sys.platform == "win32":
        # Windows cannot replace a process. Ctrl-C reaches both, and is the program's to answer.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    else:
        os.execv(command[0], command)


if __name__ == "__main__":
    main()
