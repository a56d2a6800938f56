"""Holes named by row and then column, as Bergholt's solution is often printed: `46*44`."""

import re

from lattjo_cli.core.errors import UnreadableMoveError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.games.solitaire.drawing import hole_name
from lattjo_cli.notation.dialects import Respelling


class RowColumn(Respelling):
    name = "rowcol"

    def canonical_token(self, game: AnyGame, word: str) -> str:
        if not re.fullmatch(r"[1-9]{2}(?:[-*x][1-9]{2})++", word):
            raise UnreadableMoveError("is not a move; rowcol moves look like 46*44 or 75-73-53")
        holes = re.split("[-*x]", word)
        return "-".join(hole_name((int(hole[0]) - 1, int(hole[1]) - 1)) for hole in holes)


ROWCOL = RowColumn()
