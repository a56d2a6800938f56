import re
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.registry import load_game
from lattjo_cli.games.solitaire.classics import BOARDS
from lattjo_cli.games.solitaire.drawing import Drawing
from lattjo_cli.games.solitaire.warnings import warnings

CENTRAL = "..xxx../..xxx../xxxxxxx/xxxoxxx/xxxxxxx/..xxx../..xxx.."
CORNER = "o..../xx.../xxx../xxxx./xxxxx"


def drawn(signs, drawing=CENTRAL, between=""):
    """`signs` are for a peg, an empty hole and no hole."""
    table = dict(zip("xo.", signs, strict=True))
    return "\n".join(between.join(map(table.get, row)).rstrip() for row in drawing.split("/"))


def centred(peg, empty):
    rows = drawn((peg, empty, ""), CORNER).split()
    return "\n".join(" " * (5 - len(row)) + " ".join(row) for row in rows)


def meaning(board, **options):
    game = load_game("solitaire", {"board": board, **options})
    return game.options["board"], game.options["lattice"]


@pytest.mark.parametrize("between", ["", " ", "\t", ", ", " | "])
@pytest.mark.parametrize(
    "signs", ["*O.", "X0-", "●○.", "ox#", "102", "120", ("1", "0", "-1"), "*..", "·o_", "⚫⚪⬜"]
)
def test_any_symbols(signs, between):
    if between or len(signs[2]) == 1:
        assert meaning(drawn(signs, between=between)) == (CENTRAL, "square")


@pytest.mark.parametrize("between", ["", " "])
@pytest.mark.parametrize("signs", ["xo ", "x. ", "o. ", "·o ", "●○ ", "10 ", "*O "])
def test_blanks_outside_or_no_padding(signs, between):
    text = drawn(signs, between=between)
    assert meaning(text) == meaning("\r\n".join(f"   {row}" for row in text.split("\n")))
    assert meaning(text) == (CENTRAL, "square")
    assert meaning("\n".join(map(str.strip, text.split("\n")))) == (CENTRAL, "square")


@pytest.mark.parametrize(
    "text",
    [centred(*signs) for signs in ("xo", "x.", "*0", "10", "o.")]
    + [
        drawn("*O.", CORNER),
        drawn(("*", "O", ""), CORNER),
        "[[0],[1,1],[1,1,1],[1,1,1,1],[1,1,1,1,1]]",
    ],
)
def test_a_triangle_has_diagonals(text):
    assert meaning(text) == (CORNER, "triangular")


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("xxo/x/x", "xxo/x../x.."),
        ("o/xx/xxx", "o../xx./xxx"),
        ("..xxx/xxoxx/..x", "..xxx/xxoxx/..x.."),
        ("xx.x/xxxx", "xx.x/xxxx"),
        ("  xx\nxoxx", "..xx/xoxx"),
        (drawn("ox."), CENTRAL.translate(str.maketrans("xo", "ox"))),
    ],
)
def test_what_makes_sense_in_the_manual_s_symbols_keeps_its_meaning(text, board):
    assert meaning(text) == (board, "square")


