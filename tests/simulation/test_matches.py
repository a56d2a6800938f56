"""Openings, pairs, Elo and the sequential test."""

import math
import random
from collections import Counter
from pathlib import Path

import pytest

from lattjo_cli.analysis.elo import elo_summary, sprt_summary
from tests.support import read

MATCH = ["simulate", "morris", "--seed", 3, "--format", "json", "--max-plies", 60]
FIXED = ["--bot", "search:depth=2", "--bot", "search:depth=1"]


def games(lattjo, *more):
    run = lattjo(*MATCH, "--records", "-", *more)
    assert run.code == 0, run.err
    return [checked.record for checked in read(run.out)]


def test_bots_that_never_vary_get_random_openings_from_both_sides(lattjo):
    played = games(lattjo, *FIXED, "--n", 8)
    openings = [tuple(record.line.moves[:4]) for record in played]
    assert openings[::2] == openings[1::2] and len(set(openings)) == 4
    assert [record.player(1) for record in played] == ["search:depth=2", "search:depth=1"] * 4


def test_games_that_repeat_are_pointed_out(lattjo):
    assert "games repeat" in lattjo(*MATCH, *FIXED, "--n", 4, "--opening-plies", 0).err


def test_openings_come_from_records_or_positions_in_turn(lattjo):
    Path("book.txt").write_text("1. d2 d6 2. f4 *\n1. a1 g7 2. a7 a4 *\n")
    played = games(lattjo, "--openings", "book.txt", "--opening-plies", 3, "--n", 6)
    firsts = [" ".join(map(str, record.line.moves[:3])) for record in played]
    assert firsts == ["d2 d6 f4"] * 2 + ["a1 g7 a7"] * 2 + ["d2 d6 f4"] * 2
    Path("book.txt").write_text("# two\nd2/- 2 8,9\n\nb4/f4 1 8,8\n")
    played = games(lattjo, "--openings", "book.txt", "--n", 4)
    assert [each.tags["Position"] for each in played] == ["d2/- 2 8,9"] * 2 + ["b4/f4 1 8,8"] * 2


@pytest.mark.parametrize(
    ("book", "said"),
    [
        ("", "holds no opening"),
        ("1. d2 *\n1. d2 d2 *", "book.txt:2: ply 2, d2: d2 is occupied"),
        ("d2/- 2 8,9\nd4/- 2 8,9", "book.txt:2: bad position"),
        ("d2/- 2 8", "book.txt:1: bad position"),
        ("a1,a4/b2,d2,f2 1 0,0", "book.txt:1: the game is over"),
        ('[Game "race"] 3:a3 *', "book.txt:1: this is a record of race"),
    ],
)
def test_a_bad_book_is_refused_with_its_line(lattjo, book, said):
    Path("book.txt").write_text(book)
    run = lattjo(*MATCH, "--openings", "book.txt")
    assert run.code == 2 and said in run.err


@pytest.mark.parametrize("more", [["--order", "rotate"], ["--opening-plies", 2]])
def test_pairs_count_an_unfinished_game_as_half_and_stats_agrees(lattjo, more):
    call = [*MATCH, "--bot", "greedy", "--bot", "random", "--n", 41, *more]
    row = lattjo(*call, "--records", "games.txt").row
    points = [
        1 if each.result == "*" else 2 * ((each.result == "1-0") == (at % 2 == 0))
        for at, each in enumerate(read(Path("games.txt").read_text()))
    ]
    pairs = Counter(map(sum, zip(points[::2], points[1::2], strict=False)))
    assert row["unfinished"] and row["elo"]["pentanomial"] == [pairs[each] for each in range(5)]
    assert lattjo(*call).row == row == lattjo("stats", "games.txt", "--format", "json").row


def test_elo_of_known_scores():
    assert elo_summary([0, 0, 50, 0, 50])["difference"] == round(400 * math.log10(3), 2)
    # With only won and lost pairs, the interval is the binomial likelihood ratio's.
    low, high = (1 / (1 + 10 ** (-each / 400)) for each in elo_summary([50, 0, 0, 0, 50])["ci95"])
    assert (round(low, 3), round(high, 3)) == (0.403, 0.597)
    swept = elo_summary([0, 0, 0, 0, 20])
    assert swept["difference"] is swept["ci95"][1] is None and swept["ci95"][0] > 300
    low, high = elo_summary([0, 0, 20, 0, 0])["ci95"]
    assert low == -high < 0


def test_between_equal_bots_the_interval_holds_zero_for_95_percent_of_seeds(lattjo):
    seeds = ", ".join(map(str, range(1000)))
    Path("job.yaml").write_text(
        f"{{game: morris, n: 100, order: rotate, sweep: {{seed: [{seeds}]}}}}"
    )
    rows = lattjo("simulate", "--config", "job.yaml", "--format", "json").rows
    assert 930 <= sum(row["elo"]["ci95"][0] <= 0 <= row["elo"]["ci95"][1] for row in rows) <= 970


@pytest.mark.parametrize("truth", ["elo0", "elo1"])
def test_the_sequential_test_errs_about_once_in_twenty(truth):
    lots, wrong = random.Random(truth), 0
    chance = 1 / (1 + 10 ** (-60 / 400)) if truth == "elo1" else 0.5
    for _ in range(200):
        pairs, accepted = [0] * 5, None
        while not accepted:
            for _ in range(8):
                pairs[2 * (lots.random() < chance) + 2 * (lots.random() < chance)] += 1
            accepted = sprt_summary(pairs, (0, 60))["accepted"]
        wrong += accepted != truth
    assert wrong <= 16


def test_sprt_stops_once_the_answer_is_clear(lattjo):
    rivals = ["--bot", "greedy", "--bot", "random"]
    one, two = (lattjo(*MATCH, *rivals, "--jobs", jobs, "--sprt").row for jobs in (1, 2))
    assert one == two and one["sprt"]["accepted"] == "elo1" and one["n"] < 500
    assert lattjo(*MATCH, "--sprt", "50,100").row["sprt"]["accepted"] == "elo0"
    assert lattjo(*MATCH, "--sprt", "--n", 10).row["sprt"]["accepted"] is None
    assert "the lower first" in lattjo(*MATCH, "--sprt", "10,0").err
    assert "two players" in lattjo("simulate", "race", "--sprt").err


@pytest.mark.parametrize("flag", [["--sprt", "-5,5"], ["--sprt=-5,5"]])
def test_a_bound_may_be_negative(lattjo, flag):
    assert lattjo(*MATCH, *flag, "--n", 2).row["sprt"]["elo0"] == -5
