"""Turns a game's tokens into its kernel's moves, and back. Each game fills in four methods."""

import cython
from cython.cimports.lattjo_cli.core.kernels.buffers import address_of
from cython.cimports.lattjo_cli.notation.kernels.text import put_byte
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset


@cython.cclass
class Codec:
    def __init__(self, kernel, names):
        """The codec plays on a kernel of its own. `names` are the points', by their numbers."""
        self.kernel = kernel
        padded = [name.encode().ljust(NAME_SIZE - 1) + bytes([len(name)]) for name in names]
        self.names = self.kept_names = b"".join(padded)
        memset(self.points, 0xFF, cython.sizeof(self.points))
        for point, name in enumerate(names):
            if name[1:].isdecimal() and int(name[1:]) < NUMBERS:
                self.points[ord(name[0]) - ord("a")][int(name[1:])] = point
        letter: cython.int
        number: cython.int
        for letter in range(LETTERS):
            for number in range(NUMBERS):
                if self.points[letter][number] >= 0:
                    self.in_order[self.named] = self.points[letter][number]
                    self.named += 1

    def count_points(self):
        """Count the points of every move that is read or spelled from now on."""
        size = 8 * (MOST_EVENTS + 1) * (len(self.kept_names) // NAME_SIZE)
        self.kept_counts = bytearray(size)
        self.counts = cython.cast(cython.pointer(int64_t), address_of(self.kept_counts))

    def counted(self) -> dict[tuple[int, int], int]:
        """The counts are keyed by point and column."""
        at: cython.Py_ssize_t
        counts = {}
        for at in range(len(self.kept_counts) // 8 if self.counts else 0):
            if self.counts[at]:
                counts[divmod(at, MOST_EVENTS + 1)] = self.counts[at]
        return counts

    def note_leads(self, plies):
        """Call it at the start and after each move of a game of so many plies."""
        tenth: cython.int
        made: int64_t = self.kernel.playout.plies
        self.tenths = self.tenths if made else 0
        while self.tenths < 10 and (self.tenths + 1) * plies < 10 * (made + 1):
            self.leaders[self.tenths] = self.kernel.leader()
            self.tenths += 1
        for tenth in range(10 if self.kernel.playout.over else 0):
            if self.leaders[tenth] >= 0:
                self.leads[tenth][self.leaders[tenth] == self.kernel.playout.winner] += 1

    def counted_leads(self) -> dict[tuple[int, int], int]:
        keys = [(tenth, won) for tenth in range(10) for won in (0, 1) if self.leads[tenth][won]]
        return {(tenth + 1, won): self.leads[tenth][won] for tenth, won in keys}

    def read(self, token, size, text):
        """Play a token, and write it as the writer does. False if it is illegal, or in doubt.

        The game is not over. Something other than a letter or a digit follows the token.
        """
        return False

    def spell(self, codes, count, text):
        """Play and write the first token of some legal moves."""

    def put_position(self, text):
        pass

    def put_key(self, key):
        pass

    def put_points(self, text, bits):
        at: cython.int
        begin: int64_t = text.size
        for at in range(self.named):
            point: cython.int = self.in_order[at]
            if bits[point >> 6] >> (point & 63) & 1:
                if text.size > begin:
                    put_byte(text, ord(","))
                put_point(self, text, point)
        if text.size == begin:
            put_byte(text, ord("-"))

    def result(self):
        """The twin of `results.board_result`, with `*` for a game that is not over."""
        seat: cython.int
        scores: cython.int = min(max(self.kernel.players, 2), MOST_SEATS)
        winner: cython.int = self.kernel.playout.winner
        if not self.kernel.playout.over:
            return Span(b"*", 1)
        if winner < 0:
            return Span(b"0-1", 3) if self.kernel.players == 1 else Span(b"1/2-1/2", 7)
        text: cython.p_char = self.result_text
        for seat in range(scores):
            text[2 * seat] = ord("0") + (seat == winner)
            text[2 * seat + 1] = ord("-")
        return Span(text, 2 * scores - 1)
