"""`--heatmap`, which `stats` and `simulate` share."""

import os
from collections.abc import Sequence
from typing import Any

from lattjo_cli.analysis.points import BoardCounts
from lattjo_cli.core.errors import FileError, OptionError
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.options.fields import option
from lattjo_cli.core.options.values import Path
from lattjo_cli.storage.output import replace_file


def heatmap_option() -> Any:
    return option(None, Path(), "Draw where things happen, in this .svg file.")


def check_heatmap(path: str | None) -> None:
    if path and not path.lower().endswith(".svg"):
        raise OptionError("the file's name must end in .svg", "heatmap")
    if path and not os.path.isdir(os.path.dirname(path) or "."):
        raise FileError(f"can't write {path}: there is no such folder")


def save_heatmap(boards: Sequence[BoardCounts], path: str, monitor: Monitor) -> None:
    from lattjo_cli.render.heatmap import heatmap_svg

    if drawn := [board for board in boards if board.layout.points]:
        replace_file(path, heatmap_svg(drawn).encode())
    else:
        monitor.warn(f"{path} is not written, as there is no game with a board to draw")
