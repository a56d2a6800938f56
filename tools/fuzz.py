"""Fuzzes one of our readers: `python -m tools.fuzz TARGET [libFuzzer's flags]`.

Any exception but a LattjoError is a fault. Checksums are put right after each mutation, or
nothing would get past them.
"""

import json
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["lattjo_cli"]):
    import lattjo_cli
    from lattjo_cli.core import registry
    from lattjo_cli.core.errors import LattjoError
    from lattjo_cli.core.monitor import Monitor
    from lattjo_cli.games.halma import rules as _halma  # noqa: F401 - instrumented on import
    from lattjo_cli.games.morris.tables.commands import TableCommands
    from lattjo_cli.games.race import rules as _race  # noqa: F401
    from lattjo_cli.games.solitaire import rules as _solitaire  # noqa: F401
    from lattjo_cli.jobfiles.loader import load_jobs
    from lattjo_cli.notation import referee as _referee  # noqa: F401
    from lattjo_cli.notation.checked import Checked, RecordFields, Trailer
    from lattjo_cli.notation.detect.setups import Hints
    from lattjo_cli.notation.move_info import evaluations_in, for_reading
    from lattjo_cli.notation.reader import Reader, read_records
    from lattjo_cli.reading.stream import Found, read_files
    from lattjo_cli.render.summary import summary_text
    from lattjo_cli.simulation import checkpoint as _checkpoint  # noqa: F401
    from lattjo_cli.storage import blocks

    for name in lattjo_cli.__all__:
        getattr(lattjo_cli, name)

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
_RUN = {"game": "morris", "n": 8, "seed": 1, "order": "rotate", "checkpoint": "checkpoint"}
_READER = Reader(Hints(), RecordFields(text=True, position=True))
_TABLE = "tables/morris-2+1v2+1.table"


def records(data: bytes) -> None:
    Path("input").write_bytes(data)
    for found in read_files(["input"], Hints()):
        if isinstance(found, Found) and not isinstance(found.item, Trailer) and found.item.valid:
            text = lattjo_cli.write_record(found.item.record)
            list(evaluations_in(found.item.record)), for_reading(text)
            try:
                assert lattjo_cli.write_record(lattjo_cli.parse_record(text)) == text
            except LattjoError as error:
                raise AssertionError(f"what was written doesn't read back: {error}") from None


def _essence(item: Checked | Trailer) -> object:
    if isinstance(item, Trailer) or not item.valid:
        return item if isinstance(item, Trailer) else item.problems
    plies, lead_changes, remains, events = item.score
    score = plies, lead_changes, remains, list(events[: len(item.game.event_names)])
    facts = item.place, item.result, item.finished, item.position, item.lineup
    return list(item.problems), score, facts, item.written, item.record.line


def codec(data: bytes) -> None:
    """It must give what the referee alone gives, wherever the input is cut."""
    text = data.decode(errors="ignore").replace("\r", "").replace("\ufeff", "") + "\n"
    lines = text.encode().splitlines(keepends=True)
    cut = len(data) % len(lines)
    _READER.restart(1)
    found = _READER.feed(text.encode(), sum(map(len, lines[:cut]))) + _READER.feed(
        b"".join(lines[cut:])
    )
    last, trailer = _READER.close(is_first=not found)
    due = read_records(text.split("\n")[:-1])
    assert list(map(_essence, [*found, *last, *filter(None, [trailer])])) == list(
        map(_essence, due)
    )


def _use(game: lattjo_cli.Game, state: object) -> None:
    assert game.parse_position(game.format_position(state)) == state
    lattjo_cli.draw(game, state)
    for move in game.legal_moves(state)[:3]:
        game.outcome(game.play(state, move))


def positions(data: bytes) -> None:
    text = data.decode(errors="replace")
    for entry in registry.entries():
        with suppress(LattjoError):
            game = registry.load_game(entry.name, {}, text)
            _use(game, game.parse_position(text))


def drawings(data: bytes) -> None:
    for lattice in ("square", "triangular", "diagonal"):
        game = lattjo_cli.load_game(
            "solitaire", board=data.decode(errors="replace"), lattice=lattice
        )
        _use(game, game.start())


def jobs(data: bytes) -> None:
    # A path that leaves the scratch folder would have the machine's own files read.
    if not any(mark in data for mark in (b"/", b"~", b"..", b"\\", b"\0")):
        Path("input").write_bytes(data)
        load_jobs("input")


