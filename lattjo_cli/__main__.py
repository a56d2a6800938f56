"""Lets `python -m lattjo_cli` stand for `lattjo`."""

import sys

from lattjo_cli.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
