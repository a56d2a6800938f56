"""Cuts a record in JSON into the lexer's tags and words, exactly as `dialects/jsonl.py` would.

A function that reads something returns the place after it and its spaces, or NULL to decline.
It passes a NULL on. No step goes past the end of the line.
"""

import cython
from cython.cimports.lattjo_cli.notation.kernels.lexer import (
    CLOSE,
    DECLINED,
    MARK,
    MOST_TAGS,
    MOVE,
    WHOLE,
)
from cython.cimports.lattjo_cli.notation.kernels.text import same


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def past(at: cython.p_const_char, sign: cython.p_const_char) -> cython.p_const_char:
    while at and sign[0]:
        at, sign = at + 1 if at[0] == sign[0] else cython.NULL, sign + 1
    while at and at[0] == ord(" "):
        at += 1
    return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def past_key(at: cython.p_const_char, key: cython.p_const_char) -> cython.p_const_char:
    return past(past(at, key), b":")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def next_of(at: cython.p_const_char, closer: cython.char) -> cython.p_const_char:
    """It finds the member after this one, or the bracket that ends them."""
    if at and at[0] != closer:
        at = past(at, b",")
        return at if at and at[0] != closer else cython.NULL
    return at


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def past_list(at: cython.p_const_char) -> cython.p_const_char:
    """It minds only brackets and strings. The list is checked when it is read."""
    depth: cython.int = 0
    in_string: cython.bint = False
    while at and at[0] != ord("\n"):
        if in_string:
            in_string = at[0] != ord('"')
            at += at[0] == ord("\\") and at[1] != ord("\n")
        else:
            in_string = at[0] == ord('"')
            depth += (at[0] == ord("[")) - (at[0] == ord("]"))
            if not depth:
                return past(at, b"]")
        at += 1
    return cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_tag_name(name: Span) -> cython.bint:
    at: int64_t
    for at in range(name.size):
        is_letter: cython.bint = ord("a") <= name.data[at] | 32 <= ord("z")
        if not (is_letter or (at and ord("0") <= name.data[at] <= ord("9"))):
            return False
    return 0 < name.size < 100


