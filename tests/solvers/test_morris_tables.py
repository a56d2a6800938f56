"""The values in the tables, against published counts and against the engine."""

import random
from functools import cache
from itertools import combinations

import pytest

from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.points import permuted
from lattjo_cli.games.morris.state import MorrisState
from lattjo_cli.games.morris.tables.build import Build
from lattjo_cli.games.morris.tables.keys import TableKey, keys_up_to
from lattjo_cli.games.morris.tables.passes import TablePasses
from lattjo_cli.games.morris.tables.probe import Probe
from lattjo_cli.games.morris.tables.solving import solve
from lattjo_cli.games.morris.tables.store import TableStore
from lattjo_cli.search.solver import DRAW, LOSS, WIN
from tests.support import check_against_the_engine, game_of, known, random_morris, read, spawn

MORRIS = game_of("morris")
PUBLISHED = {
    TableKey(int(row["mover"]), int(row["opponent"])): tuple(
        int(row[name]) for name in ("wins", "draws", "losses")
    )
    for row in known("morris-subspaces")
}


@pytest.fixture(scope="module")
def five(shared_folder):
    """Each table is built by the first worker that comes to it."""
    store = TableStore(str(shared_folder / "five"))
    Build(store, 2, Monitor()).run(5)
    return store


@pytest.fixture
def probe(five, monkeypatch):
    monkeypatch.setenv("LATTJO_TABLES", five.folder)
    return Probe()


def test_counts_equal_the_published_ones_up_to_six_against_four(five, tmp_path):
    for key in filter(PUBLISHED.__contains__, keys_up_to(5)):
        assert five.open(key).census[:3] == PUBLISHED[key]
        (tmp_path / f"morris-{key}.table").symlink_to(five.path(key))
    # Counting a symmetric position twice first shows at this size.
    with TablePasses(TableStore(str(tmp_path)), 2, lambda: None) as passes:
        for pair in TableKey(6, 3), TableKey(6, 4):
            for key, table in solve(passes, pair).items():
                passes.save(key, table)
                assert passes.store.open(key).census[:3] == PUBLISHED[key]


@cache
def images(points):
    return [permuted(points, symmetry) for symmetry in MORRIS.board.symmetries]


@cache
def ways_to_least(points):
    lowest = min(images(points))
    return lowest, [at for at, image in enumerate(images(points)) if image == lowest]


def least(state):
    """The least image of the mover's points, and of the enemy's beside it, as one number."""
    own, symmetries = ways_to_least(state.own)
    return own << 24 | min(map(images(state.enemy).__getitem__, symmetries))


def test_three_against_three_equals_a_plain_value_iteration(probe):
    sets = [sum(1 << point for point in points) for points in combinations(range(24), 3)]
    states = [
        MorrisState(own, enemy, 0, 0, 1)
        for own in sets
        if own == min(images(own))
        for enemy in sets
        if not own & enemy and own << 24 | enemy == least(MorrisState(own, enemy, 0, 0, 1))
    ]
    plies, successors = {}, {}
    for state in states:
        moves = MORRIS.legal_moves(state)
        if any(move.taken for move in moves):
            plies[least(state)] = 1
        else:
            successors[least(state)] = {least(MORRIS.play(state, move)) for move in moves}
    won, lost = set(plies), set()
    for distance in range(2, 40):
        found = [
            position
            for position, following in successors.items()
            if (not following.isdisjoint(lost) if distance % 2 else following <= won)
        ]
        (won if distance % 2 else lost).update(found)
        for position in found:
            plies[position] = distance
            del successors[position]
    for state in states:
        position = least(state)
        value = WIN if position in won else LOSS if position in lost else DRAW
        assert probe.look_up(state) == (value, plies.get(position))


@pytest.mark.parametrize("key", keys_up_to(5), ids=str)
def test_a_value_follows_from_the_engines_moves(probe, key):
    check_against_the_engine(MORRIS, probe, key, 60)


def test_the_portable_fallbacks_build_the_same_files(five, no_tables):
    with spawn("tables", "build", "--pieces", 4, environment={"LATTJO_PORTABLE": "1"}) as process:
        assert process.wait() == 0
    for key in keys_up_to(4):
        with open(five.path(key), "rb") as file:
            assert (no_tables / f"morris-{key}.table").read_bytes() == file.read()


