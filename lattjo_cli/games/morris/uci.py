"""Rules, positions and moves as Sanmill's engine is told them."""

from collections.abc import Mapping, Sequence

from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.options.rules_tag import format_rules
from lattjo_cli.core.parts import KnownRules, unknown_rules
from lattjo_cli.games.morris.fen import fen_of
from lattjo_cli.games.morris.rules import Morris
from lattjo_cli.games.morris.sanmill import SANMILL
from lattjo_cli.games.morris.state import MorrisState
from lattjo_cli.notation.record import Ply

_LEAST_LIMIT, _MOST_LIMIT = 10, 200
"""These bound Sanmill's rule on quiet plies, which can't be turned off."""
_LEAST_ENDGAME_LIMIT = 5
_FEWEST_PIECES = 9
_FULL_BOARD = {"loss": 0, "draw": 4}
_PLAYED: KnownRules = {
    "board": ("nine", "twelve"),
    "protected": ("unless_all", "never"),
    "double_mill": ("one", "two"),
    "full_board": _FULL_BOARD,
    **dict.fromkeys(("flying", "mixed", "reclose"), (False, True)),
    **dict.fromkeys(("variant", "pieces", "repetition", "quiet_limit", "endgame_limit"), ".*"),
    "repetition_counts": ("all", "quiet"),
}


class SanmillUci:
    def __init__(self, game: Morris) -> None:
        rules = game.rules
        if unknown := unknown_rules(game.options, _PLAYED):
            raise OptionError(f"Sanmill has no rule like '{format_rules(unknown)}'", "bot")
        pieces = max(rules.pieces, _FEWEST_PIECES)
        self._game, self._start = game, MorrisState(0, 0, pieces, pieces, 1)
        self._quiet_limit = min(max(rules.quiet_limit or _MOST_LIMIT, _LEAST_LIMIT), _MOST_LIMIT)
        endgame_limit = max(rules.endgame_limit or _MOST_LIMIT, _LEAST_ENDGAME_LIMIT)
        self._endgame_limit = min(endgame_limit, self._quiet_limit)
        self.options: Mapping[str, object] = {
            # With this it plays the opening weakly on purpose.
            "DrawOnHumanExperience": False,
            "PiecesCount": pieces,
            "HasDiagonalLines": rules.board == "twelve",
            "MayMoveInPlacingPhase": rules.mixed,
            "RestrictRepeatedMillsFormation": not rules.reclose,
            "BoardFullAction": _FULL_BOARD[rules.full_board],
            "MayFly": rules.flying,
            "MayRemoveMultiple": rules.double_mill == "two",
            "MayRemoveFromMillsAlways": rules.protected == "never",
            "NMoveRule": self._quiet_limit,
            "EndgameNMoveRule": self._endgame_limit,
            "ThreefoldRepetitionRule": bool(rules.repetition),
        }

    def position(self, state: MorrisState, plies: Sequence[Ply]) -> list[str]:
        """Where to begin, and then each move. It ignores all after a draw by its own rule."""
        first = quiet = 0
        for at, ply in enumerate(plies):
            quiet = quiet + 1 if ply.move.origin and not ply.move.taken else 0
            is_endgame = 3 in map(int.bit_count, ply.after.points)
            if quiet >= (self._endgame_limit if is_endgame else self._quiet_limit):
                quiet //= 2
                first = at + 1 - quiet
        start = plies[first].before if plies else state
        where = "startpos" if start == self._start else f"fen {fen_of(start)}"
        return [where, *(part for ply in plies[first:] for part in _parts(str(ply.move)))]

    def token(self, parts: Sequence[str]) -> str:
        word = "".join(parts).replace("-(", "x(").replace("->", "-")
        return SANMILL.canonical_token(self._game, word).replace("(", "").replace(")", "")

    def lacks_capture(self, state: MorrisState, token: str) -> bool:
        """Whether a legal move begins so, and takes more."""
        step, *taken = token.split("x")
        spelled = (str(move).split("x") for move in self._game.legal_moves(state))
        return any(
            first == step and len(taken) < len(rest) and {*taken} <= {*rest}
            for first, *rest in spelled
        )


def _parts(token: str) -> list[str]:
    return token.replace("x", " x").split()
