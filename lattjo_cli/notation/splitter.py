"""Splits a stream of lines into raw records. It knows no game's rules."""

import re
from collections.abc import Iterable, Iterator
from typing import Protocol

from lattjo_cli.core.errors import LimitError
from lattjo_cli.core.wording import byte_size, plural, quoted
from lattjo_cli.notation.diagnostics import LIMIT, Place, error, warning
from lattjo_cli.notation.dialects import jsonl
from lattjo_cli.notation.lenient import cells
from lattjo_cli.notation.lenient.comments import Closed, OpenComment, Unread
from lattjo_cli.notation.lenient.prose import is_heading, is_prose_line
from lattjo_cli.notation.lenient.tokens import TAG, Kind, Token, continues, scan
from lattjo_cli.notation.plain import Numbered, read_plain
from lattjo_cli.notation.raw import LARGEST_RECORD, RawRecord, Words, is_move

_NUMBERED_HOLES = re.compile(r"(?:\d+:)?(?:\d+-|from )")
_TAG_KINDS = (Kind.TAG, Kind.BAD_TAG)
_MOST_SKIPPED = 4 * LARGEST_RECORD
_TOO_LARGE = f"the record is larger than the limit of {byte_size(LARGEST_RECORD)}"


class Arbiter(Protocol):
    """Settles what only a replay of the record so far can."""

    def score_is_move(self, record: RawRecord) -> bool: ...

    def colon_is_number(self, record: RawRecord) -> bool: ...

    def is_over(self, record: RawRecord) -> bool: ...


def split(lines: Iterable[str], arbiter: Arbiter) -> Iterator[RawRecord]:
    """Each record as soon as it has ended. The last has no place if only prose was left."""
    splitter = _Splitter(arbiter)
    ready = splitter.ready
    numbered = enumerate(lines, 1)
    for line in numbered:
        splitter.feed(line, numbered)
        if ready:
            yield from ready
            ready.clear()
    splitter.close()
    yield from ready


