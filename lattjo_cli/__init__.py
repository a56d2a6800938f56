"""lattjo: Nine Men's Morris, star Halma, peg solitaire and a dice race, behind one notation.

The names in `__all__` are the public API, as `docs/api.md` describes it. Every module inside the
package is private, and may change in any release.
"""

import importlib
from typing import TYPE_CHECKING

import lattjo_cli.games  # noqa: F401 - registers the four games

__version__ = "1.2.0"

_PUBLIC = {
    "api": "annotate batch_env check_game draw encoder gymnasium_env load_game parse_record "
    "pettingzoo_env pieces probe read_records register show simulate solve tournament validate "
    "write_record",
    "cli.main": "main",
    "core.diagram": "Diagram Layout Point",
    "core.errors": "LattjoError MoveError OptionError PluginError PositionError RecordError",
    "core.game": "Game Outcome Solution",
    "core.options.fields": "option",
    "core.options.values": "Choice Switch Whole",
    "notation.dialects": "Spelling",
    "notation.record": "Record",
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names.split()}

if TYPE_CHECKING:
    from lattjo_cli.api import annotate as annotate
    from lattjo_cli.api import batch_env as batch_env
    from lattjo_cli.api import check_game as check_game
    from lattjo_cli.api import draw as draw
    from lattjo_cli.api import encoder as encoder
    from lattjo_cli.api import gymnasium_env as gymnasium_env
    from lattjo_cli.api import load_game as load_game
    from lattjo_cli.api import parse_record as parse_record
    from lattjo_cli.api import pettingzoo_env as pettingzoo_env
    from lattjo_cli.api import pieces as pieces
    from lattjo_cli.api import probe as probe
    from lattjo_cli.api import read_records as read_records
    from lattjo_cli.api import register as register
    from lattjo_cli.api import show as show
    from lattjo_cli.api import simulate as simulate
    from lattjo_cli.api import solve as solve
    from lattjo_cli.api import tournament as tournament
    from lattjo_cli.api import validate as validate
    from lattjo_cli.api import write_record as write_record
    from lattjo_cli.cli.main import main as main
    from lattjo_cli.core.diagram import Diagram as Diagram
    from lattjo_cli.core.diagram import Layout as Layout
    from lattjo_cli.core.diagram import Point as Point
    from lattjo_cli.core.errors import LattjoError as LattjoError
    from lattjo_cli.core.errors import MoveError as MoveError
    from lattjo_cli.core.errors import OptionError as OptionError
    from lattjo_cli.core.errors import PluginError as PluginError
    from lattjo_cli.core.errors import PositionError as PositionError
    from lattjo_cli.core.errors import RecordError as RecordError
    from lattjo_cli.core.game import Game as Game
    from lattjo_cli.core.game import Outcome as Outcome
    from lattjo_cli.core.game import Solution as Solution
    from lattjo_cli.core.options.fields import option as option
    from lattjo_cli.core.options.values import Choice as Choice
    from lattjo_cli.core.options.values import Switch as Switch
    from lattjo_cli.core.options.values import Whole as Whole
    from lattjo_cli.notation.dialects import Spelling as Spelling
    from lattjo_cli.notation.record import Record as Record
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        """The command imports this package too, and must not wait for all of the API."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
