"""Positions as the rows of NumPy arrays, in one `.npz` file."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from typing import IO, Any, Self

import numpy as np

from lattjo_cli.core import registry
from lattjo_cli.core.encoder import Actions, Encoder
from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.learn.encoders import encoder_of
from lattjo_cli.learn.episode import rewards_of
from lattjo_cli.notation.record import Record
from lattjo_cli.notation.results import UNFINISHED
from lattjo_cli.storage.output import writing

_NO_ACTION = -1
_TYPES: Mapping[str, Any] = {
    "legal_action_mask": np.bool_,
    "current_player": np.int8,
    "action": np.int32,
    "result": np.float32,
    "record": np.int32,
    "ply": np.int32,
    "value": np.float32,
    "plies": np.int32,
}
_ROWS_IN_MEMORY, _BLOCK = 4096, 1 << 20


class Dataset:
    """The rows wait in temporary files, as a million of them take most of a gigabyte."""

    def __init__(self) -> None:
        self._encoder: Encoder | None = None
        self._files: dict[str, IO[bytes]] = {}
        self._waiting: dict[str, list[Any]] = defaultdict(list)
        self._records = self.rows = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for file in self._files.values():
            file.close()

    def use(self, game: AnyGame) -> Encoder:
        """The rows that follow are of this game. It raises if they wouldn't fit the others."""
        encoder, earlier = encoder_of(game), self._encoder
        if encoder is earlier:
            return encoder
        if earlier and _layout(earlier) != _layout(encoder):
            raise LattjoError(
                f"{game.title} needs other arrays than {earlier.game.title} before it; "
                "'lattjo select' can pick out one kind"
            )
        playouts = registry.playouts_for(game)
        self._encoder, self._kernel = encoder, playouts and playouts.new_environment(encoder, 1)
        return encoder

    def add(self, state: Any, begun: Actions = (), **labels: float) -> None:
        encoder = self._encoder
        assert encoder, "no game is in use"
        if self._kernel:
            observation, mask = self._kernel.rows(state, begun)
        else:
            observation, mask = encoder.observation(state, begun), encoder.mask(state, begun)
        row = {"observation": observation, "legal_action_mask": mask}
        for name, cell in (row | {"current_player": encoder.game.turn(state) - 1} | labels).items():
            self._waiting[name].append(cell)
        self.rows += 1
        if not self.rows % _ROWS_IN_MEMORY:
            self._spill()

    def add_record(self, record: Record, only: Container[int] | None) -> None:
        """There is a row for each action, and one with no action for the last position."""
        game, encoder = record.game, self.use(record.game)
        results: Any = rewards_of(record.result, game.players)
        results = results * np.nan if record.result == UNFINISHED else results
        steps: list[tuple[Any, Iterable[Any]]] = [(it.before, [it.move]) for it in record.plies()]
        for ply, (state, moves) in enumerate([*steps, (record.end(), [])]):
            is_hidden = moves and game.by_chance(state) and not game.pure_chance
            if is_hidden or (only is not None and ply not in only):
                continue
            actions = next((encoder.actions(state, move) for move in moves), (_NO_ACTION,))
            labels = {"result": results[game.turn(state) - 1], "record": self._records, "ply": ply}
            for done, action in enumerate(actions):
                self.add(state, actions[:done], action=action, **labels)
        self._records += 1

    def _type(self, name: str) -> Any:
        return _TYPES.get(name) or (self._encoder and self._encoder.dtype)

    def _spill(self) -> None:
        with writing("a temporary file"):
            for name, cells in self._waiting.items():
                if name not in self._files:
                    self._files[name] = tempfile.TemporaryFile()  # noqa: SIM115 - see __exit__
                self._files[name].write(np.array(cells, self._type(name)).tobytes())
                self._files[name].flush()
        self._waiting.clear()

    def save(self, write: Callable[[bytes], None]) -> None:
        if not (self._encoder and self.rows):
            raise LattjoError("there is no position to write")
        self._spill()
        arrays: dict[str, Any] = {
            name: np.memmap(file, self._type(name), "r") for name, file in self._files.items()
        }
        for name in ("observation", "legal_action_mask"):
            arrays[name] = arrays[name].reshape(self.rows, -1)
        with tempfile.TemporaryFile() as archive:
            with writing("a temporary file"):
                np.savez_compressed(archive, **arrays)
            archive.seek(0)
            while block := archive.read(_BLOCK):
                write(block)


def _layout(encoder: Encoder) -> tuple[object, ...]:
    return encoder.game.name, encoder.points, encoder.observation_size, encoder.action_count
