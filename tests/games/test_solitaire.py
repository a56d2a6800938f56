import pytest

from lattjo_cli.core.errors import IllegalMoveError, OptionError, PositionError
from tests.support import after, at, game_of, legal


@pytest.mark.parametrize(
    ("board", "holes", "symmetries", "vacancy", "finish"),
    [
        ("english", 33, 8, "d4", "d4"),
        ("french", 37, 8, "c1", "e7"),
        ("wiegleb", 45, 8, "e5", "e5"),
        ("diamond", 41, 8, "d2", "f2"),
        ("square6", 36, 8, "a1", "a1"),
        ("triangle5", 15, 6, "a1", "a1"),
        ("triangle6", 21, 6, "a1", "a1"),
    ],
)
def test_the_named_boards(board, holes, symmetries, vacancy, finish):
    game = game_of("solitaire", f"board: {board}")
    assert (len(game.board.holes), len(game.board.symmetries)) == (holes, symmetries)
    assert game.format_position(game.board.full ^ game.start()) == vacancy
    assert game.options["finish"] == finish


@pytest.mark.parametrize(
    ("token", "cause", "legal_jumps"),
    [
        ("d4-d2", "no peg on d4", 0),
        ("d3-d4", "not straight behind", 0),
        ("c3-e5", "never jumps diagonally", 0),
        ("d3-d5", "d5 is occupied", 0),
        ("d2-d4-d2", "no peg on d3 to jump over", 1),
    ],
)
def test_an_illegal_jump_is_explained(token, cause, legal_jumps):
    game = game_of("solitaire")
    with pytest.raises(IllegalMoveError, match=cause) as caught:
        game.parse_token(game.start(), token)
    assert len(caught.value.legal) == legal_jumps


def test_a_triangle_has_one_diagonal():
    assert legal(*at("solitaire", "a1,b2", "board: triangle5")) == {"a1-c3"}
    assert legal(*at("solitaire", "a5,b4", "board: triangle5")) == set()


@pytest.mark.parametrize(("finish", "winner"), [("d4", None), ("any", 1), ("d1", 1)])
def test_one_peg_wins_only_on_the_finish(finish, winner):
    game, state = at("solitaire", "d1", f"finish: {finish}")
    assert game.outcome(state).winner == winner


def test_a_figure_wins_as_soon_as_it_stands():
    game, state = at("solitaire", "b4,c4,d3", "finish: [d3, d4]")
    assert game.outcome(after(game, state, "b4-d4")).winner == 1
    with pytest.raises(IllegalMoveError, match="already won"):
        game.parse_token(state, "b4-d4-d2")


@pytest.mark.parametrize(
    ("rules", "finish"),
    [("vacancy: d4", "d4"), ("vacancy: d1", "any"), ("board: xxo", "any"), ("pattern: plus", "d4")],
)
def test_the_default_finish(rules, finish):
    assert game_of("solitaire", rules).options["finish"] == finish


@pytest.mark.parametrize(
    "drawing",
    [".x./xxo/.x.", ".x.\nxxo\n.x.\n", " x\nxxo\n x", "  X\nX X O\n  X", ". x ./x x o/. x"],
)
def test_a_drawing_is_the_board_and_the_position(drawing):
    game = type(game_of("solitaire")).from_options({"board": drawing})
    assert game.options["board"] == ".x./xxo/.x."
    assert game.format_position(game.start()) == "a2,b1,b2,b3"


def test_a_position_may_be_drawn():
    game, state = at("solitaire", "..ooo../..oxo../ooxxxoo/oooxooo/oooxooo/..ooo../..ooo..")
    assert game.format_position(state) == "c3,d2,d3,d4,d5,e3"
    with pytest.raises(PositionError, match="the drawing has a hole at a1"):
        game.parse_position("xxo")


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("board: englsh", "did you mean english"),
        ("board: " + "/".join(["ooo"] * 43), "129 holes"),
        ("board: .xqx/xoxx", "'.', 'x', 'q' and 'o'"),
        ("board: ooo", "needs one"),
        ("vacancy: a1", "no hole 'a1'"),
        ("finish: [d4, d4]", "twice"),
        ("finish: [d4, ³3]", "no hole '³3'"),
        pytest.param(f"finish: [d4, d{'9' * 5000}]", "no hole", id="a long number"),
        ("board: french, pattern: cross", "english"),
        ("pattern: cross, vacancy: d1", "sets the start"),
        ("lattice: triangular", "only a drawing"),
    ],
)
def test_bad_options_are_explained(rules, cause):
    with pytest.raises(OptionError, match=cause):
        game_of("solitaire", rules).start()
