"""Starts the command, as `lattjo` or as `python -m lattjo_cli`."""

import gc
import sys


def start() -> int:
    # Commands make many small objects and few cycles, so frequent collections only cost time.
    gc.set_threshold(50_000)
    try:
        from lattjo_cli.cli.main import main

        return main()
    except KeyboardInterrupt:
        return 130
    finally:
        # The process is ending, and a last collection would only walk every module.
        gc.freeze()


if __name__ == "__main__":
    sys.exit(start())
