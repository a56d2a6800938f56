"""The talk between `play` and the people at the terminal."""

import shlex
import textwrap
from collections.abc import Callable
from contextlib import closing
from typing import Any

from lattjo_cli.cli.console import Console
from lattjo_cli.cli.prompt import Prompt
from lattjo_cli.core.errors import FileError, LattjoError, MoveError
from lattjo_cli.core.points import natural_order
from lattjo_cli.core.registry import diagram_of
from lattjo_cli.core.wording import listing, nearest, plural, quoted
from lattjo_cli.jobs.record_file import RecordFile
from lattjo_cli.jobs.sitting import Sitting
from lattjo_cli.notation.lenient.tokens import plain_type
from lattjo_cli.notation.reader import advice_for
from lattjo_cli.render.board import board_text
from lattjo_cli.render.colours import plain
from lattjo_cli.render.positions import player_and_seat, record_title, result_words, state_words
from lattjo_cli.render.safety import printable, printable_lines
from lattjo_cli.storage.input import STANDARD_STREAM
from lattjo_cli.storage.output import replace_file

_COMMANDS = {
    "moves": "list the legal moves",
    "hint": "suggest a move",
    "undo": "take back your last move",
    "draw": "offer a draw",
    "resign": "give up",
    "board": "show the board again",
    "save": "say where the record is; 'save FILE' keeps it there from now on",
    "quit": "stop; the game can be resumed",
    "help": "show this list",
}


