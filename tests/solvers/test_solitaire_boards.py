"""Diagonal jumps, the families of boards up to 128 holes, and the bounds behind `--shortest`."""

import random
from fractions import Fraction
from functools import cache

import pytest

from lattjo_cli.games.solitaire.classics import FAMILIES
from lattjo_cli.games.solitaire.problems import problems
from lattjo_cli.games.solitaire.search import fronts
from lattjo_cli.games.solitaire.search.classes import PositionClasses
from lattjo_cli.games.solitaire.search.fronts import conclude, meet
from lattjo_cli.games.solitaire.search.shortest import _fronts, moves_in
from lattjo_cli.games.solitaire.solver import SolitaireSolver
from lattjo_cli.notation.record import played
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.solver import Question
from tests.support import at, game_of, known

SOLVE = ["solve", "solitaire", "--format", "json"]


@pytest.mark.parametrize("row", known("solitaire-diagonal"), ids=lambda row: " ".join(row.values()))
def test_counts_and_lengths_with_diagonal_jumps(lattjo, row):
    flags = [part for key in ("board", "vacancy", "finish") for part in (f"--{key}", row[key])]
    got = lattjo(*SOLVE, *flags, "--lattice", "diagonal", "--count", "--shortest").row
    assert (str(got["length"] or "-"), got["solutions"]) == (row["fewest_moves"], row["solutions"])


def plain_fewest(game):
    @cache
    def fewest(pegs, last):
        if game.is_won(pegs):
            return 0
        costs = (
            (jump.origin != last) + fewest(pegs ^ jump.flips, jump.target)
            for jump in game.legal_moves(pegs)
        )
        return min(costs, default=99)

    return fewest


def random_problem(lots, lattice):
    """It is played backwards from its finish, so it can be solved."""
    width, height = lots.choice([(4, 4), (5, 4), (5, 3), (6, 3), (5, 5)])
    rows = ("".join(lots.choices("o.", (7, 1), k=width)) for _ in range(height))
    rules = f"board: {'/'.join(rows)}, lattice: {lattice}"
    board = game_of("solitaire", rules).board
    pegs = finish = sum(
        1 << it for it in lots.sample(range(len(board.cells)), lots.choice((1, 1, 2)))
    )
    for _ in range(12 if lattice == "square" else 9):
        if back := [jump for jump in board.jumps if pegs & jump.flips == 1 << jump.target]:
            pegs ^= lots.choice(back).flips
    aim = "any" if finish.bit_count() == 1 and lots.random() < 0.3 else board.holes.format(finish)
    return at("solitaire", board.holes.format(pegs), f"{rules}, finish: [{aim}]")


@pytest.mark.parametrize("lattice", ["square", "triangular", "diagonal"])
def test_no_bound_rules_out_the_shortest_solution(lattice, monkeypatch):
    """A bound that is too high anywhere along it would lose that solution."""
    # The way back must then cross levels that were not kept.
    monkeypatch.setattr("lattjo_cli.games.solitaire.search.fronts._WIDE", 3)
    lots, lengths = random.Random(lattice), set()
    for _ in range(200):
        game, pegs = random_problem(lots, lattice)
        if (fewest := plain_fewest(game)(pegs, None)) < 2:
            continue
        problem = SolitaireSolver(game)._problem(pegs, Budget(1 << 28))
        for most, alone in (fewest - 1, None), (fewest, None), (fewest, 0), (fewest, 1):
            fronts = _fronts(problem, most)
            if alone is not None:
                # One search goes all the way, so that its bounds are tried at every level.
                for _ in range(problem.jumps - 1):
                    fronts[alone].advance()
            meet(*fronts, 10**9)
            line = conclude(*fronts)
            assert (line and moves_in(line)) == (fewest if most == fewest else None), (game, pegs)
        lengths.add(fewest)
    assert len(lengths) >= 5


@pytest.mark.parametrize("lattice", ["square", "triangular", "diagonal"])
def test_pruning_by_the_other_front_loses_no_solution(lattice, monkeypatch):
    """Pagodas are fitted even to the smallest levels, and no beam helps."""
    monkeypatch.setattr(fronts, "_POSITIONS_PER_ATTEMPT", Fraction(1, 10))
    lots = random.Random(lattice)
    for _ in range(25):
        game, state = random_problem(lots, lattice)
        if not game.outcome(state):
            problem = SolitaireSolver(game)._problem(state, Budget(1 << 28))
            both = [fronts.Front(problem, it, fronts.REACHED) for it in (False, True)]
            assert meet(*both, 1e9) and game.is_won(played(game, state, conclude(*both)))


