"""The `gatewright` command."""

import os
import signal
import sys

from . import _native


def main() -> None:
    # Python's own handler would wait for the command to end.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ.setdefault("GATEWRIGHT_PYTHON", sys.executable)
    sys.exit(_native.main(sys.argv))


if __name__ == "__main__":
    main()
