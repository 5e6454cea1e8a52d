"""The `lanedoku` command."""

import os
import signal
import sys

from ._native import run_command


def main() -> int:
    """Runs the command as its own executable would, and returns the exit status."""
    # Python sets this handler only if the parent has not chosen to ignore the signal.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Otherwise a file that the command opens could become a standard stream that was closed.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)
    return run_command(["lanedoku", *sys.argv[1:]], [sys.executable, "-m", "lanedoku"])


if __name__ == "__main__":
    sys.exit(main())
