"""What every game must keep to, tried on the positions of some random games."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lattjo_cli.core import registry
from lattjo_cli.core.errors import MoveError, PluginError, PositionError
from lattjo_cli.core.game import MOST_SEATS, AnyGame, Game, Outcome
from lattjo_cli.core.generator import Generator
from lattjo_cli.core.options.rules_tag import format_rules, parse_rules
from lattjo_cli.notation.checked import CheckedRecord
from lattjo_cli.notation.detect.setups import Hints
from lattjo_cli.notation.dialects import CANONICAL, Dialect
from lattjo_cli.notation.lenient.tokens import Kind, scan
from lattjo_cli.notation.reader import read_records
from lattjo_cli.notation.record import Record
from lattjo_cli.notation.writer import write_record

_LONGEST_GAME = 120
_NO_POSITIONS = ("", "?", "a1 b2 c3 d4 e5 zz", "\0")
_NO_TOKENS = ("", "-", "z99", "0")
_FOREIGN_TOKENS = 12


class _BrokenPromiseError(Exception):
    pass


def _require(holds: object, promise: str) -> None:
    if not holds:
        raise _BrokenPromiseError(promise)


def check_conformance(game: AnyGame, games: int) -> None:
    """Raises PluginError, with the position in which a promise is broken."""
    with _blaming(game):
        _require(1 <= game.players <= MOST_SEATS, f"players must be from 1 to {MOST_SEATS}")
        _check_options(game)
        start = game.start()
    for text in _NO_POSITIONS:
        with _blaming(game):
            _check_refused(game, text)
    for seed in range(games):
        generator, state, moves = Generator(seed), start, list[Any]()
        tokens = list(_NO_TOKENS)
        while True:
            with _blaming(game, state):
                legal = _check_state(game, state, tokens[-_FOREIGN_TOKENS:])
                if not legal or len(moves) == _LONGEST_GAME:
                    break
                moves.append(legal[generator.below(len(legal))])
                tokens.append(game.format_move(state, moves[-1]))
                state = _check_play(game, state, moves[-1])
        _check_record(game, start, moves)


@contextmanager
def _blaming(game: AnyGame, *state: Any) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        try:
            where = f" in position '{game.format_position(*state)}'" if state else ""
        except Exception:
            where = f" in state {state[0]!r}"
        if isinstance(error, _BrokenPromiseError):
            raise PluginError(f"{game.title}{where}: {error}") from None
        raise PluginError(f"{game.title}{where}: {type(error).__name__}: {error}") from error


def _check_options(game: AnyGame) -> None:
    every = {name: value for name, value in game.options.items() if value is not None}
    for tag in map(format_rules, (game.changed_options, every)):
        again = type(game).from_options(parse_rules(tag))
        _require(again.options == game.options, f"the rules '{tag}' read back as others")


def _check_refused(game: AnyGame, text: str) -> None:
    try:
        game.parse_position(text)
    except PositionError:
        return
    except Exception as error:
        cause = f"parse_position({text!r}) must raise PositionError, not {type(error).__name__}"
        raise _BrokenPromiseError(cause) from error
    raise _BrokenPromiseError(f"parse_position({text!r}) must raise PositionError")


def _check_state(game: AnyGame, state: Any, foreign_tokens: list[str]) -> list[Any]:
    """Returns its legal moves."""
    hash(state)
    moves, outcome = list(game.legal_moves(state)), game.outcome(state)
    _require(
        outcome is None or isinstance(outcome, Outcome), "outcome must give an Outcome or None"
    )
    _require(
        bool(moves) != bool(outcome), "there must be legal moves exactly while it has no outcome"
    )
    seats = range(1, game.players + 1)
    _require(game.turn(state) in seats, f"turn must give a seat from 1 to {game.players}")
    _require(not outcome or outcome.winner in (None, *seats), "the winner must be a seat, or None")
    _require(len(game.standings(state)) in (0, game.players), "standings must list every seat")
    _require(
        moves == list(game.legal_moves(state)), "the moves must come in the same order each time"
    )
    _require(len(set(moves)) == len(moves), "a legal move is listed twice")
    weights = dict(game.chance_outcomes(state) if moves and game.by_chance(state) else ())
    _require(
        not weights or (set(weights) == set(moves) and min(weights.values()) > 0),
        "chance_outcomes must give each legal move a weight above 0",
    )
    keys = {repr(game.move_key(move)) for move in moves}
    _require(len(keys) == len(moves), "different moves must have different reprs")
    position = game.format_position(state)
    _require(position == " ".join(position.split()), "a position must be one line, singly spaced")
    _require(
        game.parse_position(position) == game.without_history(state),
        "the position reads back as another state",
    )
    for move in moves:
        _check_token(game, state, move)
    for token in foreign_tokens:
        _require(
            set(_read(game, state, token)[:1]) <= set(moves), f"'{token}' reads as an illegal move"
        )
    _check_symmetries(game, state)
    if game.action_count:
        _check_encoding(game, state, [] if game.by_chance(state) else moves)
    return moves


def _check_encoding(game: AnyGame, state: Any, moves: list[Any]) -> None:
    actions = {game.encode_move(state, move) for move in moves}
    _require(
        len(actions) == len(moves) and all(it in range(game.action_count) for it in actions),
        f"encode_move must give each legal move its own action from 0 to {game.action_count - 1}",
    )
    seat = game.turn(state)
    observation, size = game.encode_state(state, seat), len(game.encode_state(game.start(), 1))
    _require(len(observation) == size, f"encode_state must always give {size} numbers")
    if type(game).decode_state is not Game.decode_state:
        _require(
            game.decode_state(observation, seat) == game.without_history(state),
            "the observation decodes as another state",
        )


def _read(game: AnyGame, state: Any, token: str) -> tuple[Any, ...]:
    try:
        return tuple(game.parse_token(state, token)) if not game.outcome(state) else ()
    except MoveError:
        return ()


def _check_token(game: AnyGame, state: Any, move: Any) -> None:
    token = game.format_move(state, move)
    words = [(each.kind, each.text) for each in scan(token)]
    _require(
        words == [(Kind.WORD, token)] and token == token.lower(),
        f"the token '{token}' can't be read back from a record; "
        "write a move as one word of lower-case letters, digits and dashes",
    )
    _require(
        _read(game, state, token) == (move,), f"the token '{token}' doesn't read back as its move"
    )


def _check_symmetries(game: AnyGame, state: Any) -> None:
    def essence(image: Any) -> tuple[object, ...]:
        outcome = game.outcome(image)
        return len(game.legal_moves(image)), outcome and outcome.winner

    images = list(game.symmetries(state))
    _require(state in images, "its symmetries must include the state itself")
    _require(len(set(map(essence, images))) == 1, "a symmetric image plays differently")


def _check_play(game: AnyGame, state: Any, move: Any) -> Any:
    """Returns the state after the move."""
    before, token = game.format_position(state), game.format_move(state, move)
    after = game.play(state, move)
    _require(game.format_position(state) == before, f"playing {token} changed the state before it")
    again = game.play(state, move)
    _require(
        (again, hash(again)) == (after, hash(after)), f"playing {token} twice gives unequal states"
    )
    unnamed = set(game.events(state, move)) - set(game.event_names)
    _require(not unnamed, f"{token} has events that are not in event_names: {sorted(unnamed)}")
    diagram = registry.diagram_of(game, after, (state, move))
    unknown = {*diagram.pieces, *diagram.path, *diagram.removed}
    unknown -= {point.name for point in diagram.layout.points}
    _require(
        not unknown, f"the diagram after {token} has points outside its layout: {sorted(unknown)}"
    )
    drawn = range(1, len(diagram.layout.symbols) + 1)
    is_drawn = all(seat in drawn for seats in diagram.pieces.values() for seat in seats)
    _require(is_drawn, f"the diagram after {token} has a seat with no symbol")
    return after


def _check_record(game: AnyGame, start: Any, moves: list[Any]) -> None:
    """Tokens that each read back may still run together, or pass for a result."""
    record = Record.of_moves(game, start, moves)
    dialects: list[Dialect] = [each for each in type(game).dialects if each.writable]
    for dialect in (CANONICAL, *dialects):
        lines = write_record(record, dialect).split("\n")
        found = next(read_records(lines, Hints(game.name, dialect=dialect.name)))
        assert isinstance(found, CheckedRecord)
        with _blaming(game, found.end if found.record else start):
            fault = found.problems[0].message if found.problems else "it has other moves"
            is_same = found.record and found.record.line.moves == moves and not found.problems
            _require(is_same, f"a record in {dialect.name} notation doesn't read back: {fault}")
