"""Other programs' ways of writing a record. A game's own dialects live in its folder."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Literal

from lattjo_cli.core.errors import IllegalMoveError, MoveError, UnreadableMoveError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.options.fields import Options
from lattjo_cli.notation.raw import Words
from lattjo_cli.notation.record import Line, Record

TokenParser = Callable[[Any, str], tuple[Any, ...]]


class ForeignRecordError(Exception):
    """A dialect's tags name something that lattjo doesn't play, or can't read."""

    def __init__(self, tag: str, cause: str) -> None:
        super().__init__(cause)
        self.tag = tag


class Dialect:
    """The canonical notation. A dialect overrides what it does otherwise."""

    name = "canonical"
    title = "moves, with no round number among them"
    """The warning that bare numbers were read in this dialect says this."""
    case_matters: ClassVar[bool] = False
    scores_are_moves: ClassVar[bool] = False
    """Whether `1-0` is a move, until the board is finished."""
    may_stop_halfway: ClassVar[bool] = False
    """Whether a line may end between a mill and its capture."""
    guessed: ClassVar[Literal["always", "second", "never"]] = "always"
    """A `second` choice is tried only if the others fail. Tags or `--from` can still choose any."""
    writable = False
    numbered_points: Sequence[str] | None = None
    """These name the points from number 1. The codec declines a dialect without them.

    They are empty if the dialect takes every canonical move as it is.
    """

    def claims(self, tags: Mapping[str, str]) -> bool:
        """Whether a record with no `Game` tag is this dialect's. Tag names are in lower case."""
        return False

    def position(self, tags: Mapping[str, str]) -> tuple[str, str] | None:
        """The tag that gives the start, and its position. Raises ForeignRecordError."""
        return None

    def rules(self, tags: Mapping[str, str]) -> Options:
        """The options that the tags of a record that it claims stand for."""
        return {}

    def fits(self, words: Words) -> bool:
        """Whether a second choice is worth a replay."""
        return True

    def is_evident(self, words: Words) -> bool:
        """Whether a second choice needs no warning, as the words can be in no other dialect."""
        return False

    def tag_gives_result(self, tags: Mapping[str, str], line: Line) -> bool:
        """Whether the `Result` tag alone is enough for a resignation or an agreed draw."""
        return self.scores_are_moves

    def regroup(self, words: Words, game: AnyGame, start: Any) -> Words:
        return words

    def canonical_token(self, game: AnyGame, word: str) -> str:
        """Raises MoveError."""
        return word

    def parser(self, game: AnyGame) -> TokenParser:
        return game.parse_token

    def is_halfway(self, game: AnyGame, state: Any, word: str) -> bool:
        """Whether a move lacks only its capture, which this dialect may give apart."""
        try:
            head = self.canonical_token(game, word) + "x"
        except MoveError:
            return False
        moves = game.legal_moves(state) if self.may_stop_halfway else ()
        return any(game.format_move(state, move).startswith(head) for move in moves)

    def write_tags(self, record: Record, tags: dict[str, str]) -> dict[str, str]:
        return tags

    def write_header(self, lines: str) -> str:
        return lines

    def write_token(self, token: str) -> str:
        return token

    def write_comment(self, text: str) -> str:
        return text

    def losses(self, record: Record) -> list[str]:
        """What the dialect can't hold of a record, each as words to follow its name."""
        return []


CANONICAL = Dialect()
JSONL = "jsonl"
"""The name of the one dialect that is no movetext."""


class Respelling(Dialect):
    """A dialect that differs in how it names points."""

    def parser(self, game: AnyGame) -> TokenParser:
        def parse(state: Any, word: str) -> tuple[Any, ...]:
            token = self.canonical_token(game, word)
            try:
                return game.parse_token(state, token)
            except IllegalMoveError as fault:
                if token == word:
                    raise
                raise IllegalMoveError(f"{fault} (read as {token})", fault.legal) from None

        return parse


class Spelling(Respelling):
    """Another way to write the moves of somebody's game."""

    def __init__(
        self, name: str, read: Callable[[Any, str], str], write: Callable[[str], str] | None = None
    ) -> None:
        """`read` takes the game and a word, and gives its token. `write` does the reverse."""
        self.name, self.writable = name.lower(), write is not None
        self._read, self._write = read, write

    def canonical_token(self, game: AnyGame, word: str) -> str:
        try:
            return self._read(game, word)
        except (LookupError, ValueError):
            raise UnreadableMoveError(f"is not a move in {self.name}") from None

    def write_token(self, token: str) -> str:
        return self._write(token) if self._write else token