def checkpoints(data: bytes) -> None:
    Path("checkpoint").write_bytes(data)
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        stored = json.loads(data)
        stored["crc32"] = zlib.crc32(json.dumps(stored["state"], sort_keys=True).encode())
        Path("checkpoint").write_text(json.dumps(stored))
    summary_text(lattjo_cli.simulate(**_RUN))


def tables(data: bytes) -> None:
    """A label and a block, which are sealed as a file; or, with no line break, a file."""
    label, _, block = data.partition(b"}\n")
    Path(_TABLE).write_bytes(data)
    with suppress(ValueError, RecursionError):
        blocks.write_blocks(_TABLE, json.loads(label + b"}"), blocks.compress(block))
    list(TableCommands(lattjo_cli.load_game("morris", pieces=3), Monitor(), True).listing())
    lattjo_cli.solve("morris", position="a1,d2/b4,g7 1 1,1")


def _files(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in FIXTURES.glob(pattern)]


def _record_seeds() -> Iterable[bytes]:
    yield from _files("valid/*", "invalid/*", "dialects/*", "club/mail/*")
    yield b"1. d2 {[%eval -0.35,12] [%emt 0:00:01.250]} d6 {[%eval #3]} *"


def _codec_seeds() -> Iterable[bytes]:
    yield from _files("valid/*", "invalid/*")
    for moves in ("d2 d6 2. f4", "e5-f5 m9-l9 2. c5-e5", "d2-d4 2. f3-d3", "3:a3 3:a3x 2. 1:a1"):
        yield f'1. {moves}! {{a [b]}} $1 ; c\n*\n[Site "d"]\n1. {moves}\n1. {moves} *'.encode()
        yield f"Game 17\n1. {moves} (1... {moves} (2. a1)) 4. a1\n\nGame 18\n1. {moves} *".encode()
    yield b'[GameType "70,0"]\n1. 5 10 2. 1-2x3 *'
    notes = [{"after": 1, "comment": "\xe5"}, {"after": 2, "variation": {"moves": ["f4"]}}]
    yield json.dumps({"game": "morris", "moves": ["d2", "d6"], "annotations": notes}).encode()


def _position_seeds() -> Iterable[bytes]:
    for record in lattjo_cli.read_records(FIXTURES / "released/1.2.0/records.txt"):
        yield record.game.format_position(record.end()).encode()


def _job_seeds() -> Iterable[bytes]:
    return (each.replace(b"/", b"_").replace(b"..", b"_") for each in _files("**/*.yaml"))


def _checkpoint_seeds() -> Iterable[bytes]:
    lattjo_cli.simulate(**_RUN)
    yield Path("checkpoint").read_bytes()


def _table_seeds() -> Iterable[bytes]:
    shutil.copytree(FIXTURES / "released/1.0.0/tables", "tables")
    file = blocks.BlockFile(_TABLE)
    return Path(_TABLE).read_bytes(), json.dumps(file.label).encode() + b"\n" + file.read(0, 1)


TARGETS: dict[str, tuple[Callable[[bytes], None], Callable[[], Iterable[bytes]]]] = {
    "records": (records, _record_seeds),
    "codec": (codec, _codec_seeds),
    "positions": (positions, _position_seeds),
    "drawings": (drawings, lambda: [b"xxx./xoxx/xxxx", b" x\nx o\n", b"english"]),
    "jobs": (jobs, _job_seeds),
    "checkpoints": (checkpoints, _checkpoint_seeds),
    "tables": (tables, _table_seeds),
}


def main(name: str = "", *flags: str) -> None:
    if name not in TARGETS:
        sys.exit(f"the targets are: {' '.join(TARGETS)}")
    target, seeds = TARGETS[name]
    corpus = ROOT / "build/fuzz" / name
    corpus.mkdir(parents=True, exist_ok=True)
    os.chdir(tempfile.mkdtemp(dir=corpus.parent))
    os.environ["LATTJO_TABLES"] = os.path.abspath("tables")
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)

    def try_one(data: bytes) -> None:
        with suppress(LattjoError):
            target(data)

    atheris.Setup(
        [name, str(corpus), f"-artifact_prefix={corpus}-", "-timeout=20", *flags], try_one
    )
    atheris.Fuzz()


main(*sys.argv[1:])