def test_other_layouts():
    assert meaning(drawn(("P", "E", ""), between=","))[0] == meaning(drawn("* #"))[0] == CENTRAL
    french = "..xxx../.xxxxx./xxxxxxx/xxxoxxx/xxxxxxx/.xxxxx./..xxx.."
    by_eye = (row.count(".") // 2 * " " + " ".join(row.strip(".")) for row in french.split("/"))
    assert meaning("\n".join(by_eye).replace("x", "*")) == (french, "square")
    assert meaning("\n".join(reversed(centred("x", "o").split("\n"))))[1] == "triangular"
    cross = "..ooo../..oxo../ooxxxoo/oooxooo/oooxooo/..ooo../..ooo.."
    assert meaning(drawn("o. ", cross, between=" "))[0] == cross


@pytest.mark.parametrize("name", BOARDS)
def test_our_own_boards_read_back(lattjo, tmp_path, name):
    first = lattjo("moves", "solitaire", "--board", name).out.split()[0]
    record = f'[Game "solitaire"] [Rules "board: {name}"] {first}'
    (tmp_path / "shown.txt").write_text(lattjo("replay", "--ply", 1, stdin=record).out)
    position = lattjo("validate", "--format", "json", stdin=record).row["position"]
    named = lattjo("moves", "solitaire", "--board", name, "--position", position)
    for flags in (["--board", "@shown.txt"], ["--board", name, "--position", "@shown.txt"]):
        ran = lattjo("moves", "solitaire", *flags)
        assert (ran.code, ran.out) == (0, named.out)
        assert "is read as" in ran.err


@pytest.mark.parametrize(
    ("text", "oddity", "other"),
    [
        (drawn("ox."), "one peg", CENTRAL),
        (drawn("x.."), "no empty hole", CENTRAL),
        ("xox/oxo/xox", "no jump at the start", "oxo/xox/oxo"),
        ("o/xx/xxx/xxxx/xxxxx", "it is a triangle", f"{CORNER} --lattice triangular"),
        (drawn("*O."), "'*' as a peg", "..ooo../..ooo../ooooooo/oooxooo"),
    ],
)
def test_a_doubt_is_shown_with_the_other_reading(lattjo, text, oddity, other):
    ran = lattjo("moves", "solitaire", "--board", text)
    assert oddity in ran.err
    assert f"--board {other}" in ran.err


def test_a_plain_drawing_raises_no_doubt(lattjo):
    assert lattjo("moves", "solitaire", "--board", CENTRAL).err == ""


def test_a_drawing_in_a_tag_or_a_stream_is_shown_too(lattjo):
    ran = lattjo(
        "validate",
        "--format",
        "json",
        stdin='[Game "solitaire"] [Rules "board: \'**O\'"] a1-c1 1-0\n',
    )
    assert [each["code"] for each in ran.row["warnings"]] == ["drawing"]
    ran = lattjo("moves", "solitaire", "--position", "-", stdin=CENTRAL.replace("x", "*"))
    assert ran.err.startswith("<stdin>:1: warning: the position is read as")


def test_a_file_is_found_beside_its_job_and_never_from_a_record(lattjo, tmp_path):
    (tmp_path / "jobs").mkdir()
    (tmp_path / "jobs/b.txt").write_text("xxo\n", encoding="utf-16")
    (tmp_path / "jobs/j.yaml").write_text("{command: moves, game: solitaire, board: '@b.txt'}")
    assert lattjo("run", "jobs/j.yaml").out == "a1-c1\n"
    assert "can't read b.txt" in lattjo("moves", "solitaire", "--board", "@b.txt").err
    for flag in ("--board", "--position"):
        assert "put @ before" in lattjo("moves", "solitaire", flag, "jobs/b.txt").err
    assert lattjo("moves", "solitaire", "--board", "@@o").out == "a1-c1\n"
    record = """[Game "solitaire"] [Rules "board: '@jobs/b.txt'"] a1-c1"""
    assert lattjo("validate", stdin=record).code == 1


def test_other_names_and_numbered_holes(lattjo):
    assert meaning("European") == ("french", "square")
    game = load_game("solitaire", {"board": "triangle", "vacancy": 5, "finish": "13,1"})
    assert game.changed_options == {"board": "triangle5", "vacancy": "b3", "finish": ("a1", "c5")}
    assert load_game("solitaire", {"vacancy": 17, "finish": 17}).changed_options == {}
    assert "numbered 1 to 33, not 0" in lattjo("solve", "solitaire", "--vacancy", 0).err
    solved = lattjo("solve", "solitaire", "--board", "asymmetric", "--format", "json").row
    assert (solved["status"], solved["jumps"]) == ("solved", 37)


SIGNS = st.lists(
    st.sampled_from("+-=+-=PENabcxo.XO#*012_|,;'()●○─"), min_size=3, max_size=3, unique=True
)


@st.composite
def boards(draw):
    """A named shape, or rows of any widths round one column with the corners cut; and any pegs."""
    if draw(st.booleans()):
        cells = draw(st.sampled_from([it.cells for it in BOARDS.values() if len(it.cells) != 36]))
    else:
        arm = st.tuples(st.integers(0, 3), st.integers(4, 7))
        end = st.tuples(st.integers(1, 3), st.integers(4, 6))
        rows = [draw(end), (0, 7), *draw(st.lists(arm, max_size=5)), draw(end)]
        cells = tuple((row, at) for row, span in enumerate(rows) for at in range(*span))
    few = draw(st.frozensets(st.sampled_from(cells), min_size=1, max_size=len(cells) - 1))
    return str(Drawing(cells, few if draw(st.booleans()) else frozenset(cells) - few))


def readings(text):
    """The board as it is read, and the other reading if one is stated."""
    shown = "".join(line for each in warnings({"board": text}, "", False) for line in each.shown)
    return [meaning(text)[0], *re.findall(r"--board ([xo./]+)", shown)]


@settings(max_examples=100)
@given(boards(), SIGNS, st.sampled_from(["", " "]))
def test_any_board_in_any_symbols_is_itself_or_its_other_reading(board, signs, between):
    text = drawn(signs, board, between)
    if set("".join(signs).lower()) <= set("xo.") and signs[2] == ".":
        # These are the manual's symbols, whatever the writer meant by them.
        board = "/".join(drawn(signs, board).lower().split())
    try:
        found = readings(text)
    except OptionError:
        return
    assert board in found


@settings(max_examples=100)
@given(st.lists(st.text("xo.", min_size=6, max_size=6), min_size=3, max_size=6), SIGNS)
def test_no_mark_is_lost_whatever_the_shape(rows, signs):
    grid = "/".join(["xo.xxo", *rows])
    try:
        found = meaning(drawn(signs, grid))[0]
    except OptionError:
        return
    sizes = {grid.count(one) + grid.count(other) for one, other in permutations("xo.", 2)}
    assert found.count("x") + found.count("o") in {*sizes, len(grid) - len(rows)}


@pytest.mark.parametrize("signs", ["+.#", "+-#", "-+=", "PEN", "abc", ".-x", "|o#", "o,.", "x-/"])
@pytest.mark.parametrize("name", ["english", "french", "wiegleb"])
def test_rows_that_look_like_frames_or_captions(name, signs):
    cells = BOARDS[name].cells
    board = str(Drawing(cells, frozenset(cells) - {cells[len(cells) // 2]}))
    assert meaning(drawn(signs, board))[0] == board
    assert meaning(drawn((*signs[:2], " "), board).replace(",", "_"))[0] == board


@pytest.mark.parametrize("signs", ["+.#", "+-#", "PEN"])
def test_what_is_skipped_is_named(lattjo, signs):
    rows = drawn(signs).split()
    ruler = "+-------+"
    for lines, named in (
        (["My board", ruler, *(f"|{row}|" for row in rows), ruler], f"'My board', '{ruler}' and"),
        (["  1234567", *(f"{n} {row}" for n, row in enumerate(rows, 1))], "the labels"),
        ([*rows, "32 pegs left"], "'32 pegs left'"),
    ):
        err = lattjo("moves", "solitaire", "--board", "\n".join(lines)).err
        assert f"read as {CENTRAL}" in err
        assert f"skipping {named}" in err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (drawn("PEN").replace("PPPEPPP", "PPQEPRP"), "has the symbols"),
        ("***/*#*/**O", "which of '*', '#' and 'O' stands for no hole"),
        ("3x2:PPHPP", "has 6 letters"),
        ("3x1:PPX", "P, H or O"),
        ("7x7cross#12345", "random seed"),
    ],
)
def test_a_drawing_with_no_sure_reading_is_refused(text, cause):
    with pytest.raises(OptionError, match=re.escape(cause)):
        meaning(text)


@pytest.mark.parametrize("blank", ["\xa0", "\u3000", "\v"])
def test_a_frame_with_any_blank_is_no_row(blank):
    assert meaning(f"[{blank}/[xxo]/[xxx]]") == meaning("[ /[xxo]/[xxx]]")


def test_a_reading_with_jumps_is_preferred_unless_the_pegs_are_marbles():
    board = CENTRAL.replace("../..xxx../x", "../..xox../x")
    assert meaning(drawn(".o ", board, " "))[0] == meaning(drawn("-*#", board))[0] == board
    assert meaning(drawn("·● ", board, " "))[0].count("x") == 2


@pytest.mark.parametrize(
    "text",
    [
        "7x7:" + "".join(drawn("PHO").split()),
        "pegs.html#7x7cross:" + "".join(drawn("PHO").split()) + "\r\n",
        CENTRAL.replace("/", ","),
        ", ".join(drawn("120").split()),
        str(drawn("*O#").split()),
    ],
)
def test_a_board_on_one_line(text):
    english = load_game("solitaire", {})
    assert meaning(text) == (CENTRAL, "square")
    assert english.parse_position(text) == english.start()


def test_a_game_id_gives_the_width_first():
    assert meaning("3x2:PPHOHP")[0] == "xxo/.ox"


@pytest.mark.parametrize(
    "text", ["1,7,8,10,13", "1 7 8 10 13", "[1, 7, 8, 10, 13]", "1\n7\n8\n10\n13"]
)
def test_a_position_in_hole_numbers(lattjo, text):
    game = load_game("solitaire", {"board": "triangle5"})
    assert game.format_position(game.parse_position(text)) == "a1,a4,b4,c5,d4"
    assert "numbered 1 to 33, not 0" in lattjo("moves", "solitaire", "--position", "0,1").err


@pytest.mark.parametrize("row", ["oxxxxxx", "xxxxxxo", "xooxxox"])
def test_blanks_for_empty_holes_at_the_edge(row):
    board = CENTRAL.replace("xxxoxxx", row)
    assert meaning(drawn("* #", board))[0] == meaning(drawn("* #", board, " "))[0] == board
