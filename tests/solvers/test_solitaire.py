import math
import random
from functools import cache

import pytest

from lattjo_cli.games.solitaire.search import counting, fronts
from lattjo_cli.games.solitaire.search.problem import most_symmetric
from lattjo_cli.games.solitaire.solver import SolitaireSolver
from lattjo_cli.notation.record import played
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.solver import Question
from tests.support import game_of, known, random_record, read_one

EVERYTHING = Question(count=True, shortest=True, hints=True)


def problem_name(row):
    return f"{row['board']} {row['vacancy']} {row['finish']}"


def problem_flags(row):
    return ["--board", row["board"], "--vacancy", row["vacancy"], "--finish", row["finish"]]


def plain_search(game):
    """Solutions, and the fewest moves, by trying everything on the engine."""

    @cache
    def solutions(pegs):
        children = (game.play(pegs, jump) for jump in game.legal_moves(pegs))
        return 1 if game.is_won(pegs) else sum(map(solutions, children))

    @cache
    def fewest(pegs, last):
        options = [
            (jump.origin != last) + fewest(game.play(pegs, jump), jump.target)
            for jump in game.legal_moves(pegs)
            if solutions(game.play(pegs, jump))
        ]
        return min(options, default=0)

    return solutions, fewest


def random_problem(seed):
    chance = random.Random(seed)
    triangular = seed % 3 == 0
    height, width = chance.choice(
        [(4, 4), (3, 5), (2, 7)] if triangular else [(4, 4), (3, 6), (4, 5), (5, 5)]
    )
    rows = [["o" if chance.random() < 0.9 else "." for _ in range(width)] for _ in range(height)]
    if seed % 2:
        rows = [row[: (width + 1) // 2] + row[: width // 2][::-1] for row in rows]
    drawing = "/".join(map("".join, rows))
    rules = f"board: {drawing}, lattice: {'triangular' if triangular else 'square'}"
    game = game_of("solitaire", rules)
    holes = range(len(game.board.holes))
    pegs = sum(
        1 << hole for hole in chance.sample(holes, min(len(holes) - chance.randint(1, 3), 14))
    )
    end = pegs
    while (jumps := game.legal_moves(end)) and chance.random() > 0.03:
        end = game.play(end, chance.choice(jumps))
    finish = chance.choice(
        ["any", chance.choice(game.board.holes.names), *[f"[{game.format_position(end)}]"] * 2]
    )
    return game_of("solitaire", f"{rules}, finish: {finish}"), pegs


@pytest.mark.parametrize("seed", range(300))
def test_every_answer_equals_a_plain_search(seed, monkeypatch):
    if seed % 4 < 2:
        # Small levels would never be given pagodas otherwise.
        monkeypatch.setattr(fronts, "_POSITIONS_PER_ATTEMPT", 1)
    game, pegs = random_problem(seed)
    solutions, fewest = plain_search(game)
    found = SolitaireSolver(game).analyse(pegs, Budget(1 << 30), EVERYTHING)
    assert found.status == ("solved" if solutions(pegs) else "impossible")
    assert found.facts["solutions"] == str(solutions(pegs))
    assert found.hints == {
        jump: solutions(game.play(pegs, jump)) > 0 for jump in game.legal_moves(pegs)
    }
    if solutions(pegs):
        assert game.is_won(played(game, pegs, found.line))
        assert (found.facts["length"], found.facts["optimal"]) == (fewest(pegs, None), True)


def test_a_batch_keeps_what_it_learns_and_stays_right():
    game = game_of("solitaire", "finish: any")
    solver, (solutions, _) = SolitaireSolver(game), plain_search(game)
    for seed in range(60):
        for _, _, pegs in list(random_record(game, seed).plies())[19:]:
            assert (solver.analyse(pegs, Budget(1 << 30), Question()).status == "solved") == bool(
                solutions(pegs)
            )


def test_unpruned_levels_are_the_known_sizes():
    game = game_of("solitaire")
    front = fronts.Front(
        most_symmetric(game.board, game.start(), [game.goal], Budget(1 << 30)),
        False,
        fronts.REACHED,
    )
    for row in known("solitaire-central")[:13]:
        assert front.top.size == int(row["reachable_up_to_symmetry"])
        front.advance(prune=False)


# Of the problems that the table leaves open, all impossible by George Bell's counts.
REFUTED_HERE = [
    f"diamond {ends}" for ends in ("e1 e3", "e1 e6", "d2 f5", "d2 i5", "e3 e1", "e4 b6", "e4 e9")
]


@pytest.mark.parametrize("row", known("solitaire-boards"), ids=problem_name)
def test_the_larger_boards(lattjo, row):
    if row["status"] == "solved":
        run = lattjo("solve", "solitaire", *problem_flags(row))
        assert (run.code, read_one(run.out).result) == (0, "1-0")
    elif row["status"] == "impossible" or problem_name(row) in REFUTED_HERE:
        run = lattjo("solve", "solitaire", *problem_flags(row))
        assert (run.code, run.out.splitlines()[-1].partition(":")[0]) == (1, "impossible")
    else:
        run = lattjo("solve", "solitaire", *problem_flags(row), "--memory", "1M")
        assert (run.code, run.out) == (3, "unknown: the search needs more than 1 MiB of memory\n")


QUICK_PROBLEMS = [
    row
    for row in known("solitaire-problems")
    if row["board"] != "english" or row["vacancy"] == row["finish"] == "d4"
]


@pytest.mark.parametrize(
    "row",
    QUICK_PROBLEMS + known("solitaire-patterns"),
    ids=lambda row: row.get("pattern") or problem_name(row),
)
def test_counts_and_fewest_moves(lattjo, row):
    flags = ["--pattern", row["pattern"]] if "pattern" in row else problem_flags(row)
    got = lattjo("solve", "solitaire", *flags, "--count", "--shortest", "--format", "json").row
    assert (got["solutions"], got["optimal"]) == (row["solutions"], True)
    assert row["fewest_moves"] in (str(len(got["moves"])), "-")
    assert row.get("position", got["position"]) == got["position"]


def test_a_count_may_pass_64_bits(lattjo):
    # 21 jumps that have nothing to do with each other, in any order.
    finish = ",".join(f"c{2 * row + 1}" for row in range(21))
    run = lattjo(
        "solve",
        "solitaire",
        "--board",
        "/.../".join(["xxo"] * 21),
        "--finish",
        finish,
        "--count",
        "--format",
        "json",
    )
    assert int(run.row["solutions"]) == math.factorial(21) > 2**64


def test_counting_modulo_several_numbers_gives_the_same(monkeypatch):
    exact = counting._count
    monkeypatch.setattr(
        counting, "_count", lambda problem, modulus: exact(problem, modulus) if modulus else None
    )
    monkeypatch.setattr(counting, "_LARGEST_MODULUS", 1001)
    game = game_of("solitaire", "board: triangle6")
    assert (
        counting.count_solutions(
            most_symmetric(game.board, game.start(), [game.goal], Budget(1 << 30))
        )
        == 1918789380
    )


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--finish c3", "position class"),
        ("--position d1", "off the finish"),
        ("--position d2,d3 --finish a3,a4,a5", "too few"),
        ("--position a3,a4,b5,c1,c3,c5,d1,e3,e7,g5", "pagoda"),
    ],
)
def test_impossible_comes_with_its_reason(lattjo, flags, reason):
    run = lattjo("solve", "solitaire", *flags.split())
    assert (run.code, reason in run.out) == (1, True)


