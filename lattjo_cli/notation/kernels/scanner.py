"""Checks, tallies and writes a run of ordinary records, and stops at the first doubtful one."""

import cython
from cython.cimports.lattjo_cli.core.kernels.playouts import MOST_EVENTS, MOST_SEATS, Playout
from cython.cimports.lattjo_cli.notation.kernels.accepted import Accepted, Entry, Run, place_of
from cython.cimports.lattjo_cli.notation.kernels.codec import spells
from cython.cimports.lattjo_cli.notation.kernels.headers import Candidate, Header
from cython.cimports.lattjo_cli.notation.kernels.json_lexer import JsonLexer
from cython.cimports.lattjo_cli.notation.kernels.lexer import INCOMPLETE, WHOLE, Lexer, Title
from cython.cimports.lattjo_cli.notation.kernels.replayer import (
    MOST_WRONG_NUMBERS,
    Replayer,
    WrongNumber,
)
from cython.cimports.lattjo_cli.notation.kernels.text import (
    Span,
    Text,
    put,
    put_byte,
    put_record,
    same,
)
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import strlen

from lattjo_cli.notation.diagnostics import skipped_title, wrong_number
from lattjo_cli.notation.raw import LARGEST_RECORD

REMEMBERED_HEADERS = 1000
Notice = cython.struct(record=int64_t, line=int64_t, title_lines=int64_t, number=WrongNumber)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def span_of(text: Text) -> Span:
    return Span(text.data, text.size)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_named(name: Span, word: cython.p_const_char) -> cython.bint:
    return name.size == cython.cast(int64_t, strlen(word)) and spells(name.data, word, name.size)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def names_sanmill(value: Span) -> cython.bint:
    """Its files are known by their `Site` or `Event`."""
    return value.size >= 7 and spells(value.data, b"sanmill", 7)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def says_nothing(result: Span) -> cython.bint:
    return not result.size or (result.size == 1 and result.data[0] in b"*?")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def lines_between(at: cython.p_const_char, end: cython.p_const_char) -> int64_t:
    lines: int64_t = 0
    index: cython.int
    while at < end:
        # Counted in a byte, which lets the compiler compare sixteen at a time.
        size: cython.int = min(end - at, 240)
        some: cython.uchar = 0
        for index in range(size):
            some += at[index] == ord("\n")
        lines += some
        at += size
    return lines


def count_lines(source: bytes, stop: int64_t) -> int:
    data: cython.p_const_char = source
    return lines_between(data, data + min(stop, len(source)))


