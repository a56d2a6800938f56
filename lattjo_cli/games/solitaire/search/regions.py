"""Merson's regions: sets of holes that, while full, no peg from outside can jump into or over."""

from lattjo_cli.games.solitaire.board import Board

_LARGEST = 4
_MOST = 96


def regions(board: Board) -> list[int]:
    """The smallest sets in which every line through a hole has an end inside, smallest first."""
    ends: list[list[tuple[int, int]]] = [[] for _ in board.cells]
    for axis in board.lines:
        for first, middle, last in axis:
            ends[middle].append((first, last))
    found: set[int] = set()

    def grow(holes: tuple[int, ...]) -> None:
        for hole in holes:
            for pair in ends[hole]:
                if pair[0] not in holes and pair[1] not in holes:
                    for end in pair if len(holes) < _LARGEST else ():
                        grow((*holes, end))
                    return
        found.add(sum(1 << hole for hole in holes))

    for hole in range(len(board.cells)):
        grow((hole,))
    smallest = (each for each in found if not any(each != other == each & other for other in found))
    return sorted(smallest, key=lambda region: (region.bit_count(), region))[:_MOST]