@cython.final
@cython.cclass
class JsonLexer(Lexer):
    def read(self, at, limit, is_last):
        self.begin(limit)
        self.first = at
        at = self.record(past(at, b"{"))
        if not (at and at[0] == ord("\n") and self.moves) or self.has_bare_rolls:
            return DECLINED
        self.end = at + 1
        return WHOLE

    def record(self, at):
        """Its keys may come in any order, each once."""
        game: Span = Span(cython.NULL, 0)
        moves: cython.p_const_char = cython.NULL
        notes: cython.p_const_char = cython.NULL
        has_tags: cython.bint = False
        has_result: cython.bint = False
        while at and at[0] != ord("}"):
            if not game.data and past_key(at, b'"game"'):
                at = self.text(past_key(at, b'"game"'), cython.address(game))
            elif not has_tags and past_key(at, b'"tags"'):
                at, has_tags = self.read_tags(past(past_key(at, b'"tags"'), b"{")), True
            elif not has_result and past_key(at, b'"result"'):
                at = self.text(past_key(at, b'"result"'), cython.address(self.result))
                has_result = True
            elif not moves and past_key(at, b'"moves"'):
                moves = past_key(at, b'"moves"')
                at = past_list(moves)
            elif not notes and past_key(at, b'"annotations"'):
                notes = past_key(at, b'"annotations"')
                at = past_list(notes)
            else:
                return cython.NULL
            at = next_of(at, ord("}"))
        if not (at and moves and self.merge(moves, notes)) or same(self.result, Span(b"?", 1)):
            return cython.NULL
        tag: cython.int
        is_named: cython.bint = not game.size
        for tag in range(self.tags):
            is_game: cython.bint = same(self.names[tag], Span(b"Game", 4))
            is_named |= is_game and same(self.values[tag], game)
        if not is_named:
            for tag in range(self.tags, 0, -1):
                self.names[tag], self.values[tag] = self.names[tag - 1], self.values[tag - 1]
            self.names[0], self.values[0] = Span(b"Game", 4), game
            self.tags += 1
        return past(at, b"}")

    def read_tags(self, at):
        while at and at[0] != ord("}"):
            at = past(self.text(at, self.names + self.tags), b":")
            at = next_of(self.text(at, self.values + self.tags), ord("}"))
            if not (at and is_tag_name(self.names[self.tags])) or self.tags == MOST_TAGS - 2:
                return cython.NULL
            self.tags += 1
        return past(at, b"}")

    def variation(self, at):
        moves: cython.p_const_char = past_key(past(at, b"{"), b'"moves"')
        notes: cython.p_const_char = past_key(past(past_list(moves), b","), b'"annotations"')
        at = past(past_list(notes if notes else moves), b"}")
        if not (at and self.open() and self.merge(moves, notes)):
            return cython.NULL
        if self.last_moves[self.depth] < 0:
            return cython.NULL
        self.add(CLOSE, cython.NULL, 0)
        self.depth -= 1
        return at

    def merge(self, moves, notes):
        """Each annotation goes after its move. They must be in that order already."""
        count: int64_t = 0
        if not notes:
            notes = b"[]"
        moves, notes = past(moves, b"["), past(notes, b"[")
        while moves and notes:
            after: int64_t = -1
            at: cython.p_const_char = past_key(past(notes, b"{"), b'"after"')
            while at and ord("0") <= at[0] <= ord("9") and after and after < 1 << 30:
                after, at = 10 * max(after, 0) + at[0] - ord("0"), at + 1
            if after == count:
                notes = next_of(past(self.note(past(past(at, b""), b",")), b"}"), ord("]"))
            elif moves[0] != ord("]"):
                moves = next_of(self.token(moves, MOVE), ord("]"))
                count += 1
            else:
                return moves if notes[0] == ord("]") else cython.NULL
        return cython.NULL

    def note(self, at):
        comment = cython.declare(Span)
        if past_key(at, b'"mark"') and self.last_moves[self.depth] >= 0:
            return self.token(past_key(at, b'"mark"'), MARK)
        if past_key(at, b'"variation"'):
            return self.variation(past_key(at, b'"variation"'))
        at = self.text(past_key(at, b'"comment"'), cython.address(comment))
        return at if at and self.comment(comment.data, ord('"')) else cython.NULL

    def token(self, at, kind):
        """The game's codec checks a move."""
        if not (at and at[0] == ord('"')):
            return cython.NULL
        begin: cython.p_const_char = at + 1
        at = begin
        if kind == MOVE:
            while ord("0") <= at[0] <= ord("9"):
                at += 1
            self.has_rolls |= at != begin
            self.has_bare_rolls |= at != begin and at[0] != ord(":")
            while (
                ord("a") <= at[0] | 32 <= ord("z")
                or ord("0") <= at[0] <= ord(":")
                or at[0] == ord("-")
            ):
                at += 1
        elif at[0] == ord("$") and ord("0") <= at[1] <= ord("9"):
            at += 1
            while ord("0") <= at[0] <= ord("9"):
                at += 1
        elif at[0] in b"!?":
            at += 1 + (at[1] in b"!?")
        self.add(kind, begin, at - begin)
        return past(at, b'"') if at != begin else cython.NULL

    def text(self, at, text):
        """A string that needs no escape in a tag. A quote follows it where it is kept."""
        if not (at and at[0] == ord('"')):
            return cython.NULL
        text.data = at = at + 1
        has_escape: cython.bint = False
        while cython.cast(cython.uchar, at[0]) >= ord(" ") and at[0] != ord('"'):
            has_escape |= at[0] == ord("\\")
            at += 1 + (at[0] == ord("\\") and at[1] != ord("\n"))
        text.size = at - text.data
        if has_escape and at[0] == ord('"'):
            with cython.gil:
                if not self.decode(text):
                    return cython.NULL
        return past(at, b'"')

    def decode(self, text):
        import json

        try:
            value: str = json.loads((text.data - 1)[: text.size + 2])
        except ValueError:
            return False
        if not value.isprintable() or '"' in value or "\\" in value:
            return False
        kept: bytes = value.encode() + b'"'
        self.decoded.append(kept)
        text.data, text.size = kept, len(kept) - 1
        return True
