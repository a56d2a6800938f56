"""A user's own bot: a function in a Python file, called with the game and the state."""

import os
import random
import sys
import traceback
import types
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from lattjo_cli.bots.bot import Bot
from lattjo_cli.core.errors import BotError, FileError, MoveError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.generator import Generator
from lattjo_cli.core.wording import quoted, shortened, suggestion


def read_source(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise FileError(f"can't read the bot {path}: {error.strerror}") from None


def all_sources(path: str) -> list[bytes]:
    """A bot's file, and those beside it that it imports."""
    from modulefinder import ModuleFinder

    finder = ModuleFinder([os.path.dirname(os.path.abspath(path))])
    with suppress(Exception):
        finder.run_script(path)
    files = (getattr(module, "__file__", None) for _, module in sorted(finder.modules.items()))
    return [read_source(each) for each in (path, *files) if each]


@contextmanager
def _running(seed: int) -> Iterator[None]:
    """Seeds `random`, so that a run's seed repeats the bot's games, and diverts what it prints.

    The descriptor is diverted too, for programs that the bot starts.
    """
    randomness, kept = random.getstate(), None
    random.seed(seed)
    with suppress(OSError):
        kept = os.dup(1)
        os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        random.setstate(randomness)
        if kept is not None:
            os.dup2(kept, 1)
            os.close(kept)


def _crash(path: str, error: BaseException) -> str:
    lines = [
        each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == path
    ]
    what = str(error)
    if isinstance(error, SyntaxError) and not lines:
        lines, what = [error.lineno], error.msg
    place = f"{path}:{lines[-1]}" if lines else path
    return f"{place}: {type(error).__name__}" + (f": {what[:300]}" if what else "")


class OwnBot(Bot):
    """The file is run anew for each game, so that no game depends on those before it."""

    def __init__(self, game: AnyGame, file: str, function: str) -> None:
        super().__init__(game)
        self._file, self._function_name = file, function
        self._source = read_source(file)
        self._function: Any = None

    def check(self, start: Any) -> None:
        self._function = self._function or self._load(0)

    def forget(self) -> None:
        self._function = None

    def _load(self, seed: int) -> Any:
        file, name = self._file, self._function_name
        module = types.ModuleType("lattjo_bot")
        module.__file__, sys.modules[module.__name__] = file, module
        # As for a script, the files beside it can be imported.
        if (folder := os.path.dirname(os.path.abspath(file))) not in sys.path:
            sys.path.append(folder)
        try:
            with _running(seed):
                exec(compile(self._source, file, "exec"), vars(module))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise BotError(f"the bot can't be loaded: {_crash(file, error)}") from None
        names = vars(module)
        if not callable(names.get(name)):
            functions = [each for each in names if isinstance(names[each], types.FunctionType)]
            advice = suggestion(name, functions) if functions else "it has none"
            raise BotError(f"{file} has no function {quoted(name)}; {advice}")
        return names[name]

    def choose(self, state: Any, generator: Generator) -> Any:
        seed = generator.below(1 << 32)
        self._function = self._function or self._load(seed + 1)
        try:
            with _running(seed):
                answer = self._function(self.game, state)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise self._fault(state, "crashed", _crash(self._file, error)) from None
        return self._refereed(state, answer)

    def _refereed(self, state: Any, answer: Any) -> Any:
        game = self.game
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
        raise self._fault(state, "made an illegal move", cause)

    def _fault(self, state: Any, what: str, cause: str) -> BotError:
        position = self.game.format_position(state)
        name = f"{self._file}:{self._function_name}"
        return BotError(f"the bot {name} {what} in position '{position}': {cause}")
