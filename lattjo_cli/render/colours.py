"""Colours for seats, and for the terminal."""

from collections.abc import Callable

# Okabe and Ito's palette, which colour-blind people can tell apart. Pieces bear numbers as well.
SEAT_COLOURS = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#f0e442",
    "#000000",
)
_TERMINAL_SEATS = (32, 214, 36, 175, 117, 166, 227, 250)
_CODES = {
    "error": "1;31",
    "warning": "1;33",
    "good": "32",
    "strong": "1",
    "faint": "2",
    **{f"seat{seat}": f"1;38;5;{code}" for seat, code in enumerate(_TERMINAL_SEATS, 1)},
}

Paint = Callable[[str, str], str]
"""Gives text in a named style."""


def plain(text: str, style: str) -> str:
    return text


def coloured(text: str, style: str) -> str:
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if style in _CODES else text


def ink_on(colour: str) -> str:
    """Black or white, whichever is easier to read on a colour."""
    red, green, blue = (int(colour[at : at + 2], 16) for at in (1, 3, 5))
    return "#000" if 0.3 * red + 0.59 * green + 0.11 * blue > 120 else "#fff"
