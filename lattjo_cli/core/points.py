"""Sets of named points held as bits, and the fields that positions are written in."""

import re
from collections.abc import Iterator, Sequence

from lattjo_cli.core.errors import PositionError
from lattjo_cli.core.messages import Message
from lattjo_cli.core.wording import quoted

_CELL = r'(?:"[^"\n]*+"|[^",;\t\n]*+)'


def indices(bits: int) -> Iterator[int]:
    """The numbers of the set bits, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def permuted(bits: int, images: Sequence[int]) -> int:
    image = 0
    while bits:
        lowest = bits & -bits
        image |= 1 << images[lowest.bit_length() - 1]
        bits ^= lowest
    return image


_UNKNOWN = {
    "point": Message("there is no point {name} on this board"),
    "hole": Message("there is no hole {name} on this board"),
}


def natural_order(text: str) -> list[str | int]:
    """A sort key that puts a2 before a10."""
    parts = re.split("([0-9]{1,9})", text)
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]


class PointNames:
    """The names of a board's points, in the order of their bits."""

    def __init__(self, names: Sequence[str], noun: str) -> None:
        self.names = tuple(names)
        self.index = {name: index for index, name in enumerate(names)}
        self.noun = noun
        in_order = sorted(names, key=lambda name: (name[0], len(name), name))
        self._in_order = [(1 << self.index[name], name) for name in in_order]

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, index: int) -> str:
        return self.names[index]

    def listed(self, bits: int) -> list[str]:
        return [name for bit, name in self._in_order if bit & bits]

    def format(self, bits: int) -> str:
        return ",".join(self.listed(bits)) or "-"

    def parse(self, field: str, taken: int = 0) -> int:
        bits = 0
        for name in field.split(",") if field != "-" else ():
            if name not in self.index:
                raise PositionError(_UNKNOWN[self.noun].of(name=quoted(name)))
            bit = 1 << self.index[name]
            if bit & (bits | taken):
                raise PositionError(Message("{name} is listed twice", name=name))
            bits |= bit
        return bits

    def parse_seats(self, field: str) -> tuple[int, ...]:
        seats: list[int] = []
        for part in field.split("/"):
            seats.append(self.parse(part, taken=sum(seats)))
        return tuple(seats)


def unquoted_position(line: str) -> str:
    """A spreadsheet puts quotes round a position for its commas, and pads the row."""
    row = line.strip()
    if '"' not in row or not re.fullmatch(rf"{_CELL}(?:[,;\t]{_CELL})*+", row):
        return line
    return " ".join(cell.strip('"') for cell in re.findall(_CELL, row) if cell)


def holds_position(line: str) -> bool:
    """A list of positions may also have comments, empty rows, and the heading of its column."""
    cell = unquoted_position(line).strip().strip(",;\t").lower()
    return cell not in ("", "position", "positions", "sep=") and not cell.startswith("#")


def position_fields(text: str, count: int, expected: Message) -> list[str]:
    spaced = " ".join(text.lower().rstrip(",; \t\r\n").split())
    fields = (
        spaced.replace(" ,", ",").replace(", ", ",").replace(" /", "/").replace("/ ", "/").split()
    )
    if len(fields) != count:
        raise PositionError(expected)
    return fields


def check_seat_count(listed: int, players: int) -> None:
    if listed != players:
        cause = Message(
            "it lists {n} seat, and the game is for {players}",
            "it lists {n} seats, and the game is for {players}",
        )
        raise PositionError(cause.of(n=listed, players=players))


def parse_seat(field: str, players: int) -> int:
    if field not in map(str, range(1, players + 1)):
        cause = Message("the seat to move must be from 1 to {players}, not {text}")
        raise PositionError(cause.of(players=players, text=quoted(field)))
    return int(field)
