"""A user's own bot: a function in a Python file, called with the game and the state."""

import os
import random
import sys
import traceback
import types
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import lru_cache
from typing import Any

from lattjo_cli.bots.bot import Bot
from lattjo_cli.core.errors import BotError, FileError, MoveError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.generator import Generator
from lattjo_cli.core.wording import listing, quoted, shortened, suggestion


def read_source(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise FileError(f"can't read the bot {path}: {error.strerror}") from None


@contextmanager
def _printing_to_standard_error() -> Iterator[None]:
    """Also what a program that the bot starts prints, which goes by the descriptor."""
    kept = None
    with suppress(OSError):
        kept = os.dup(1)
        os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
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


@lru_cache(maxsize=64)
def _load(path: str, source: bytes) -> types.ModuleType:
    module = types.ModuleType(f"lattjo_bot_{len(sys.modules)}")
    module.__file__, sys.modules[module.__name__] = path, module
    # As for a script, the files beside it can be imported.
    if (folder := os.path.dirname(os.path.abspath(path))) not in sys.path:
        sys.path.append(folder)
    try:
        with _printing_to_standard_error():
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise BotError(f"the bot can't be loaded: {_crash(path, error)}") from None
    return module


class OwnBot(Bot):
    def __init__(self, game: AnyGame, file: str, function: str) -> None:
        super().__init__(game)
        self._file, self._name = file, f"{file}:{function}"
        names = vars(_load(file, read_source(file)))
        functions = [name for name, each in names.items() if isinstance(each, types.FunctionType)]
        if not callable(names.get(function)):
            advice = suggestion(function, functions) if functions else "it has none"
            raise BotError(f"{file} has no function {quoted(function)}; {advice}")
        self._function = names[function]

    def choose(self, state: Any, generator: Generator) -> Any:
        # So a bot that uses `random` plays the same games under the same seed.
        random.seed(generator.below(1 << 32))
        try:
            with _printing_to_standard_error():
                answer = self._function(self.game, state)
        except (Exception, SystemExit) as error:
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
            tokens = listing([game.format_move(state, move) for move in legal[:3]], "or")
            cause = f"{shortened(str(answer))} is not in game.legal_moves(state), as {tokens} is"
        raise self._fault(state, "made an illegal move", cause)

    def _fault(self, state: Any, what: str, cause: str) -> BotError:
        position = self.game.format_position(state)
        return BotError(f"the bot {self._name} {what} in position '{position}': {cause}")
