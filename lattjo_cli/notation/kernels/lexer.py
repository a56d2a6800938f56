"""Cuts an ordinary record into tags and words, exactly as `lenient/` and the assembler would.

It declines whatever they might read in another way, or warn of. The text is UTF-8 with LF, and ends
in one. A function that reads something returns the place after it, or NULL to decline.
"""

import cython
from cython.cimports.lattjo_cli.notation.kernels.codec import spells
from cython.cimports.lattjo_cli.notation.kernels.text import put, room_for
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memchr

IN_WORD = cython.declare(cython.char[256])
for _byte in range(128):
    IN_WORD[_byte] = chr(_byte).isalnum() or chr(_byte) in "-:/*"


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_digit(byte: cython.char) -> cython.bint:
    return ord("0") <= byte <= ord("9")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_letter(byte: cython.char) -> cython.bint:
    return ord("a") <= byte | 32 <= ord("z")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_space(byte: cython.char) -> cython.bint:
    return byte == ord(" ") or byte == ord("\t")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def past_spaces(at: cython.p_const_char) -> cython.p_const_char:
    while is_space(at[0]):
        at += 1
    return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def ends_word(byte: cython.char) -> cython.bint:
    return byte in b" \t\n!?{()"


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_wide_space(at: cython.p_const_uchar) -> cython.bint:
    """Whether one of Unicode's other spaces begins here."""
    if at[0] == 0xC2:
        return at[1] == 0x85 or at[1] == 0xA0
    if at[0] == 0xE2 and at[1] == 0x80:
        return at[2] <= 0x8A or at[2] == 0xA8 or at[2] == 0xA9 or at[2] == 0xAF
    if at[0] == 0xE2 and at[1] == 0x81:
        return at[2] == 0x9F
    return (at[0] == 0xE1 and at[1] == 0x9A) or (at[0] == 0xE3 and at[1] == 0x80 and at[2] == 0x80)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_quote(at: cython.p_const_uchar) -> cython.bint:
    """A double one of any kind, or one of the unseen marks that may stand before it."""
    if at[0] == 0xC2:
        return at[1] == 0xAB or at[1] == 0xBB
    if at[0] == 0xE2 and at[1] == 0x80:
        return 0x8B <= at[2] <= 0x8F or 0x9C <= at[2] <= 0x9F or at[2] == 0xB3
    return at[0] == ord('"') or (at[0] == 0xE2 and at[1] == 0x81 and at[2] == 0xA0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_score(at: cython.p_const_char) -> cython.bint:
    return at[0] in b"01" and not is_digit(at[1])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_result(at: cython.p_const_char, size: int64_t) -> cython.bint:
    """Only its shape counts. Whether the game can have it is judged later."""
    if size == 1:
        return at[0] == ord("*")
    return at[0] in b"01" and (at[1] == ord("/") or (at[1] == ord("-") and is_score(at + 2)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def may_be_title(at: cython.p_const_char) -> cython.bint:
    """No move begins so. The referee is asked whether the line is a title."""
    if cython.cast(cython.uchar, at[0]) >= 0x80 or at[0] in b"=-_~":
        return True
    if not is_letter(at[0]) or not (is_letter(at[1]) or cython.cast(cython.uchar, at[1]) >= 0x80):
        return False
    return not spells(at, b"pass", 4) or is_letter(at[4])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def read_tag(
    at: cython.p_const_char, name: cython.pointer(Span), value: cython.pointer(Span)
) -> cython.p_const_char:
    """One with no escapes, from its bracket."""
    name.data = at = at + 1
    while is_letter(at[0]) or (at != name.data and (is_digit(at[0]) or at[0] == ord("_"))):
        at += 1
    name.size = at - name.data
    if not 0 < name.size < 100 or at[0] != ord(" "):
        return cython.NULL
    at = past_spaces(at)
    if at[0] != ord('"'):
        return cython.NULL
    value.data = at = at + 1
    while cython.cast(cython.uchar, at[0]) >= ord(" ") and at[0] not in b'"\\':
        at += 1
    value.size = at - value.data
    return at + 2 if at[0] == ord('"') and at[1] == ord("]") else cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def opens_record(at: cython.p_const_char) -> cython.bint:
    """A record opens with a tag, or with a first move that can't be a word of prose."""
    name = cython.declare(Span)
    value = cython.declare(Span)
    if at[0] == ord("["):
        return read_tag(at, cython.address(name), cython.address(value)) != cython.NULL
    if not (at[0] == ord("1") and at[1] == ord(".") and is_space(at[2])):
        return False
    at = past_spaces(at + 2)
    return is_digit(at[0]) or (is_letter(at[0]) and is_digit(at[1]))


@cython.cclass
class Lexer:
    def __dealloc__(self):
        free(self.items.data)
        free(self.titles.data)

    def begin(self, limit):
        self.tags = self.moves = self.depth = 0
        self.items.size = self.titles.size = self.result.size = 0
        self.is_numbered = self.is_past_first_round = self.awaits_move = False
        self.has_loose_comment = self.has_rolls = self.has_bare_rolls = False
        self.first, self.limit, self.last_moves[0] = cython.NULL, limit, -1

    def read(self, at, limit, is_last):
        """One record, from the start of a line. With `is_last`, the input ends at `limit`."""
        self.begin(limit)
        at = self.past_titles(at)
        while at and not self.result.size:
            if at == limit:
                if not is_last:
                    return INCOMPLETE
                break
            if self.moves and not self.depth:
                if self.begins_another(past_spaces(at)):
                    break
                if may_be_title(past_spaces(at)):
                    after: cython.p_const_char = self.past_titles(at)
                    if after == limit:
                        return DECLINED if is_last else INCOMPLETE
                    if not (after and opens_record(past_spaces(after))):
                        return DECLINED
                    break
            at = self.line(at)
        self.end = at
        # A comment line between two records is the second one's. Bare rolls may be round numbers.
        is_doubtful: cython.bint = self.has_loose_comment and not self.result.size
        is_doubtful |= self.has_bare_rolls and not self.is_numbered
        is_whole: cython.bint = at and self.moves and not (self.awaits_move or self.depth)
        return WHOLE if is_whole and not is_doubtful else DECLINED

    def past_titles(self, at):
        """It also skips the empty lines among the titles."""
        title = cython.declare(Title)
        while at != self.limit and (at[0] == ord("\n") or may_be_title(past_spaces(at))):
            title.line.data, title.first, title.is_above = at, past_spaces(at), not self.moves
            while at[0] != ord("\n"):
                at += 1
            title.line.size = at - title.line.data
            if title.line.size > LONGEST_TITLE:
                return cython.NULL
            if title.line.size:
                put(cython.address(self.titles), cython.address(title), cython.sizeof(Title))
            at += 1
        return at

    def begins_another(self, at):
        if at[0] == ord("["):
            return opens_record(at)
        if not (self.is_past_first_round and at[0] == ord("1") and at[1] == ord(".")):
            return False
        return is_letter(past_spaces(at + 2)[0]) or (is_space(at[2]) and is_digit(at[3]))

    def line(self, at):
        """It also reads any further lines that a comment runs over."""
        begin: cython.p_const_char = at
        while at:
            at = past_spaces(at)
            if at[0] == ord("\n"):
                return at + 1
            if at[0] == ord("{"):
                at = self.comment(at + 1, ord("}"))
                if at == self.limit:
                    return at
            elif at[0] in b";#":
                if at != begin and not is_space((at - 1)[0]):
                    break
                self.has_loose_comment |= at == begin and self.moves > 0
                at = self.comment(at + 1, ord("\n"))
            elif self.result.size:
                break
            elif at[0] in b"()":
                self.has_loose_comment = False
                if not (self.open() if at[0] == ord("(") else self.close()):
                    break
                at += 1
            elif at[0] == ord("["):
                if self.moves or self.awaits_move or self.tags == MOST_TAGS:
                    break
                self.first = self.first if self.first else at
                at = read_tag(at, self.names + self.tags, self.values + self.tags)
                self.tags += 1
            else:
                self.first = self.first if self.first else at
                self.has_loose_comment = False
                at = self.word(at)
        return cython.NULL

    def word(self, at):
        """A number, a move, a mark or the result."""
        begin: cython.p_const_char = at
        number: int64_t = 0
        while is_digit(at[0]) and at - begin < 9:
            number = 10 * number + at[0] - ord("0")
            at += 1
        if number and at[0] == ord("."):
            resumes: cython.bint = at[1] == ord(".") and at[2] == ord(".")
            restarts: cython.bint = number == 1 and self.moves and not resumes
            if restarts and self.depth:
                # At the start of a line it ends a variation that was left open.
                restarts = self.is_past_first_round and (begin - 1)[0] == ord("\n")
            if self.awaits_move or restarts:
                return cython.NULL
            self.is_numbered |= not self.moves
            self.is_past_first_round |= number == 2 and not (resumes or self.depth)
            self.awaits_move = True
            self.add(NUMBER, begin, number)
            return at + 1 + 2 * resumes
        if begin[0] in b"!?$":
            at += 1
            if begin[0] != ord("$"):
                at += at[0] in b"!?"
            while begin[0] == ord("$") and is_digit(at[0]):
                at += 1
            self.add(MARK, begin, at - begin)
            is_whole: cython.bint = (at - 1)[0] != ord("$") and ends_word(at[0])
            return at if is_whole and self.last_moves[self.depth] >= 0 else cython.NULL
        digits: int64_t = at - begin
        while IN_WORD[cython.cast(cython.uchar, at[0])]:
            at += 1
        # A word that begins with x may be the capture of the move before it.
        if at == begin or not ends_word(at[0]) or begin[0] | 32 == ord("x"):
            return cython.NULL
        is_bare: cython.bint = digits > 0 and begin[digits] != ord(":")
        # In brackets these may be a remark, or a move between numbered holes.
        if self.depth and (is_bare or not (digits or is_digit(begin[1]))):
            return cython.NULL
        if is_result(begin, at - begin):
            self.result = Span(begin, at - begin)
            return at
        self.has_rolls |= digits > 0
        self.has_bare_rolls |= is_bare
        self.awaits_move = False
        self.add(MOVE, begin, at - begin)
        return at

    def comment(self, at, closer):
        """One that the writer can put in braces, and that can't pass for a tag, JSON or cells."""
        begin: cython.p_const_char = at
        has_text: cython.bint = False
        is_quote_doubtful: cython.bint = closer == ord("\n")
        while at[0] != closer:
            byte: cython.p_const_uchar = cython.cast(cython.p_const_uchar, at)
            if at == self.limit:
                # It runs on, so that its record is incomplete.
                self.result.size, self.awaits_move = 0, True
                return at
            if at[0] in b"{}" or (byte[0] < ord(" ") and at[0] not in b"\t\n"):
                return cython.NULL
            if is_wide_space(byte) or (is_quote(byte) and (is_quote_doubtful or not has_text)):
                return cython.NULL
            is_quote_doubtful |= at[0] == ord("[")
            has_text |= at[0] not in b" \t\n;"
            at += 1
        self.add(COMMENT, begin, at - begin)
        if closer == ord("}"):
            return at + 1
        return at if has_text else cython.NULL

    def open(self):
        """Whether a variation can begin here."""
        if self.awaits_move or self.depth == DEEPEST or self.last_moves[self.depth] < 0:
            return False
        items = cython.cast(cython.pointer(Item), self.items.data)
        items[self.last_moves[self.depth]].is_varied = True
        self.add(OPEN, cython.NULL, 0)
        self.depth += 1
        self.last_moves[self.depth] = -1
        return True

    def close(self):
        if self.awaits_move or not self.depth or self.last_moves[self.depth] < 0:
            return False
        last = cython.cast(cython.pointer(Item), self.items.data + self.items.size) - 1
        # One point alone in brackets may be the piece that a move has taken.
        if (last - 1).kind == OPEN and not memchr(last.span.data, ord("-"), last.span.size):
            return False
        self.add(CLOSE, cython.NULL, 0)
        self.depth -= 1
        return True

    def add(self, kind, data, size):
        if kind == MOVE:
            self.last_moves[self.depth] = self.items.size // cython.sizeof(Item)
            self.moves += not self.depth
        room: cython.p_char = room_for(cython.address(self.items), cython.sizeof(Item))
        cython.cast(cython.pointer(Item), room)[0] = Item(kind, False, Span(data, size))
        self.items.size += cython.sizeof(Item)
