"""Imports what an extra provides, or says how to install it."""

import importlib
from typing import Any

from lattjo_cli.core.errors import MissingPartError


def import_extra(module: str, extra: str, needed_for: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise MissingPartError(
            f"{needed_for} needs the {extra} extra; in lattjo's source folder, "
            f'run: pip install ".[{extra}]"'
        ) from None
