"""Loads the compiled kernels, and says what to do when they weren't built."""

import importlib
import importlib.machinery
import importlib.util
from functools import cache
from typing import Any

from lattjo_cli.core.errors import MissingPartError

_ALWAYS_BUILT = "lattjo_cli.core.kernels.playouts"


@cache
def is_compiled(module: str = _ALWAYS_BUILT) -> bool:
    """Whether a module would load from machine code. It is not imported to find out."""
    spec = importlib.util.find_spec(module)
    return spec is not None and isinstance(spec.loader, importlib.machinery.ExtensionFileLoader)


def require_kernels(needed_for: str, module: str = _ALWAYS_BUILT) -> None:
    if not is_compiled(module):
        raise MissingPartError(
            f"{needed_for} needs the compiled kernels, and this copy was installed without them; "
            "install it again, on Debian and Ubuntu after the package python3-dev"
        )


def load_kernel(module: str, needed_for: str) -> Any:
    require_kernels(needed_for, module)
    return importlib.import_module(module)
