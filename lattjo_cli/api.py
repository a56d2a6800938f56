"""The functions of the public API. Options are spelled as in a YAML job."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from lattjo_cli.bots.spec import BotValue
from lattjo_cli.core import registry
from lattjo_cli.core.diagram import Diagram
from lattjo_cli.core.errors import (
    Failure,
    FileError,
    LattjoError,
    OptionError,
    PositionError,
    RecordError,
)
from lattjo_cli.core.extras import import_extra
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.options.fields import parse_options
from lattjo_cli.core.options.values import Choice, Value, Whole
from lattjo_cli.core.wording import plural, quoted
from lattjo_cli.jobs import annotate as annotate_job
from lattjo_cli.jobs import simulate as simulate_job
from lattjo_cli.jobs import solve as solve_job
from lattjo_cli.jobs import tournament as tournament_job
from lattjo_cli.jobs import validate as validate_job
from lattjo_cli.jobs.catalogue import build_spec
from lattjo_cli.jobs.positions import Posed
from lattjo_cli.jobs.records import FileSpec
from lattjo_cli.jobs.runs import RunSpec, play_rows
from lattjo_cli.jobs.specs import GameSpec, Row, Spec
from lattjo_cli.notation import reader, writer
from lattjo_cli.notation.checked import Checked, Trailer
from lattjo_cli.notation.record import Record
from lattjo_cli.reading.stream import Found, read_files
from lattjo_cli.render.board import board_text
from lattjo_cli.render.notebook import Picture
from lattjo_cli.render.svg import positions_svg
from lattjo_cli.storage.machine import draw_seed
from lattjo_cli.storage.output import replace_file

if TYPE_CHECKING:
    from lattjo_cli.core.encoder import Encoder
    from lattjo_cli.learn.batch import BatchEnv
    from lattjo_cli.learn.episode import Task
    from lattjo_cli.learn.gymnasium_env import GymnasiumEnv
    from lattjo_cli.learn.pettingzoo_env import PettingZooEnv

_Spec = TypeVar("_Spec", bound=Spec)
_Item = TypeVar("_Item")
_GAMES_TO_CHECK = 20
_LARGEST_BATCH = 1 << 24
_FOR_THE_COMMAND_LINE = ("output", "format", "plot", "after", "quiet", "files", "exit_zero")


def _spec(described: type[_Spec], options: dict[str, Any], **fixed: Any) -> _Spec:
    for name, value in options.items():
        if name in _FOR_THE_COMMAND_LINE or (name in ("records", "position") and value == "-"):
            raise OptionError("is for the command line", name)
    spelled = {name.rstrip("_"): value for name, value in options.items()}
    return cast(_Spec, build_spec(described, spelled | fixed))


def _raising(items: Iterable[_Item | Failure], error: type[LattjoError]) -> Iterator[_Item]:
    for item in items:
        if isinstance(item, Failure):
            raise error(item.message)
        yield item


def load_game(name: str, **rules: Any) -> AnyGame:
    """The game of this name under these rule options."""
    return registry.load_game(name, rules)


def register(
    game: type[AnyGame],
    *,
    aliases: Sequence[str] = (),
    diagram: Callable[[Any, Any, Any], Diagram] | None = None,
) -> None:
    """Add a game to this process. `diagram` takes the game, a state, and the last ply or None."""
    registry.register(game, aliases, diagram, is_guessed=True)


def check_game(game: type[AnyGame], **rules: Any) -> None:
    """Raise a PluginError, with the failing position, unless a game keeps what all must."""
    from lattjo_cli.analysis.conformance import check_conformance

    check_conformance(registry.load_game(registry.entry_of(game).name, rules), _GAMES_TO_CHECK)


def pieces(game: AnyGame, state: Any) -> dict[str, tuple[int, ...]]:
    """The seats that have a piece on each occupied point."""
    return {name: tuple(seats) for name, seats in registry.diagram_of(game, state).pieces.items()}


def draw(game: AnyGame, state: Any, format: Literal["text", "svg"] = "text") -> str:
    diagram = registry.diagram_of(game, state)
    is_text = Choice("text", "svg").parse(format) == "text"
    return board_text(diagram) if is_text else positions_svg([(diagram, game.title)])


def show(game: AnyGame, state: Any) -> object:
    """The board, which a notebook shows as a picture, and which prints as text."""
    return Picture(game, state)


def _items(spec: FileSpec) -> Iterator[Found]:
    found = read_files(spec.paths, spec.hints(), spec.encoding)
    return _raising(filter(None, found), FileError)


def _valid_records(items: Iterable[tuple[str, Checked | Trailer]]) -> Iterator[Record]:
    for file, item in items:
        for problem in item.problems:
            if problem.severity == "error":
                raise RecordError(
                    f"{file}:{problem.place.line}:{problem.place.column}: {problem.message}"
                )
        if not isinstance(item, Trailer) and (record := item.record):
            yield record


def read_records(path: str | os.PathLike[str], **options: Any) -> Iterator[Record]:
    """Each record of a file, as it is read. A bad one raises RecordError."""
    spec = _spec(FileSpec, options, files=[path])
    return _valid_records((file, item) for file, _, item in _items(spec))


def parse_record(text: str, **options: Any) -> Record:
    """The one record in a text. Raises RecordError."""
    hints = _spec(FileSpec, options).hints()
    items = reader.read_records(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), hints)
    found = list(_valid_records(("<text>", item) for item in items))
    if len(found) != 1:
        raise RecordError(f"the text holds {plural(len(found), 'record')}, not one")
    return found[0]


def write_record(record: Record) -> str:
    return writer.write_record(record)


def validate(path: str | os.PathLike[str], **options: Any) -> Iterator[dict[str, Any]]:
    """A verdict on each record of a file, as `lattjo validate --format json` gives it."""
    spec = _spec(validate_job.ValidateSpec, options, files=[path])
    return (
        {"file": file, "index": index}
        | validate_job.verdict_data(validate_job.with_demands(spec, item))
        for file, index, item in _items(spec)
        if not isinstance(item, Trailer)
    )


def _game_spec(described: type[_Spec], game: str | AnyGame, options: dict[str, Any]) -> _Spec:
    """A game stands for its name and its rules, and a state for its position."""
    if isinstance(game, type):
        raise OptionError(
            f"{game.__name__} is a class; give a game, as in {game.__name__}()", "game"
        )
    if not isinstance(game, str):
        given = parse_options(Spec, {"rules": options.get("rules")}).get("rules", ())
        options = options | {"rules": {**game.changed_options, **dict(given)}}
    name = game if isinstance(game, str) else registry.entry_of(type(game)).name
    if _is_state(state := options.get("position")):
        options = options | {"position": _position_of(game, name, state)}
    return _spec(described, options, game=name)


def _is_state(position: object) -> bool:
    return not isinstance(position, str | None)


def _position_of(game: str | AnyGame, name: str, state: object) -> str:
    # Our own states spell themselves, whatever rules the keywords go on to give.
    if registry.find(name).source == "built in":
        return repr(state)
    try:
        return (load_game(game) if isinstance(game, str) else game).format_position(state)
    except (AttributeError, TypeError, ValueError, LookupError):
        raise OptionError(f"{quoted(state)} is no state of {name}", "position") from None


def solve(game: str | AnyGame, **options: Any) -> dict[str, Any]:
    """The answer for one position, as `lattjo solve --format json` gives it."""
    spec = _game_spec(solve_job.SolveSpec, game, options)
    posed = Posed(*spec.load(spec.position))
    state = options.get("position")
    # A state may remember more than its position says, as under a rule on repetition.
    if not isinstance(game, str) and _is_state(state) and posed.game.options == game.options:
        posed = Posed(game, state)
    return next(_raising(solve_job.solve(spec, Monitor(), posed), LattjoError)).data


def probe(states: Iterable[Any], **rules: Any) -> list[dict[str, Any]]:
    """The values of Morris states or positions, as `lattjo tables probe` gives them in JSON."""
    from lattjo_cli.jobs.tables import TablesSpec, probe_states

    if isinstance(states, str) or hasattr(states, "_fields"):
        raise PositionError("expected several states or positions, as in probe([state])")
    return list(probe_states(TablesSpec(rules=tuple(rules.items())), states))


def simulate(game: str | AnyGame, **options: Any) -> dict[str, Any]:
    """The summary of many games, as `lattjo simulate --format json` gives it."""
    return _summary(_game_spec(simulate_job.SimulateSpec, game, options))


def tournament(game: str | AnyGame, **options: Any) -> dict[str, Any]:
    """The standings of several bots, as `lattjo tournament --format json` gives them."""
    return _summary(_game_spec(tournament_job.TournamentSpec, game, options))


def _summary(spec: RunSpec) -> dict[str, Any]:
    (summary,) = play_rows([Row(spec, {})], Monitor(), partial(replace_file, "/dev/stdout"))
    return summary


def annotate(source: str | os.PathLike[str] | Record, **options: Any) -> Iterator[dict[str, Any]]:
    """A row for each ply of a record or of a file, as `lattjo annotate --format json` gives it."""
    if isinstance(source, Record):
        spec = _spec(annotate_job.AnnotateSpec, options, format="json")
        return _rows_of(annotate_job.annotate_record(spec, source), None, 1)
    return _rows_of_file(_spec(annotate_job.AnnotateSpec, options, files=[source], format="json"))


def _rows_of_file(spec: annotate_job.AnnotateSpec) -> Iterator[dict[str, Any]]:
    with closing(annotate_job.annotate(spec, Monitor())) as results:
        for found, annotated in results:
            if isinstance(found, Failure):
                raise FileError(found.message)
            for _ in _valid_records([(found.file, found.item)]):
                yield from _rows_of(annotated, found.file, found.number)


def _rows_of(
    annotated: annotate_job.Annotated, file: str | None, index: int
) -> Iterator[dict[str, Any]]:
    if annotated.error:
        raise LattjoError(annotated.error)
    return ({"file": file, "index": index, **row} for row in annotated.rows)


def _parsed(name: str, kind: Value, given: object) -> Any:
    try:
        return kind.parse(given)
    except OptionError as error:
        raise OptionError(error.why, name) from None


def _task(game: str | AnyGame, options: dict[str, Any], library: str) -> "Task":
    import_extra(library, "learn", "an environment")
    from lattjo_cli.learn.episode import EnvironmentSpec

    return _game_spec(EnvironmentSpec, game, options).task()


def encoder(game: str | AnyGame, **rules: Any) -> "Encoder":
    """It turns a game's states into observations and its moves into actions, and back."""
    import_extra("numpy", "learn", "an encoder")
    from lattjo_cli.learn.encoders import encoder_of

    if isinstance(game, str | type) or rules:
        return encoder_of(_game_spec(GameSpec, game, rules).load(rules.get("position"))[0])
    registry.entry_of(type(game))
    return encoder_of(game)