def test_the_two_fronts_refute_what_neither_does_alone(lattjo):
    """Without that pruning, this takes 1.7 GiB."""
    flags = "--board", "diamond", "--vacancy", "d2", "--finish", "i5", "--memory", "64M"
    assert lattjo(*SOLVE, *flags).row["status"] == "impossible"


def test_a_search_that_is_cut_short_gives_its_bounds(lattjo):
    call = ["solve", "solitaire", "--shortest", "--memory", "12M"]
    row = lattjo(*call, "--format", "json").row
    assert not row["optimal"] and 12 < row["lower_bound"] <= 18 <= row["length"]
    assert f"the fewest are {row['lower_bound']} " in " ".join(lattjo(*call).out.split())


def allowed(name):
    """These problems are alike under no symmetry, and their position classes allow them."""
    board = game_of("solitaire", f"board: {name}").board
    classes = PositionClasses(board)
    return [
        it
        for it in problems({"board": name, "vacancy": "all", "finish": "all"}, None)
        if classes.of(board.full ^ board.holes.parse(it["vacancy"]))
        == classes.of(board.holes.parse(it["finish"]))
    ]


def solved(name, options):
    game = game_of("solitaire", f"board: {name}, vacancy: {options[0]}, finish: {options[1]}")
    return SolitaireSolver(game).analyse(game.start(), Budget(1 << 30), Question()).value == 1


def test_the_triangles_have_the_problems_of_oeis_a130515():
    assert [len(allowed(f"triangle{n}")) for n in range(4, 11)] == [3, 17, 29, 27, 80, 125, 108]
    assert all(solved("triangle7", list(it.values())) for it in allowed("triangle7"))


def test_no_problem_of_the_smallest_hexagon_can_be_solved(lattjo):
    flags = ["--board", "hexagon3", "--vacancy", "all", "--finish", "all", "--format", "table"]
    assert lattjo("solve", "solitaire", *flags).out == "None of these problems can be solved.\n"


def test_the_families_have_their_sizes():
    sizes = {name: len(game_of("solitaire", f"board: {name}").board.cells) for name in FAMILIES}
    largest = [sizes[name] for name in ("triangle15", "square11", "hexagon7")]
    assert (len(sizes), largest, sizes["hexagon3"]) == (26, [120, 121, 127], 19)


@pytest.mark.parametrize("name", ["square9", "hexagon6", "triangle14"])
def test_boards_past_64_holes_are_solved(lattjo, name):
    text = lattjo("solve", "solitaire", "--board", name).out
    assert lattjo("validate", "--require", "won", stdin=text).code == 0


def test_a_figure_has_the_same_answers_in_the_far_corner_of_a_large_board(lattjo):
    def answers(side):
        cells = [(side - 1 - at // 3, side - at % 3) for at in range(1, 9)]
        pegs = ",".join(f"{chr(97 + column)}{row}" for column, row in cells)
        flags = ["--board", f"square{side}", "--lattice", "diagonal", "--finish", "any"]
        row = lattjo(*SOLVE, *flags, "--position", pegs, "--count", "--shortest").row
        return row["solutions"], row["length"], row["optimal"]

    assert answers(11) == answers(8) and int(answers(8)[0]) > 100


def test_a_drawing_with_pegs_takes_a_vacancy():
    game = game_of("solitaire", "board: xxxx/xoxx/xxxx, vacancy: a1")
    assert game.board.holes.listed(game.board.full ^ game.start()) == ["a1"]


def test_a_table_has_the_fewest_moves_or_a_dash(lattjo):
    flags = ["--board", "triangle5", "--vacancy", "all", "--finish", "all", "--format", "table"]
    run = lattjo("solve", "solitaire", *flags)
    rows = [line.split() for line in run.out.split("\n\n")[0].splitlines()]
    assert run.code == 0 and rows[1] == ["a1", "10", "-", "-", "11", "-", "10"]
    assert sum(cell.isdigit() for row in rows for cell in row) == 12
    assert "--vacancy all" in lattjo("solve", "solitaire", "--format", "table").err
    for flag in ("--best", "--count", "--hints"):
        assert f"{flag}: can't be shown" in lattjo("solve", "solitaire", *flags, flag).err
