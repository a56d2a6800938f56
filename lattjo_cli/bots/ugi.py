"""A bot that is a program which speaks UGI, the Universal Game Interface."""

import re
from collections.abc import Mapping
from typing import Any

from lattjo_cli.bots.bot import Turn
from lattjo_cli.bots.clock import Clock
from lattjo_cli.bots.faults import ILLEGAL_MOVE
from lattjo_cli.bots.process import EngineError
from lattjo_cli.bots.program import ProgramBot
from lattjo_cli.core.errors import MoveError
from lattjo_cli.core.options.rules_tag import format_rules
from lattjo_cli.core.wording import quoted
from lattjo_cli.notation.move_info import Evaluation
from lattjo_cli.notation.writer import is_usual_start


class UgiBot(ProgramBot):
    protocol = "ugi"
    _position = ""
    _plies_in_position = 0
    _rest_of_token: tuple[Any, ...] = ()
    """In solitaire, one answer may hold several jumps."""

    def wanted_options(self) -> Mapping[str, object]:
        rules = format_rules(self.game.changed_options)
        return {"Game": self.game.name} | ({"Rules": rules} if rules else {})

    def forget(self) -> None:
        super().forget()
        self._position, self._plies_in_position, self._rest_of_token = "", 0, ()

    def think(self, turn: Turn) -> Any:
        plies = self._rest_of_token
        if not plies:
            lines = self._position_line(turn), self._go_line(turn)
            token = self.ask_move(lines, self._best_move, turn)
            try:
                plies = self.game.parse_token(turn.state, token.lower())
            except MoveError as error:
                raise EngineError(ILLEGAL_MOVE, f"{quoted(token)}: {error}") from None
        self._rest_of_token = plies[1:]
        return plies[0]

    def _best_move(self, line: str) -> str | None:
        if line.startswith("info") and (evaluation := _evaluation_in(line)):
            self.evaluation = evaluation
        if not line.startswith("bestmove"):
            return None
        word, move, *_ = *line.split(), ""
        return move if word == "bestmove" else None

    def _position_line(self, turn: Turn) -> str:
        game, plies = self.game, turn.plies
        if not self._position:
            start = plies[0].before if plies else turn.state
            where = (
                "startpos" if is_usual_start(game, start) else f"fen {game.format_position(start)}"
            )
            self._position = f"position {where}"
        if plies and not self._plies_in_position:
            self._position += " moves"
        for ply in plies[self._plies_in_position :]:
            self._position += f" {game.format_move(ply.before, ply.move)}"
        self._plies_in_position = len(plies)
        return self._position

    def _go_line(self, turn: Turn) -> str:
        clock, seconds, line = turn.clock, self.own_seconds(turn), "go"
        if clock and clock.control.increment is None:
            seconds = min(seconds or clock.control.seconds, clock.control.seconds)
        elif clock:
            line += _times(clock)
        if seconds:
            line += f" movetime {_milliseconds(seconds)}"
        if self.depth:
            line += f" depth {self.depth}"
        return f"{line} nodes {self.nodes}" if self.nodes else line


def _times(clock: Clock) -> str:
    seats = list(enumerate(clock.left, 1))
    words = [f" p{seat}time {_milliseconds(left)}" for seat, left in seats]
    for seat, control in enumerate(clock.controls, 1):
        words.append(f" p{seat}inc {round(1000 * (control.increment or 0))}")
    return "".join(words) + (f" movestogo {clock.moves_to_go}" if clock.moves_to_go else "")


def _milliseconds(seconds: float) -> int:
    """Some engines take 0 for no limit."""
    return max(round(1000 * seconds), 1)


def _evaluation_in(line: str) -> Evaluation | None:
    """Only the best line counts, and not a bound that the search has yet to settle."""
    info = " ".join(line.split()).partition(" string ")[0]
    score = re.search(r" score (cp|mate) ([+-]?[0-9]{1,9})\b(?! \w+bound)", info)
    if not score or re.search(r" multipv (?!1\b)", info):
        return None
    depth = int(found[1]) if (found := re.search(r" depth ([0-9]{1,9})\b", info)) else None
    if score[1] == "mate":
        return Evaluation.of_mate(int(score[2]), depth)
    return Evaluation(int(score[2]) / 100, 0, depth)