@pytest.mark.parametrize("limit", [["--time", "0.2"], ["--memory", "2M"]])
def test_giving_up_is_never_called_impossible(lattjo, limit):
    hard = ["solve", "solitaire", "--board", "wiegleb", *limit, "--format", "json"]
    run = lattjo(*hard, "--vacancy", "e1", "--finish", "e1")
    assert (run.code, run.row["status"]) == (3, "unknown")
    run = lattjo(*hard, "--count")
    assert (run.code, run.row["solutions"]) == (3, None)
    run = lattjo(*hard, "--shortest")
    assert (run.code, run.row["optimal"], run.row["jumps"]) == (0, False, 43)


def test_a_batch_exits_with_the_gravest_code(lattjo):
    call = ["solve", "solitaire", "--position", "-", "--format", "json"]
    run = lattjo(*call, stdin="d2,d3\nd1\nd4\n")
    assert (run.code, [row["status"] for row in run.rows]) == (
        1,
        ["solved", "impossible", "solved"],
    )
    assert lattjo(*call, stdin="d1\nz9\n").code == 2


def test_annotate_marks_the_very_jump_and_only_once(lattjo):
    record = '[Game "solitaire"] [Position "c3,d2,d3,d4,d5,e3"] d3-b3 d5-d3 e3-c3 b3-d3 {oh} d3-d1'
    once = lattjo("annotate", stdin=record.replace("b3-d3 {oh} d3-d1", "b3-d3-d1 {oh} (c3-a3)"))
    moves = " ".join(once.out.split("\n\n")[1].split())
    assert moves.endswith("4. b3-d3 (4. c3-a3) 5. d3-d1?? {oh} {loses; d2-d4 wins} (5. d2-d4) 0-1")
    assert lattjo("annotate", stdin=once.out) == once


def test_annotate_leaves_a_won_game_and_a_race_alone(lattjo):
    text = (
        lattjo("solve", "solitaire").out
        + lattjo("simulate", "race", "--n", 1, "--records", "-").out
    )
    assert lattjo("annotate", stdin=text) == (0, text, "")


def test_annotate_says_when_a_game_was_lost_from_the_start(lattjo):
    run = lattjo("annotate", stdin='[Rules "board: french, vacancy: d4"] d2-d4')
    assert ("{lost from the start: the position class" in run.out, "??" in run.out) == (True, False)
