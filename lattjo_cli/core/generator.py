"""The random generator: Wang Yi's wyrand, with a start for each game from SplitMix64.

`kernels/generator.pxd` is its twin. Stored seeds name games, so neither may ever change.
"""

_MASK = 2**64 - 1
_LOW = 2**32 - 1
_STEP = 0x9E3779B97F4A7C15


def _mixed(value: int) -> int:
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
    return value ^ value >> 31


class Generator:
    """The random numbers of game number `index` under `seed`."""

    def __init__(self, seed: int, index: int = 0) -> None:
        self.state = _mixed(_mixed(seed + _STEP & _MASK) + index * _STEP & _MASK)

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1, each exactly as likely (Lemire's method)."""
        while True:
            self.state = self.state + 0xA0761D6478BD642F & _MASK
            wide = self.state * (self.state ^ 0xE7037ED1A0B428DB)
            product = ((wide >> 64 ^ wide & _MASK) >> 32) * bound
            if product & _LOW >= 2**32 % bound:
                return product >> 32