def batch_env(game: str | AnyGame, n: int, seed: int | None = None, **rules: Any) -> "BatchEnv":
    """It holds `n` games as arrays, and moves them all with each step."""
    task = _task(game, rules, "numpy")
    from lattjo_cli.learn.batch import BatchEnv

    seed = draw_seed() if seed is None else _parsed("seed", Whole(0, 2**64 - 1), seed)
    return BatchEnv(task, _parsed("n", Whole(1, _LARGEST_BATCH), n), seed)


def pettingzoo_env(
    game: str | AnyGame, *, render_mode: str | None = None, **rules: Any
) -> "PettingZooEnv":
    """An AEC environment with an agent in each seat."""
    task = _task(game, rules, "pettingzoo")
    from lattjo_cli.learn.pettingzoo_env import PettingZooEnv

    return PettingZooEnv(task, render_mode)


def gymnasium_env(
    game: str | AnyGame,
    opponent: object = None,
    *,
    player: int | None = None,
    render_mode: str | None = None,
    **rules: Any,
) -> "GymnasiumEnv":
    """An environment with the agent in one seat, and any bot, or a list of them, in the others."""
    task = _task(game, rules, "gymnasium")
    from lattjo_cli.learn.gymnasium_env import GymnasiumEnv

    listed = opponent if isinstance(opponent, list | tuple) else [opponent] * (opponent is not None)
    opponents = [it if callable(it) else _parsed("opponent", BotValue(), it) for it in listed]
    return GymnasiumEnv(task, opponents, player, render_mode)
