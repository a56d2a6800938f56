"""A bot that is a program, which speaks a protocol of the family of UCI."""

import math
import os
import re
import shutil
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from lattjo_cli.bots.bot import Bot, Turn
from lattjo_cli.bots.faults import TIMEOUT
from lattjo_cli.bots.process import EngineError, EngineProcess
from lattjo_cli.core.errors import BotError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.wording import quoted, suggestion

USUAL_SECONDS = 0.1
"""A move may take this long if nothing else limits it."""
_PATIENCE = 10
"""An answer that is not on the clock may take so many seconds."""
_OPTION = re.compile(r"option\s+name\s+(.*?)(?:\s+type\s.*)?")


def _program_of(command: Sequence[str], folder: str) -> str | None:
    program = os.path.expanduser(command[0])
    found = shutil.which(os.path.join(folder, program) if os.path.dirname(program) else program)
    return found and os.path.abspath(found)


def files_of(settings: Mapping[str, Any]) -> list[str]:
    """The program, and the files among its arguments that are code by their names."""
    command, folder = settings["command"], settings["folder"]
    named = (os.path.join(folder, os.path.expanduser(word)) for word in command[1:])
    scripts = [path for path in named if os.path.isfile(path) and _is_code(path)]
    return [*filter(None, [_program_of(command, folder)]), *scripts]


def _is_code(path: str) -> bool:
    """Another file may be one that the engine writes."""
    code = r"\.(?:py|[mc]?js|ts|rb|pl|sh|lua|php|tcl|awk|jl|[rR]|jar|java|wasm|exe|dll)$"
    return bool(re.search(code, path)) or os.access(path, os.X_OK)


def sent_along(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {"folder": os.path.abspath(settings["folder"])}


class ProgramBot(Bot):
    """Its process lasts from game to game, and is started anew after a fault."""

    protocol: ClassVar[str]

    def __init__(
        self,
        game: AnyGame,
        log: str | None,
        command: Sequence[str],
        folder: str,
        options: Sequence[tuple[str, str]],
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
    ) -> None:
        super().__init__(game)
        self.depth, self.nodes, self.seconds = depth, nodes, time
        self._log, self._command, self._options = log, command, options
        self._named_folder = folder
        # A cluster's worker may lack the folder, and have the program on its path.
        self._folder = folder if os.path.isdir(folder) else os.curdir
        self._process: EngineProcess | None = None
        self._is_in_game = self._has_moved = False

    @abstractmethod
    def wanted_options(self) -> Mapping[str, object]:
        """These are set if the engine lists them."""

    @abstractmethod
    def think(self, turn: Turn) -> Any:
        """Raises EngineError."""

    def check(self, start: Any) -> None:
        if not os.path.isdir(self._named_folder):
            cause = f"there is no folder {quoted(self._named_folder)}"
            raise BotError(f"the bot {self.name} can't be started: {cause}")
        self._program()

    def _program(self) -> str:
        name = self._command[0]
        if found := _program_of(self._command, self._folder):
            return found
        cause = f"there is no program {quoted(name)}"
        if os.path.dirname(name) and not os.path.samefile(self._folder, os.curdir):
            cause += f" in {self._folder}"
        if os.path.isfile(os.path.join(self._folder, name)):
            is_runnable = os.access(os.path.join(self._folder, name), os.X_OK)
            advice = f"write ./{name}" if is_runnable else "put its interpreter before it"
            cause = f"{name} is no command; {advice}"
        raise BotError(f"the bot {self.name} can't be started: {cause}")

    def open(self) -> None:
        try:
            self._start()
        except EngineError as error:
            self.close()
            advice = f"; does it speak {self.protocol.upper()}, and flush each line?"
            cause = error.args[1] + (advice if error.args[0] == TIMEOUT else "")
            raise BotError(f"the bot {self.name} can't be started: {cause}") from None

    def _start(self) -> EngineProcess:
        command = [self._program(), *map(os.path.expanduser, self._command[1:])]
        try:
            process = self._process = EngineProcess(command, self._folder, self.name, self._log)
        except OSError as error:
            raise BotError(f"the bot {self.name} can't be started: {error.strerror}") from None
        listed: dict[str, str] = {}

        def is_introduced(line: str) -> bool | None:
            if option := _OPTION.fullmatch(line):
                listed[option[1].lower()] = option[1]
            return line.endswith(f"{self.protocol}ok") or None

        process.ask([self.protocol], is_introduced, _PATIENCE)
        process.ask([*self._settings(listed), "isready"], _is_ready, _PATIENCE)
        process.settle()
        return process

    def _settings(self, listed: Mapping[str, str]) -> list[str]:
        values = {name.lower(): value for name, value in self.wanted_options().items()}
        for name, value in self._options:
            if name.lower() not in listed:
                advice = suggestion(name, listed.values()) if listed else "it lists none"
                raise BotError(f"the bot {self.name} has no option {quoted(name)}; {advice}")
            values[name.lower()] = value
        return [set_option(listed[name], value) for name, value in values.items() if name in listed]

    def forget(self) -> None:
        self._is_in_game = False

    def prepare(self, turn: Turn) -> None:
        try:
            if not (self._process and self._is_in_game):
                process = self._process or self._start()
                process.ask([f"{self.protocol}newgame", "isready"], _is_ready, _PATIENCE)
                self._is_in_game, self._has_moved = True, False
        except EngineError as error:
            self.close()
            raise self.fault(turn.state, *error.args) from None

    def choose(self, turn: Turn) -> Any:
        try:
            return self.think(turn)
        except EngineError as error:
            self.close()
            kind, cause = error.args
            cause = turn.clock.overstep if turn.clock and kind == TIMEOUT else cause
            raise self.fault(turn.state, kind, cause) from None

    def ask_move(
        self, lines: Sequence[str], move_in: Callable[[str], str | None], turn: Turn
    ) -> str:
        """What comes before `readyok`, such as a second `bestmove`, belongs to the last move."""
        is_behind, self._has_moved = self._has_moved, True

        def answer_in(line: str) -> str | None:
            nonlocal is_behind
            if not is_behind:
                return move_in(line)
            is_behind = not _is_ready(line)
            return None

        sent = ["isready", *lines] if is_behind else lines
        return self.process.ask(sent, answer_in, self.patience(turn))

    @property
    def process(self) -> EngineProcess:
        assert self._process, "it is not prepared"
        return self._process

    def own_seconds(self, turn: Turn) -> float | None:
        """The time for a move that the clock doesn't give."""
        return self.seconds or (None if turn.clock or self.depth or self.nodes else USUAL_SECONDS)

    def patience(self, turn: Turn) -> float:
        if turn.clock:
            return turn.clock.patience
        return (self.own_seconds(turn) or math.inf) + _PATIENCE

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()


def set_option(name: str, value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f"setoption name {name} value {text}".rstrip()


def _is_ready(line: str) -> bool | None:
    return line.endswith("readyok") or None
