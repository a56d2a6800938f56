"""The English board lettered so that opposite holes differ only in case: `ex`, or `e-x`."""

import re

from lattjo_cli.core.errors import UnreadableMoveError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.games.solitaire.classics import BOARDS
from lattjo_cli.games.solitaire.drawing import hole_name
from lattjo_cli.notation.dialects import Respelling

_IN_READING_ORDER = "abcdefghijklmnopxPONMLKJIHGFEDCBA"
_NAMES = dict(zip(_IN_READING_ORDER, map(hole_name, BOARDS["english"].cells), strict=True))


class Letters(Respelling):
    name = "letters"
    case_matters = True

    def canonical_token(self, game: AnyGame, word: str) -> str:
        if not re.fullmatch(r"[a-pxA-PX](?:[a-pxA-PX]|(?:-[a-pxA-PX])++)", word):
            raise UnreadableMoveError("is not a move; letters moves look like ex or e-x")
        if list(game.hole_numbers()) != list(_NAMES.values()):
            raise UnreadableMoveError("the letters name the holes of the English board only")
        return "-".join(_NAMES[letter] for letter in word.replace("X", "x").replace("-", ""))


LETTERS = Letters()