@cython.final
@cython.cclass
class Scanner:
    """One thread at a time may use it."""

    find_setups: object
    is_title: object
    gives_positions: cython.bint
    text_lexer: Lexer
    json_lexer: JsonLexer
    replayer: Replayer
    headers: dict
    recent: cython.p_void[KEPT_HEADERS]
    recent_count: cython.int
    key: Text
    notices: Text
    entries: Text
    values: Text
    texts: Text
    marks: Text
    result_tag: Span
    scores: cython.int

    def __init__(self, find_setups, is_title, fields):
        """`find_setups` takes a record's tags as pairs, and the scores in its result.

        `is_title` takes a line, and whether it stands above a record or else after moves.
        """
        self.find_setups, self.is_title, self.headers = find_setups, is_title, {}
        self.text_lexer, self.json_lexer, self.replayer = Lexer(), JsonLexer(), Replayer(fields)
        self.gives_positions = fields.position

    def __dealloc__(self):
        free(self.key.data)
        free(self.notices.data)
        free(self.entries.data)
        free(self.values.data)
        free(self.texts.data)
        free(self.marks.data)

    def scan(
        self, source: bytes, begin: int64_t, stop: int64_t, line: int64_t, is_last: cython.bint
    ):
        """The records from `begin` that end by `stop`. What follows that is only looked at.

        Also returns where it stopped, that line's number, and whether more text might help.
        """
        data: cython.p_const_char = source
        limit: cython.p_const_char = data + len(source)
        at: cython.p_const_char = data + begin
        status: cython.int = WHOLE
        largest: int64_t = LARGEST_RECORD
        if len(self.headers) > REMEMBERED_HEADERS:
            self.headers, self.recent_count = {}, 0
        self.entries.size = self.values.size = self.texts.size = self.marks.size = 0
        self.notices.size, self.json_lexer.decoded = 0, []
        with cython.nogil:
            while True:
                while at < data + stop and at[0] == ord("\n"):
                    at += 1
                    line += 1
                if at == data + stop:
                    break
                is_json: cython.bint = at[0] == ord("{") and at[1] == ord('"')
                lexer: cython.p_void = (
                    cython.cast(cython.p_void, self.json_lexer)
                    if is_json
                    else cython.cast(cython.p_void, self.text_lexer)
                )
                status = cython.cast(Lexer, lexer).read(at, limit, is_last)
                end: cython.p_const_char = cython.cast(Lexer, lexer).end
                if status == WHOLE and end > data + stop:
                    status = INCOMPLETE
                if status != WHOLE or end - at > largest:
                    break
                if not self.accept(cython.cast(Lexer, lexer), at, line):
                    break
                line += lines_between(at, end)
                at = end
        return self.records(source), at - data, line, status == INCOMPLETE

    @cython.cfunc
    def records(self, source: bytes) -> list:
        entries = cython.cast(cython.pointer(Entry), self.entries.data)
        at: int64_t
        found: list = []
        run: Run = Run.__new__(Run)
        run.source, run.decoded = source, self.json_lexer.decoded
        run.values = self.values.data[: self.values.size] if self.values.size else b""
        run.texts = self.texts.data[: self.texts.size] if self.texts.size else b""
        run.marks = self.marks.data[: self.marks.size] if self.marks.size else b""
        count: int64_t = self.entries.size // cython.sizeof(Entry)
        for at in range(count):
            candidate: Candidate = cython.cast(Candidate, entries[at].setup)
            record: Accepted = Accepted.__new__(Accepted)
            record.entry, record.run, record.setup = entries[at], run, candidate.setup
            record.game, record.start = candidate.game, candidate.start
            record.result = candidate.result_names[entries[at].result]
            record.problems = ()
            found.append(record)
        notices = cython.cast(cython.pointer(Notice), self.notices.data)
        count = self.notices.size // cython.sizeof(Notice)
        for at in range(count):
            record = found[notices[at].record]
            record.problems += (warning_of(notices + at, source),)
        return found

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def make_key(self, lexer: Lexer) -> cython.void:
        """The names of the tags, the values of those that can change the set-up, and the seats."""
        tag: cython.int
        at: cython.int
        key: cython.pointer(Text) = cython.address(self.key)
        key.size = self.result_tag.size = 0
        for tag in range(lexer.tags):
            name: Span = lexer.names[tag]
            put(key, name.data, name.size)
            if is_named(name, b"result"):
                self.result_tag = lexer.values[tag]
            elif (
                is_named(name, b"game")
                or is_named(name, b"rules")
                or is_named(name, b"position")
                or is_named(name, b"variant")
                or is_named(name, b"fen")
                or is_named(name, b"gametype")
                or names_sanmill(lexer.values[tag])
            ):
                put_byte(key, ord('"'))
                put(key, lexer.values[tag].data, lexer.values[tag].size)
            put_byte(key, ord("\n"))
        claim: Span = self.result_tag if says_nothing(lexer.result) else lexer.result
        self.scores = 1
        for at in range(claim.size):
            self.scores += claim.data[at] == ord("-") and self.scores <= MOST_SEATS
        self.scores = max(self.scores, 2)
        put_byte(key, self.scores)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def header_number(self, lexer: Lexer) -> cython.int:
        """Where in `recent` the record's header is."""
        at: cython.int
        self.make_key(lexer)
        for at in range(min(self.recent_count, KEPT_HEADERS)):
            if same(cython.cast(Header, self.recent[at]).key, span_of(self.key)):
                return at
        at = self.recent_count % KEPT_HEADERS
        with cython.gil:
            self.remember_header(lexer, at)
        self.recent_count += 1 if self.recent_count < 2 * KEPT_HEADERS - 1 else 1 - KEPT_HEADERS
        return at

    @cython.cfunc
    def remember_header(self, lexer: Lexer, at: cython.int):
        key: bytes = self.key.data[: self.key.size]
        if key not in self.headers:
            tag: cython.int
            tags = []
            for tag in range(lexer.tags):
                tags.append((text_of(lexer.names[tag]), text_of(lexer.values[tag])))
            self.headers[key] = Header(key, self.find_setups(tags, self.scores))
        header: Header = self.headers[key]
        self.recent[at] = cython.cast(cython.p_void, header)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def accept(self, lexer: Lexer, begin: cython.p_const_char, line: int64_t) -> cython.bint:
        """It takes a record only if one set-up alone replays it, with no other game in sight."""
        if lexer.titles.size:
            with cython.gil:
                if not self.are_titles(lexer):
                    return False
        header: cython.p_void = self.recent[self.header_number(lexer)]
        count: cython.int = cython.cast(Header, header).count
        entries: int64_t = self.entries.size
        game_number: cython.int = -1
        # Bare rolls may be numbered points, and `1:a1` a move with its number.
        if count > 1 and lexer.has_rolls and (lexer.has_bare_rolls or lexer.moves < 3):
            return False
        notices: int64_t = self.notices.size
        fewest: cython.int = MOST_WRONG_NUMBERS + 1
        is_doubtful: cython.bint = False
        is_tied: cython.bint = False
        at: cython.int
        for at in range(count):
            tried: cython.p_void = cython.cast(Header, header).candidates[at]
            result: cython.int = -1
            if self.replayer.replay(cython.cast(Candidate, tried), lexer):
                result = self.judge(cython.cast(Candidate, tried), lexer)
            if self.replayer.has_moved:
                is_doubtful |= game_number not in (-1, cython.cast(Candidate, tried).game_number)
                game_number = cython.cast(Candidate, tried).game_number
            # As for the referee, the set-up with the fewest wrong numbers is the one.
            if result >= 0 and self.replayer.wrong_count <= fewest:
                is_tied = self.replayer.wrong_count == fewest
                is_doubtful |= cython.cast(Candidate, tried).is_doubtful
                fewest = self.replayer.wrong_count
                self.entries.size, self.notices.size = entries, notices
                self.add_notices(lexer, begin, line)
                self.add_entry(cython.cast(Candidate, tried), lexer, begin, line, result)
        # With more warnings than it lists, it may rank the set-ups otherwise.
        if is_doubtful or is_tied or fewest >= MOST_WRONG_NUMBERS:
            self.entries.size, self.notices.size = entries, notices
        return self.entries.size > entries

    @cython.cfunc
    @cython.exceptval(-1)
    def are_titles(self, lexer: Lexer) -> cython.bint:
        """Numbers that can't matter are made alike, so that few titles need asking about."""
        titles = cython.cast(cython.pointer(Title), lexer.titles.data)
        count: int64_t = lexer.titles.size // cython.sizeof(Title)
        at: int64_t
        for title in titles[:count]:
            self.key.size = 0
            put(cython.address(self.key), title.line.data, title.line.size)
            put_byte(cython.address(self.key), 0)
            shape: cython.p_char = self.key.data
            is_plain: cython.bint = False
            for at in range(1, title.line.size):
                if not ord("0") <= shape[at - 1] <= ord("9"):
                    is_long: cython.bint = ord("0") <= shape[at + 1] <= ord("9")
                    is_plain = shape[at - 1] in b" #" and shape[at] != ord("0") and is_long
                if is_plain and ord("0") <= shape[at] <= ord("9"):
                    shape[at] = ord("9")
            if not self.is_title(shape[: title.line.size], title.is_above):
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_notices(self, lexer: Lexer, begin: cython.p_const_char, line: int64_t) -> cython.void:
        notice = cython.declare(Notice)
        titles = cython.cast(cython.pointer(Title), lexer.titles.data)
        count: int64_t = lexer.titles.size // cython.sizeof(Title)
        at: int64_t
        notice.record, notice.title_lines = self.entries.size // cython.sizeof(Entry), 0
        for at in range(count):
            notice.title_lines += titles[at].is_above
        if notice.title_lines:
            notice.line, notice.number.at = line, titles[0].first
            put(cython.address(self.notices), cython.address(notice), cython.sizeof(Notice))
        for at in range(self.replayer.wrong_count):
            notice.title_lines, notice.number = 0, self.replayer.wrong_numbers[at]
            notice.line = line + lines_between(begin, notice.number.at)
            put(cython.address(self.notices), cython.address(notice), cython.sizeof(Notice))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def judge(self, candidate: Candidate, lexer: Lexer) -> cython.int:
        """The twin of `Replay.judge`, for the cases in which that has nothing to say."""
        at: cython.int
        result: Span = candidate.codec.result()
        if not says_nothing(lexer.result):
            if candidate.codec.kernel.playout.over:
                if not same(lexer.result, result):
                    return -1
            elif not candidate.can_be_resigned:
                return -1
            result = lexer.result
        if says_nothing(self.result_tag) or same(self.result_tag, result):
            for at in range(candidate.result_count):
                if same(candidate.results[at], result):
                    return at
        return -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_entry(
        self,
        candidate: Candidate,
        lexer: Lexer,
        begin: cython.p_const_char,
        line: int64_t,
        result: cython.int,
    ) -> cython.void:
        entry = cython.declare(Entry)
        event: cython.int
        texts: cython.pointer(Text) = cython.address(self.texts)
        playout: cython.pointer(Playout) = cython.address(candidate.codec.kernel.playout)
        entry.setup, entry.line = cython.cast(cython.p_void, candidate), line
        entry.line += lines_between(begin, lexer.first)
        entry.first, entry.result, entry.finished = lexer.first, result, playout.over
        entry.plies, entry.lead_changes = playout.plies, playout.lead_changes
        entry.remains = playout.remains
        entry.turn = playout.turn
        for event in range(MOST_EVENTS):
            entry.events[event] = playout.events[event]
        entry.values = self.values.size // cython.sizeof(Span)
        put(cython.address(self.values), lexer.values, lexer.tags * cython.sizeof(Span))
        entry.first_mark = self.marks.size // 8
        put(cython.address(self.marks), self.replayer.marks.data, self.replayer.marks.size)
        entry.last_mark = self.marks.size // 8
        entry.text = texts.size
        if self.replayer.writes:
            layout = cython.address(self.replayer.layout)
            put_record(texts, candidate.template, lexer.values, layout, candidate.results[result])
        entry.position = texts.size
        if self.gives_positions:
            candidate.codec.put_position(texts)
        entry.main_line = texts.size
        put(texts, self.replayer.main_line.data, self.replayer.main_line.size)
        entry.end = texts.size
        put(cython.address(self.entries), cython.address(entry), cython.sizeof(Entry))


@cython.cfunc
def warning_of(notice: cython.pointer(Notice), source: bytes):
    place = place_of(notice.line, source, notice.number.at)
    if notice.title_lines:
        return skipped_title(notice.title_lines, place)
    return wrong_number(notice.number.written, notice.number.expected, place, notice.number.ply)


@cython.cfunc
def text_of(span: Span) -> str:
    return span.data[: span.size].decode() if span.size else ""
