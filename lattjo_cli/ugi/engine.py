"""Obeys UGI's commands. It searches on a thread, so that it goes on listening."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import lattjo_cli
from lattjo_cli.core import registry
from lattjo_cli.core.errors import LattjoError, MoveError
from lattjo_cli.core.game import AnyGame, GameKind
from lattjo_cli.core.options.rules_tag import format_rules, parse_rules
from lattjo_cli.core.options.values import Switch
from lattjo_cli.core.wording import quoted, suggestion
from lattjo_cli.search.choice import solver_for
from lattjo_cli.ugi.limits import limits_of
from lattjo_cli.ugi.thinking import Thinking

_EMPTY = "<empty>"
_OPTIONS = ("Game", "Rules", "Tables")
_TURN = re.compile(r"p([1-9])turn")


class Engine:
    def __init__(
        self, game: AnyGame, start: Any, tables: bool, memory: int, say: Callable[[str], None]
    ) -> None:
        """`say` is called from two threads."""
        self._tables, self._memory, self._say = tables, memory, say
        self._rules = ""
        """`setoption` gave these. The rules of the flags belong to the first game alone."""
        self._misfit: LattjoError | None = None
        """Why they don't suit the game, which is told only once no more options follow."""
        self._set_game(game, start)
        self._thread = ThreadPoolExecutor(1)
        self._searches: deque[tuple[Thinking, Future[None]]] = deque()
        self._commands: dict[str, Callable[[str], None]] = {
            "ugi": self._introduce,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "uginewgame": self._new_game,
            "position": self._set_position,
            "go": self._go,
            "stop": self._stop,
            "query": self._answer,
        }

    def _set_game(self, game: AnyGame, start: Any = None) -> None:
        self._game, self._start, self._solver = game, start, solver_for(game)
        self._is_warm = False
        self._new_game()

    def _new_game(self, _: str = "") -> None:
        self._states: list[Any] | None = None
        """Those of the game so far: None before any `position`, and empty after a bad one."""
        self._position: list[str] = []

    def _usual_start(self) -> Any:
        return self._game.start() if self._start is None else self._start

    @property
    def _history(self) -> list[Any]:
        if self._states == []:
            raise LattjoError("there is no position, as the last one was refused")
        return self._states or [self._usual_start()]

    def serve(self, lines: Iterable[str]) -> None:
        """It runs up to `quit`. At the end of the input, searches that have an end are finished."""
        try:
            for line in lines:
                command, rest, *_ = *line.split(None, 1), "", ""
                if command == "quit":
                    return
                if command:
                    self._obey(command, rest.strip())
            self._tell_misfit()
            while self._searches:
                if self._searches[0][0].is_infinite:
                    self._searches[0][0].stopped.set()
                self._searches[0][1].result()
                self._searches.popleft()
        finally:
            self._stop()
            self._thread.shutdown()

    def _obey(self, command: str, rest: str) -> None:
        while self._searches and self._searches[0][1].done():
            self._searches.popleft()[1].result()
        if command != "setoption":
            self._tell_misfit()
        try:
            if command not in self._commands:
                advice = suggestion(command, [*self._commands, "quit"])
                raise LattjoError(f"there is no command {quoted(command)}; {advice}")
            self._commands[command](rest)
        except LattjoError as error:
            self._complain(error)
            if command == "go":
                self._say("bestmove none")
            elif command == "query":
                self._say(f"response {_stand_in(rest)}")

    def _tell_misfit(self) -> None:
        if self._misfit:
            self._complain(self._misfit)
            self._rules, self._misfit = "", None

    def _complain(self, error: LattjoError) -> None:
        self._say(f"info string error: {error}")

    def _introduce(self, _: str) -> None:
        games = "".join(f" var {entry.name}" for entry in registry.entries())
        rules = format_rules(self._game.changed_options) or _EMPTY
        self._say(f"id name lattjo {lattjo_cli.__version__}")
        self._say("id author the lattjo project")
        self._say(f"option name Game type combo default {self._game.name}{games}")
        self._say(f"option name Rules type string default {rules}")
        self._say(f"option name Tables type check default {str(self._tables).lower()}")
        self._say("ugiok")

    def _get_ready(self, _: str) -> None:
        is_searched = not (self._game.has_chance or self._game.kind is GameKind.PUZZLE)
        try:
            if is_searched and not (self._is_warm or self._searches):
                self._is_warm = True
                self._solver.warm_up(self._usual_start(), self._tables)
        except LattjoError as error:
            self._complain(error)
        self._say("readyok")

    def _set_option(self, rest: str) -> None:
        found = re.fullmatch(r"name\s+(.*?)(?:\s+value\b\s*(.*))?", rest)
        if not found:
            raise LattjoError("write it as in 'setoption name Rules value repetition: 3'")
        name, value = found[1].title(), (found[2] or "").removeprefix(_EMPTY)
        if name not in _OPTIONS:
            raise LattjoError(
                f"there is no option {quoted(found[1])}; {suggestion(name, _OPTIONS)}"
            )
        if name == "Tables":
            self._tables = Switch().parse(value)
        elif name == "Rules":
            self._rules = value
            self._apply_rules()
        elif registry.find(value).name != self._game.name:
            self._set_game(registry.load_game(value, {}))
            self._apply_rules()

    def _apply_rules(self) -> None:
        self._misfit = None
        try:
            self._set_game(registry.load_game(self._game.name, parse_rules(self._rules)))
        except LattjoError as error:
            self._misfit = error

    def _set_position(self, rest: str) -> None:
        words, known, states = rest.lower().split(), self._position, self._states
        self._states, self._position = [], []
        moves = words.index("moves") if "moves" in words else len(words)
        # A game's commands grow by a move or two, and only those are played.
        if states and len(known) > moves and words[: len(known)] == known:
            new = words[len(known) :]
        else:
            states, new = [self._first_state(rest.split()[:moves])], words[moves + 1 :]
        for token in new:
            try:
                if self._game.outcome(states[-1]):
                    raise MoveError("the game is over")
                for move in self._game.parse_token(states[-1], token):
                    states.append(self._game.play(states[-1], move))
            except MoveError as error:
                raise LattjoError(f"{quoted(token)}: {error}") from None
        self._states, self._position = states, words

    def _first_state(self, words: list[str]) -> Any:
        if words == ["startpos"]:
            return self._usual_start()
        if words[:1] != ["fen"]:
            raise LattjoError(
                "write 'position startpos' or 'position fen ...', and then 'moves ...'"
            )
        position = " ".join(words[1:])
        for found in registry.warnings_of(registry.find(self._game.name), {}, position, True):
            self._say(f"info string warning: {found.message}")
        return self._game.parse_position(position)

    def _go(self, rest: str) -> None:
        states = self._history
        limits = limits_of(rest.split(), self._game.turn(states[-1]))
        for earlier, _ in self._searches:
            if earlier.is_infinite:
                earlier.stopped.set()
        thinking = Thinking(self._solver, states, limits, self._say)
        self._searches.append((thinking, self._thread.submit(self._think, thinking)))

    def _think(self, thinking: Thinking) -> None:
        try:
            thinking.run(self._memory, self._tables)
        except LattjoError as error:
            self._complain(error)

    def _stop(self, _: str = "") -> None:
        for thinking, _future in self._searches:
            thinking.stopped.set()

    def _answer(self, question: str) -> None:
        game, state = self._game, self._history[-1]
        outcome, turn = game.outcome(state), _TURN.fullmatch(question)
        if turn:
            answer = str(game.turn(state) == int(turn[1])).lower()
        elif question == "gameover":
            answer = str(bool(outcome)).lower()
        elif question == "result":
            answer = (
                "none" if not outcome else f"p{outcome.winner}win" if outcome.winner else "draw"
            )
        else:
            raise LattjoError(
                f"there is no query {quoted(question)}; ask gameover, p1turn or result"
            )
        self._say(f"response {answer}")


def _stand_in(question: str) -> str:
    """A match runner waits for some answer, and plays on until it hears that the game is over."""
    return "true" if question == "gameover" else "false" if _TURN.fullmatch(question) else "none"