class Dialogue:
    def __init__(self, sitting: Sitting, file: RecordFile, console: Console) -> None:
        self._sitting, self._game, self._file, self._console = sitting, sitting.game, file, console
        self._prompt = Prompt(self._write, not file.is_stream)
        self._why_unsaved = ""
        self._has_quit = False
        unfit = ["draw", "resign"] * (not self._game.can_be_resigned) + [
            "hint"
        ] * self._game.pure_chance
        self._commands = {name: use for name, use in _COMMANDS.items() if name not in unfit}

    def _write(self, text: str) -> None:
        (self._console.tell if self._file.is_stream else self._console.write)(text)
        self._console.flush()

    def _say(self, text: str) -> None:
        self._write(printable_lines(text) + "\n")

    def _name(self, seat: int) -> str:
        return printable(player_and_seat(self._sitting.record, seat))

    def run(self) -> None:
        sitting = self._sitting
        self._say(record_title(sitting.record))
        if sitting.people:
            how = (
                "Press Enter to roll, or type a real die's roll"
                if self._game.pure_chance
                else "Type a move"
            )
            self._say(f"{how}.\nCommands: {', '.join(self._commands)}.")
        else:
            self._say("Only bots are playing; '--bot human' seats a person.")
        while not self._has_quit:
            if sitting.is_over:
                self._end()
            elif sitting.seat in sitting.people:
                self._take_turn()
            else:
                self._make((sitting.next_move(),))

    def _end(self) -> None:
        record, state = self._sitting.record, self._sitting.state
        self._board()
        why = record.tags.get("Termination")
        self._say(
            f"{why}; {result_words(record, record.result)}" if why else state_words(record, state)
        )
        is_stuck = self._sitting.people and self._game.players == 1 and record.result == "0-1"
        if (
            is_stuck
            and self._sitting.plies
            and self._prompt.ask("undo, or Enter to stop> ") == "undo"
        ):
            self._undo()
        else:
            self._has_quit = True

    def _take_turn(self) -> None:
        sitting, before = self._sitting, self._sitting.plies
        self._board()
        while sitting.plies == before and not (sitting.is_over or self._has_quit):
            words = state_words(sitting.record, sitting.state)
            answer = self._prompt.ask(printable(words) + "> ")
            try:
                self._obey("quit" if answer is None else answer)
            except LattjoError as error:
                self._console.tell(printable_lines(str(error)) + "\n")

    def _obey(self, answer: str) -> None:
        word, _, rest = answer.partition(" ")
        word = {"?": "help", "exit": "quit"}.get(word.lower(), word.lower())
        if word == "save":
            self._save_as(rest.strip())
        elif word in _COMMANDS and not rest:
            command: Callable[[], None] = getattr(self, f"_{word}")
            command()
        elif word in ("", "roll") and self._game.by_chance(self._sitting.state):
            self._make((self._sitting.next_move(),))
        elif answer:
            self._make(self._read_move("".join(plain_type(answer).lower().split())))

    def _read_move(self, token: str) -> tuple[Any, ...]:
        game, state = self._game, self._sitting.state
        try:
            return game.parse_token(state, token)
        except MoveError as error:
            meant = nearest(token, _COMMANDS, cutoff=0.7)
            advice = f"did you mean {meant[0]}?" if meant else advice_for(game, state, token)
            raise LattjoError(f"{quoted(token)}: {error}\n{advice}".rstrip()) from None

    def _make(self, plies: tuple[Any, ...]) -> None:
        sitting = self._sitting
        said = f"{self._name(sitting.seat)}: {self._game.format_token(sitting.state, plies)}"
        sitting.make(plies)
        self._keep()
        self._say(said)

    def _keep(self) -> None:
        """A game goes on when it can't be saved, as the disk may have room again by its end."""
        try:
            self._file.save(self._sitting.written())
        except FileError as error:
            if not self._why_unsaved:
                self._console.warn(f"{error}; 'save FILE' keeps the game somewhere else")
            self._why_unsaved = str(error)
        else:
            self._why_unsaved = ""

    def _board(self) -> None:
        diagram = diagram_of(self._game, self._sitting.state, self._sitting.last)
        paint = plain if self._file.is_stream else self._console.paint
        self._write(f"\n{board_text(diagram, paint)}\n")

    def _help(self) -> None:
        self._say("\n".join(f"{name:8}{purpose}" for name, purpose in self._commands.items()))

    def _moves(self) -> None:
        state = self._sitting.state
        tokens = [self._game.format_move(state, move) for move in self._game.legal_moves(state)]
        listed = " ".join(sorted(tokens, key=natural_order))
        self._say(textwrap.fill(listed, 79, break_on_hyphens=False))

    def _hint(self) -> None:
        sitting = self._sitting
        if self._game.by_chance(sitting.state):
            raise LattjoError("there is nothing to choose; press Enter to roll")
        found = sitting.analyse(sitting.seat)
        if not found.line:
            self._say(f"{'no win is left' if found.value else 'no move was found'}: {found.reason}")
            return
        why = "the search's choice, not proved" if found.value is None else found.reason
        self._say(f"try {self._game.format_move(sitting.state, found.line[0])}: {why}")

    def _undo(self) -> None:
        taken = self._sitting.undo()
        if not taken:
            raise LattjoError("there is no move of yours to take back")
        self._keep()
        self._say(f"took back {plural(taken, 'move')}")

    def _need_opponents(self) -> None:
        if not self._game.can_be_resigned:
            raise LattjoError("only the board can end this game; 'quit' stops it")

    def _draw(self) -> None:
        self._need_opponents()
        sitting = self._sitting
        refusing = sitting.bots_that_refuse_a_draw()
        for seat in sitting.people:
            if seat != sitting.seat and not refusing:
                answer = self._prompt.ask(f"{self._name(seat)}, do you take a draw? (yes/no) ")
                self._has_quit = answer is None
                refusing += [] if (answer or "").lower() in ("y", "yes", "draw") else [seat]
        if refusing:
            self._say(f"{listing(map(self._name, refusing))} would rather play on")
        else:
            sitting.agree_draw()
            self._keep()

    def _resign(self) -> None:
        self._need_opponents()
        self._sitting.resign()
        self._keep()

    def _quit(self) -> None:
        self._has_quit = True

    def _save_as(self, typed: str) -> None:
        name = typed.strip("'\"")
        if name:
            self._file = self._file.moved_to(name, self._sitting.written())
        self._keep()
        if self._why_unsaved:
            raise FileError(self._why_unsaved)
        is_later = self._file.is_stream and not name
        self._say(
            "the record comes at the end" if is_later else f"saved in {name or self._file.path}"
        )

    def close(self) -> None:
        """However the game has stopped, its record is somewhere."""
        sitting, path, console = self._sitting, self._file.path, self._console
        with closing(self._file):
            self._keep()
        if self._why_unsaved:
            console.error(f"{self._why_unsaved}; the record goes to standard output")
        if self._why_unsaved or path == STANDARD_STREAM:
            console.print_records(sitting.written())
        elif self._file.is_stream:
            replace_file(path, sitting.written())
        else:
            resume = f"; to go on: lattjo play --resume {shlex.quote(path)}"
            console.note(f"saved in {path}{'' if sitting.is_over else resume}")