class _Splitter:
    def __init__(self, arbiter: Arbiter) -> None:
        self.ready: list[RawRecord] = []
        self._arbiter = arbiter
        self._skipped: int | None = None
        """How much of a record that is too large has been passed over."""
        self._begin()

    def _begin(self) -> None:
        self._record = RawRecord()
        self._depth = 0
        self._comment: OpenComment | None = None
        self._held: list[tuple[int, str]] = []
        """Prose after some moves: the next record's title, if a record follows."""
        self._has_stray_prose = False
        self._title_lines = 0
        self._quoted_cells = False
        self._scores_are_moves = False
        self._colons_are_moves = False

    def _finish(self) -> None:
        self.ready.append(self._record)
        self._begin()

    def feed(self, first: Numbered, rest: Iterator[Numbered]) -> None:
        """Take a line, and those that follow if it begins a plain record."""
        if self._skipped is not None and self._still_skipping(first[1]):
            return
        record = self._record
        other: Numbered | None = first
        if not (record.place or self._comment):
            if not first[1]:
                return
            if not record.words.texts:
                other = read_plain(record, first, rest)
        if record.result and not self._comment:
            self._finish()
        if other:
            number, line = other
            record.size += (len(line) if line.isascii() else len(line.encode(errors="replace"))) + 1
            if record.size > LARGEST_RECORD + 1:
                self._refuse(Place(number, 1, ""))
            elif line:
                self._read(number, line, 0)

    def close(self) -> None:
        while self._comment:
            self._give_up_comment(self._comment, self._comment.abandon())
        if self._held_follows_the_end():
            self._make_held_a_title()
        self._release_held()
        if self._record.place or self._record.words.texts or self._record.problems:
            self._finish()

    def _refuse(self, place: Place) -> None:
        record = self._record
        record.place = record.place or place
        record.words, record.first_move = Words(), ""
        record.problems = [error(LIMIT, _TOO_LARGE, record.place)]
        self._finish()
        self._skipped = 0

    def _still_skipping(self, line: str) -> bool:
        if line.startswith(("1. ", '{"')) or TAG.match(line):
            self._skipped = None
            return False
        self._skipped = (self._skipped or 0) + len(line) + 1
        if self._skipped > _MOST_SKIPPED:
            raise LimitError(f"{_TOO_LARGE}, and no other is in sight")
        return True

    def _read(self, number: int, line: str, start: int) -> None:
        if self._comment:
            text = cells.unquoted(line) if self._quoted_cells else line
            self._take(self._follow_comment(self._comment, number, text, 0), number, text)
        elif start:
            self._take(scan(line, start), number, line)
        elif self._held or not self._took_json(number, line):
            self._read_leniently(number, line)

    def _took_json(self, number: int, line: str) -> bool:
        in_header = self._record.tags and not self._record.first_move
        record = None if in_header else jsonl.read(number, line)
        if not record:
            return False
        if self._record.place:
            self._finish()
        record.problems[:0] = self._record.problems
        self._record = record
        self._finish()
        return True

    def _read_leniently(self, number: int, typed: str) -> None:
        line = cells.unquoted(typed)
        quoted_cells = line is not typed
        line = cells.without_semicolons(line)
        tokens = scan(line, 0, self._depth)
        if not tokens:
            return
        if self._is_title(tokens):
            self._skip_title(Place(number, tokens[0].column, line))
        elif self._may_be_next_title(tokens, line):
            self._held.append((number, line))
        else:
            begins = self._held and (tokens[0].kind in _TAG_KINDS or self._restarts(tokens, 0))
            if begins or (tokens[0].kind is Kind.WORD and self._held_follows_the_end()):
                self._make_held_a_title()
            self._release_held()
            self._take(tokens, number, line)
            self._quoted_cells |= quoted_cells

    def _is_title(self, tokens: list[Token]) -> bool:
        return not self._record.place and is_prose_line(tokens)

    def _may_be_next_title(self, tokens: list[Token], line: str) -> bool:
        if not self._record.first_move or self._depth:
            return False
        if all(token.kind is Kind.COMMENT for token in tokens):
            return bool(self._held) or line.startswith(("#", ";"))
        kinds = {token.kind for token in tokens}
        return not kinds & {Kind.RESULT, Kind.OPEN_COMMENT} and is_prose_line(tokens)

    def _held_follows_the_end(self) -> bool:
        """Whether prose is held after a finished game, which it can't be meant to go on."""
        has_prose = any(is_prose_line(scan(line)) for _, line in self._held)
        if not has_prose or self._has_stray_prose:
            return False
        self._has_stray_prose = not self._arbiter.is_over(self._record)
        return not self._has_stray_prose

    def _skip_title(self, place: Place, lines: int = 1) -> None:
        problems = self._record.problems
        if self._title_lines:
            place = problems.pop().place
        self._title_lines += lines
        what = f"{plural(self._title_lines, 'line')} of text outside any record"
        problems.append(warning("prose", f"skipped {what}", place))

    def _make_held_a_title(self) -> None:
        held = self._held
        self._finish()
        for number, line in held:
            self._read_leniently(number, line)

    def _release_held(self) -> None:
        held, self._held = self._held, []
        for number, line in held:
            self._take(scan(line, 0, self._depth), number, line)

    def _take(self, tokens: list[Token], number: int, line: str) -> None:
        while tokens:
            rest: list[Token] = []
            for at, token in enumerate(tokens):
                place = Place(number, token.column, line)
                if self._record.result and token.kind not in (Kind.COMMENT, Kind.OPEN_COMMENT):
                    self._finish()
                    if token.kind in (Kind.WORD, Kind.OPEN) and self._is_title(
                        tokens[at : at + 40]
                    ):
                        self._skip_title(place)
                        return
                    if token.kind is Kind.WORD and not token.text.startswith("1:"):
                        doubt = "this follows a result, so it is read as a new record"
                        self._record.problems.append(warning("after_result", doubt, place))
                if self._restarts(tokens, at):
                    self._make_way(above_tag=False)
                if token.kind is Kind.COMMENT and cells.hides_moves(line, token.column):
                    doubt = "a semicolon begins a comment, so these moves are not played"
                    self._record.problems.append(warning("comment", doubt, place))
                if token.kind is Kind.OPEN_COMMENT:
                    self._comment = OpenComment(place)
                    rest = self._follow_comment(self._comment, number, line, token.column)
                elif token.kind is Kind.RESULT and not self._is_closed_next(tokens, at):
                    self._add_score(token, place)
                else:
                    self._add(token, place)
            tokens = rest
        if self._record.result and not self._comment:
            self._finish()

    def _is_closed_next(self, tokens: list[Token], at: int) -> bool:
        return self._depth > 0 and at + 1 < len(tokens) and tokens[at + 1].kind is Kind.CLOSE

    def _follow_comment(
        self, comment: OpenComment, number: int, line: str, start: int
    ) -> list[Token]:
        """Returns the tokens after the comment, if it ends on this line."""
        found = comment.follow(number, line, start)
        if isinstance(found, Closed):
            self._comment = None
            self._record.words.add("{" + found.text, comment.place)
            if jsonl.looks_like_json(found.text):
                cause = "this looks like JSON, which is read only with each object on one line"
                self._record.problems.append(error("json", cause, comment.place))
                self._record.place = self._record.place or comment.place
            elif comment.holds_brace:
                doubt = "this comment holds a '{'; if its '}' is missing, it hides moves"
                self._record.problems.append(warning("comment", doubt, comment.place))
            return scan(line, found.end, self._depth)
        if found and len(found) == 1 and found[0][2]:
            self._give_up_comment(comment, [])
            return scan(line, found[0][2])
        if found:
            self._give_up_comment(comment, found)
        return []

    def _give_up_comment(self, comment: OpenComment, unread: Unread) -> None:
        record = self._record
        record.place = record.place or comment.place
        record.problems.append(error("comment", "this comment is never closed", comment.place))
        self._finish()
        for number, line, start in unread:
            if line:
                self._read(number, line, start)

    def _add(self, token: Token, place: Place) -> None:
        if token.kind is Kind.TAG:
            self._add_tag(token.text, token.value, place)
            return
        if token.kind is Kind.BAD_TAG:
            self._make_way(above_tag=True)
            cause = f'{quoted(token.text)} is not a tag; write it as [Name "value"]'
            self._record.problems.append(error("tag", cause, place))
            self._record.place = self._record.place or place
            return
        record, texts = self._record, self._record.words.texts
        if token.kind is Kind.COMMENT:
            record.words.add("{" + token.text, place)
            return
        record.place = record.place or place
        if (
            token.kind is Kind.WORD
            and texts
            and is_move(texts[-1])
            and continues(texts[-1], token.text)
        ):
            texts[-1] += token.text
            record.words.plain = False
            return
        record.words.add(token.text, place)
        if token.kind in (Kind.WORD, Kind.RESULT):
            record.first_move = record.first_move or token.text
        elif token.kind in (Kind.OPEN, Kind.CLOSE):
            self._depth = max(self._depth + (1 if token.kind is Kind.OPEN else -1), 0)

    def _add_score(self, token: Token, place: Place) -> None:
        record = self._record
        if token.text in ("1-0", "0-1") and not self._scores_are_moves:
            in_doubt = not record.first_move or _NUMBERED_HOLES.match(record.first_move)
            self._scores_are_moves = bool(in_doubt) and self._arbiter.score_is_move(record)
        if self._scores_are_moves and token.text in ("1-0", "0-1"):
            self._add(token, place)
        else:
            record.place = record.place or place
            record.result = token.text, place

    def _restarts(self, tokens: list[Token], at: int) -> bool:
        """Whether the move numbers start again at 1 with this token."""
        record, (kind, text, column, _) = self._record, tokens[at]
        if not record.first_move or text[:2] not in ("1.", "1:") or kind is Kind.COMMENT:
            return False
        if self._depth:
            # No variation can go back so far, so one was left open.
            return text == "1." and column == 1 and self._is_past_first_round()
        if kind is Kind.NUMBER and text == "1.":
            is_last_roll = 0 < at == len(tokens) - 1 and record.words.texts[0].isdecimal()
            return not is_last_roll
        if kind is Kind.NUMBER:
            return self._is_past_first_round()
        if kind is not Kind.WORD or self._colons_are_moves:
            return False
        self._colons_are_moves = not self._arbiter.colon_is_number(record)
        return not self._colons_are_moves

    def _is_past_first_round(self) -> bool:
        depth = 0
        for text in self._record.words.texts:
            depth += (text == "(") - (text == ")")
            if not depth and text == "2.":
                return True
        return False

    def _make_way(self, above_tag: bool) -> None:
        """End the record that has words already, or drop them if they are only a heading."""
        record = self._record
        if not record.place or not any(text[0] != "{" for text in record.words.texts):
            return
        if record.tags or not is_heading(record.words.texts, above_tag):
            self._finish()
            return
        title_lines, problems = self._title_lines, record.problems
        lines = record.words.place(len(record.words.texts) - 1).line - record.place.line + 1
        self._begin()
        self._title_lines, self._record.problems = title_lines, problems
        self._skip_title(record.place, lines)

    def _add_tag(self, name: str, value: str, place: Place) -> None:
        self._make_way(above_tag=True)
        tags = self._record.tags
        # A record that was cut off after its tags ends where they begin again.
        openers = tags if name.lower() == "game" else tags[:1]
        if any(earlier.lower() == name.lower() for earlier, _, _ in openers):
            self._finish()
        self._record.tags.append((name, value, place))
        self._record.place = self._record.place or place
