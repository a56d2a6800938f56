"""`--format npz`, which needs NumPy."""

from typing import TYPE_CHECKING

from lattjo_cli.cli.console import Console
from lattjo_cli.core.extras import import_extra

if TYPE_CHECKING:
    from lattjo_cli.learn.dataset import Dataset


def dataset_for(console: Console) -> "Dataset":
    console.check_takes_bytes("npz")
    import_extra("numpy", "learn", "--format npz")
    from lattjo_cli.learn.dataset import Dataset

    return Dataset()
