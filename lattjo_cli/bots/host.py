"""Runs a user's own bot, in the process that it has to itself."""

import inspect
import os
import random
import sys
import traceback
import types
from contextlib import suppress
from importlib.machinery import ModuleSpec
from typing import Any, NamedTuple, cast

from lattjo_cli.bots.faults import CRASH, ILLEGAL_MOVE, fault
from lattjo_cli.core.errors import BotError, MoveError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.wording import quoted, shortened, suggestion
from lattjo_cli.parallel.worker import load


class Helper(NamedTuple):
    name: str
    path: str
    source: bytes


class BotCode(NamedTuple):
    file: str
    """The user named it so. A function that was handed over has no file."""
    path: str
    function: str
    source: bytes
    """The file's, or the pickled function."""
    helpers: tuple[Helper, ...] | None = None
    """On another machine, these stand for the files beside it."""

    @property
    def name(self) -> str:
        return f"{self.file}:{self.function}" if self.file else self.function


class Call(NamedTuple):
    seed: int
    loads: bool
    """Whether the bot is loaded anew, or else asked for a move."""
    state: Any = None
    time_left: float | None = None


class _SentModules:
    """Comes before any file of the same name on this machine, but not the standard library."""

    def __init__(self, helpers: tuple[Helper, ...]) -> None:
        self._helpers = {each.name: each for each in helpers if each.path.endswith(".py")}

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._helpers or name in sys.stdlib_module_names:
            return None
        is_package = self._helpers[name].path.endswith("__init__.py")
        return ModuleSpec(name, cast(Any, self), is_package=is_package)

    def create_module(self, _: ModuleSpec) -> None: ...

    def exec_module(self, module: types.ModuleType) -> None:
        _, module.__file__, source = self._helpers[module.__name__]
        exec(compile(source, module.__file__, "exec"), vars(module))


class BotHost:
    """The bot is loaded anew for each game, so that no game depends on those before it."""

    def __init__(self, game: AnyGame, code: BotCode) -> None:
        self._game, self._code = game, code

    def __call__(self, request: Call) -> Any:
        # So a run's seed repeats the bot's games too.
        random.seed(request.seed)
        if request.loads:
            self._function = self._from_file() if self._code.file else load(self._code.source)
            self._is_told_time = _has_parameter(self._function, "time_left")
            return None
        state, time_left = request.state, request.time_left
        more = {"time_left": time_left} if self._is_told_time and time_left is not None else {}
        try:
            answer = self._function(self._game, state, **more)
        except BaseException as error:
            raise self._fault(state, CRASH, _crash(self._code.file, error)) from None
        return legal_move(self._game, state, answer, self._code.name)

    def _from_file(self) -> Any:
        file, path, name, source, helpers = self._code
        module = types.ModuleType("lattjo_bot")
        module.__file__, sys.modules[module.__name__] = path, module
        # As for a script, the files beside it can be imported.
        if helpers is None and os.path.dirname(path) not in sys.path:
            sys.path.append(os.path.dirname(path))
        elif helpers and not any(isinstance(each, _SentModules) for each in sys.meta_path):
            sys.meta_path.insert(0, cast(Any, _SentModules(helpers)))
        try:
            exec(compile(source, file, "exec"), vars(module))
        except BaseException as error:
            raise BotError(f"the bot can't be loaded: {_crash(file, error)}") from None
        names = vars(module)
        if not callable(names.get(name)):
            functions = [each for each in names if isinstance(names[each], types.FunctionType)]
            advice = suggestion(name, functions) if functions else "it has none"
            raise BotError(f"{file} has no function {quoted(name)}; {advice}")
        return names[name]

    def _fault(self, state: Any, kind: str, cause: str) -> BotError:
        return fault(self._code.name, self._game.format_position(state), kind, cause)


def legal_move(game: AnyGame, state: Any, answer: Any, bot: str) -> Any:
    """The move that a bot's function has returned, as a move or as text."""
    if isinstance(answer, str):
        try:
            return game.parse_token(state, answer.strip().lower())[0]
        except MoveError as error:
            cause = f"{quoted(answer)}: {error}"
    else:
        legal = game.legal_moves(state)
        with suppress(ValueError):
            return legal[legal.index(answer)]
        cause = (
            f"it returned {shortened(str(answer))}; return one of game.legal_moves(state), "
            f"or a move as text, such as '{game.format_move(state, legal[0])}'"
        )
    raise fault(bot, game.format_position(state), ILLEGAL_MOVE, cause)


def _has_parameter(function: Any, name: str) -> bool:
    with suppress(TypeError, ValueError):
        return name in inspect.signature(function).parameters
    return False


def _crash(file: str, error: BaseException) -> str:
    """The last line of the bot's own file that was reached, and what was raised."""
    _, *frames = traceback.extract_tb(error.__traceback__)
    own = file or (frames[0].filename if frames else "")
    lines = [each.lineno for each in frames if each.filename == own]
    what = str(error)
    if isinstance(error, SyntaxError) and not lines:
        lines, what = [error.lineno], error.msg
    place = (f"{file}:" if file else "line ") + str(lines[-1]) if lines else file
    return ": ".join(filter(None, (place, type(error).__name__, what[:300])))
