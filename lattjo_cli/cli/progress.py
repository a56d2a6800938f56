"""The progress bar. Only a terminal needs it, so only then is rich imported."""

import time

from rich import progress
from rich.console import Console

_SECONDS_BETWEEN_FRAMES = 0.1


class ProgressBar:
    def __init__(self) -> None:
        self._progress = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._progress.add_task("", total=None)
        self._next_frame = 0.0
        self._progress.start()

    def show(self, doing: str, done: float, total: float | None) -> None:
        if time.perf_counter() >= self._next_frame:
            self._next_frame = time.perf_counter() + _SECONDS_BETWEEN_FRAMES
            self._progress.update(
                self._task, description=doing, completed=done, total=total, refresh=True
            )

    def close(self) -> None:
        self._progress.stop()
