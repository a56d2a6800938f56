"""lattjo: Nine Men's Morris, star Halma, peg solitaire and a dice race, behind one notation."""

import lattjo_cli.games  # noqa: F401 - registers the four games

__version__ = "0.1.0"