def test_a_won_line_runs_to_the_end_in_the_stated_plies(lattjo, probe):
    lots = random.Random(1)
    states = [random_morris(lots, *lots.choice([(5, 3), (3, 4), (3, 3)])) for _ in range(60)]
    positions = "\n".join(map(MORRIS.format_position, states))
    answers = lattjo("solve", "morris", "--position", "-", "--format", "json", stdin=positions)
    records = lattjo("solve", "morris", "--position", "-", stdin=positions).out
    verdicts = lattjo("validate", "--format", "json", stdin=records).rows
    assert answers.code == 0
    assert {row["value"] for row in answers.rows} == {"win", "draw", "loss"}
    for state, row, verdict in zip(states, answers.rows, verdicts, strict=True):
        assert verdict["valid"] and row["best"] == row["moves"][0]
        if row["value"] != "draw":
            white_wins = (row["value"] == "win") == (state.turn == 1)
            assert (verdict["plies"], verdict["finished"]) == (row["plies"], True)
            assert verdict["result"] == ("1-0" if white_wins else "0-1")


def test_hints_give_each_moves_value(lattjo, probe):
    position = "a1,a4,d7/b2,d2,g4 1 0,0"
    row = lattjo("solve", "morris", "--position", position, "--hints", "--format", "json").row
    assert set(row["hints"]) == set(lattjo("moves", "morris", "--position", position).out.split())
    assert (row["value"], row["plies"], row["hints"]["d7-a7xg4"]) == ("win", 1, "win")
    assert row["hints"]["a1-g1"] == "loss"


def test_perfect_keeps_the_value_and_never_circles(lattjo, probe):
    call = ["simulate", "morris", "--pieces", 5, "--bot", "perfect", "--bot", "random", "--n", 30]
    for checked in read(lattjo(*call, "--seed", 1, "--records", "-", "--max-plies", 150).out):
        seat = 1 if checked.record.tags["Player1"] == "perfect" else 2
        for before, _, after in checked.record.plies():
            if before.turn == seat:
                was, now = probe.look_up(before), probe.look_up(after)
                assert now.value == -was.value != WIN
                assert was.plies is None or now.plies == was.plies - 1


def test_annotate_marks_just_the_moves_that_change_the_value(lattjo, probe):
    games = lattjo("simulate", "morris", "--pieces", 5, "--n", 6, "--seed", 2, "--records", "-")
    run = lattjo("annotate", stdin=games.out)
    assert (run.code, run.err) == (0, "") and "??" in run.out
    for checked in read(run.out):
        for number, (before, _, after) in enumerate(checked.record.plies(), 1):
            is_mistake = probe.look_up(before).value != -probe.look_up(after).value
            assert (("??",) in checked.record.line.notes.get(number, ())) == is_mistake


@pytest.mark.parametrize("rules", ["reclose: false", "protected: never", "double_mill: two"])
def test_tables_never_answer_for_other_rules(lattjo, probe, rules):
    call = ["morris", "--pieces", 4, "--rules", rules]
    run = lattjo("solve", *call, "--format", "json", "--time", 0.02)
    assert (run.code, run.row["value"]) == (3, None)
    assert f"the tables don't hold under '{rules}'" in run.row["reason"]
    assert rules in lattjo("simulate", *call, "--bot", "perfect").err


def test_a_draw_in_the_tables_holds_under_the_drawing_rules(lattjo, probe):
    call = ["morris", "--position", "a1,b4,d7,f2/b2,d3,g4,c5 1 0,0", "--quiet-limit", 3]
    row = lattjo("solve", *call, "--repetition", 2, "--format", "json").row
    assert row["reason"] == "a draw, by the tables"
    assert len(row["moves"]) <= 3


def test_a_win_is_not_claimed_when_a_rule_draws_the_tables_own_line(lattjo, probe):
    call = ["solve", "morris", "--position", "a1,b2,d7/g1,e4,c3 1 0,0", "--format", "json"]
    assert lattjo(*call, "--quiet-limit", 3).row["plies"] == 3
    assert lattjo(*call, "--quiet-limit", 2).row["value"] == "draw"
    row = lattjo(*call, "--quiet-limit", 1, "--hints").row
    assert {row["value"], *row["hints"].values()} == {"draw"}
    record = '[Rules "quiet_limit: 2"] [Position "a1,a4,d7/c3,e4,g1 2 0,0"] 1... e4-a7 2. a1-d6'
    assert "a1-d6?" not in lattjo("annotate", stdin=record).out
