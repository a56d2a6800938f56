"""What the environments for PettingZoo and for Gymnasium have in common."""

from typing import Any

import numpy as np
from gymnasium import spaces

from lattjo_cli.core.errors import LattjoError, OptionError
from lattjo_cli.core.registry import diagram_of
from lattjo_cli.learn.episode import Episode, Task
from lattjo_cli.notation.record import Record
from lattjo_cli.render.board import board_text

RENDERING = {"render_modes": ["ansi", "human"], "render_fps": 1}


class SingleGame:
    _current: Episode | None = None

    def __init__(self, task: Task, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise OptionError(f"must be ansi or human, not {render_mode!r}", "render_mode")
        self._task, self.render_mode = task, render_mode
        self.game, self.encoder = task.game, task.encoder

    @property
    def _episode(self) -> Episode:
        if not self._current:
            raise LattjoError("no game has begun; call reset() first")
        return self._current

    def _observations(self) -> spaces.Box:
        shape = (self.encoder.observation_size,)
        if self.encoder.dtype is np.int8:
            return spaces.Box(0, 1, shape, np.int8)
        # A plug-in may give any number, and Gymnasium warns of a space without bounds.
        return spaces.Box(-1e38, 1e38, shape, np.float32)

    def _moved(self) -> None:
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        """The board is text, which the mode `human` prints."""
        if not self.render_mode:
            return None
        plies = self._episode.plies
        last = (plies[-1].before, plies[-1].move) if plies else None
        text = board_text(diagram_of(self.game, self._episode.state, last))
        return text if self.render_mode == "ansi" else print(text)

    def record(self) -> Record:
        """The game so far."""
        return self._episode.record()
