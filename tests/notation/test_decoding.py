import gzip

import pytest

from lattjo_cli.core.errors import FileError
from lattjo_cli.storage.decoding import PIECE, decoded, unpacked

TEXT = '[Site "Åre 上海 🎲"]\r\n1. d2 d6\n'


def text_of(data, size):
    return "".join(decoded(unpacked(data[at : at + size] for at in range(0, len(data), size))))


@pytest.mark.parametrize("size", [1, 2, 3, 7, 1000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_where_the_pieces_break_makes_no_difference(encoding, size):
    data = TEXT.encode(encoding)
    assert text_of(data * 2, size) == text_of(gzip.compress(data) * 2, size) == TEXT * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_very_long_line_is_cut_between_characters(encoding):
    line = "a" + "🎲" * PIECE
    assert text_of(line.encode(encoding), PIECE - 1) == line


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(lambda data: data[:-9], "cut short"), (lambda data: data[:-8] + bytes(8), "damaged")],
)
def test_bad_gzip_is_named(damage, cause):
    with pytest.raises(FileError, match=cause):
        text_of(damage(gzip.compress(TEXT.encode())), 1000)
