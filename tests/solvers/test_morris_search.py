"""The Morris search: its proofs against the tables and a plain minimax, and its play."""

import json
import random
import re

import pytest

from lattjo_cli.games.morris.solver import MorrisSolver
from lattjo_cli.games.morris.tables.probe import Probe
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.solver import Question
from tests.support import (
    RULE_SETS,
    after,
    game_of,
    known,
    plain_minimax,
    random_morris,
    read_one,
    spawn,
)

NO_TABLES = Question(tables=False)
SOLVE = ["solve", "morris", "--format", "json"]


def test_the_portable_network_gives_the_same_search(lattjo):
    call = [*SOLVE, "--variant", "twelve", "--nodes", 30_000]
    with spawn(*call, environment={"LATTJO_PORTABLE": "1"}) as process:
        assert json.loads(process.communicate()[0]) == lattjo(*call).row


def test_a_fixed_search_visits_a_fixed_number_of_nodes(lattjo):
    rows = [
        lattjo(*SOLVE, "--depth", 8, *position).row
        for position in ([], ["--position", known("morris-critical")[0]["position"]])
    ]
    assert [(row["nodes"], row["best"]) for row in rows] == [(69034, "f4"), (3064, "g1-d1")]
    assert lattjo(*SOLVE, "--nodes", 12345).row["nodes"] == 12345


def test_one_search_does_not_change_the_next(lattjo):
    positions = [row["position"] for row in known("morris-critical")[:3]] * 100
    rows = lattjo(*SOLVE, "--nodes", 700, "--position", "-", stdin="\n".join(positions)).rows
    assert rows == rows[:3] * 100


def test_what_search_proves_is_what_the_tables_say():
    game, probe, lots, proved = game_of("morris"), Probe(), random.Random(1), set()
    solver = MorrisSolver(game)
    for _ in range(250):
        sizes, hands = lots.choice([((3, 3), (0, 0)), ((4, 3), (0, 0)), ((2, 2), (1, 1))])
        state = random_morris(lots, *sizes, hands)
        found = solver.analyse(state, Budget(1 << 28, nodes=30_000), NO_TABLES)
        if found.value is not None:
            entry, plies = probe.look_up(state), found.facts["plies"]
            assert found.value == entry.value
            assert plies is None or plies == len(found.line) == (entry.plies or plies)
            assert probe.look_up(game.play(state, found.line[0])).value == -entry.value
            proved.add(plies)
    assert {1, 2, 3, 5} <= proved


@pytest.mark.parametrize("rules", [rules for name, rules in RULE_SETS if name == "morris"])
def test_proofs_hold_under_every_rule_option(rules):
    game, lots, proofs = game_of("morris", rules), random.Random(rules), 0
    solver = MorrisSolver(game)
    wins = plain_minimax(game)
    for _ in range(40):
        states = [game.start()]
        while (moves := game.legal_moves(states[-1])) and len(states) < 200:
            states.append(game.play(states[-1], lots.choice(moves[-3:] + moves[:1])))
        for state in states[-4:-1]:
            found = solver.analyse(state, Budget(1 << 28, depth=3), NO_TABLES)
            assert found.line[0] in game.legal_moves(state)
            if wins(state, state.turn, 1):
                assert found.value == 1
            if found.value:
                proofs += 1
                plies = found.facts["plies"] or int(re.search(r"ply (\d+)", found.explanation)[1])
                assert plies > 4 or wins(
                    state, state.turn if found.value == 1 else 3 - state.turn, plies
                )
    assert proofs


def test_a_win_that_comes_too_late_for_the_quiet_limit_is_not_claimed(lattjo):
    call = [*SOLVE, "--position", "a1,a7,b4,d2/g7,e3,c5 1 0,0", "--no-flying", "--depth", 6]
    assert lattjo(*call).row["value"] == "win"
    call[call.index("--position") + 1] = "a1,a7,c4,d2/g7,e3,g1 1 0,0"
    assert lattjo(*call).row["plies"] == 3
    assert lattjo(*call, "--quiet-limit", 2).row["value"] is None
    assert lattjo(*call, "--endgame-limit", 2).row["value"] is None
    assert lattjo(*call, "--endgame-limit", 3).row["value"] == "win"


def test_the_losing_side_takes_a_draw_by_repetition():
    game = game_of("morris", "repetition: 2")
    start = game.parse_position("a1,d2,f4,g7,b6,c3/a7,e5,d6,g1 2 0,0")
    state = after(game, start, "g1-d1 g7-g4 d1-g1")
    state = after(game, state, "f4-f2 a7-a4 f2-f4")
    found = MorrisSolver(game).analyse(state, Budget(1 << 28, depth=5), NO_TABLES)
    assert game.outcome(game.play(state, found.line[0])).winner is None


def test_it_keeps_the_value_in_most_critical_positions(lattjo):
    critical = known("morris-critical")
    positions = "\n".join(row["position"] for row in critical)
    answers = lattjo(*SOLVE, "--nodes", 10_000, "--position", "-", stdin=positions).rows
    pairs = list(zip(critical, answers, strict=True))
    assert all(answer["value"] in (None, row["value"]) for row, answer in pairs)
    assert sum(answer["best"] in row["good_moves"].split() for row, answer in pairs) >= 370


@pytest.mark.parametrize("limit", [["--nodes", 1], ["--time", 1e-9], ["--memory", 1], ["--hints"]])
def test_there_is_always_a_best_move(lattjo, limit):
    run = lattjo(*SOLVE, "--position", "d2/f4 1 8,5", "--depth", 3, *limit)
    assert (run.code, run.row["status"], run.row["value"]) == (3, "unknown", None)
    assert run.row["best"] in lattjo("moves", "morris", "--position", "d2/f4 1 8,5").out.split()


def test_a_finished_game_has_a_value_and_no_move(lattjo):
    row = lattjo(*SOLVE, "--position", "a1,d1/b2,d2,f2 1 0,0").row
    assert (row["value"], row["plies"], row["best"], row["moves"]) == ("loss", 0, None, [])


def test_annotate_tells_suspected_mistakes_from_proved_ones(lattjo):
    run = lattjo("annotate", "--nodes", 20_000, stdin="1. d2 a7 2. f4 a4 3. g7 a1xd2 *")
    notes = read_one(run.out).record.line.notes
    assert run.code == 0 and "no proof" in run.err and "??" not in run.out
    assert ("?",) in notes[5] and "a1 seems better" in notes[5][1].text
    endgame = '[Position "a1,a4,d6/b2,d2,g4 1 0,0"]\n1. d6-e5 g4-f2xe5 0-1'
    assert "d6-e5??" in lattjo("annotate", "--nodes", 20_000, stdin=endgame).out


def test_annotating_again_replaces_the_guesses_and_keeps_the_users_marks(lattjo):
    record = "1. d2? {mine} a7 2. f4 a4 3. g7 a1xd2 *"
    rough = lattjo("annotate", "--nodes", 1000, stdin=record).out
    fine = lattjo("annotate", "--nodes", 20_000, stdin=record).out
    assert rough != fine == lattjo("annotate", "--nodes", 20_000, stdin=rough).out
    assert "d2? {mine}" in fine


def test_a_slide_over_two_moves_is_marked_though_neither_loses_enough(lattjo):
    game = "1. d6 d2 2. b4 b6 3. f4 d5 4. b2 c4 5. a4 *"
    rows = lattjo("annotate", "--nodes", 100_000, "--format", "json", stdin=game).rows
    assert [row["move"] for row in rows if row["mark"]] == ["b2", "a4"]
    assert all(row["score_before"] - row["score_after"] < 0.45 for row in rows)
