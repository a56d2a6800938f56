import pytest

from tests.support import at, known, race_flags


@pytest.mark.parametrize("row", known("race-exact"), ids=lambda row: " ".join(race_flags(row)))
def test_the_exact_odds(lattjo, row):
    got = lattjo("solve", "race", *race_flags(row), "--format", "json").row
    chances = list(map(float, row["win_probability"].split(",")))
    assert got["win_probability"] == pytest.approx(chances, abs=1e-9)
    assert got["expected_plies"] == pytest.approx(float(row["expected_plies"]), abs=1e-7)


def pushed_forward(game, state):
    """The plainest method there is, on the engine."""
    chances, wins, plies = {state: 1.0}, [0.0] * game.players, 0.0
    while (left := sum(chances.values())) > 1e-13:
        plies, following = plies + left, {}
        for state, chance in chances.items():
            for roll in game.legal_moves(state):
                child = game.play(state, roll)
                if outcome := game.outcome(child):
                    wins[outcome.winner - 1] += chance / game.rules.die
                else:
                    following[child] = following.get(child, 0) + chance / game.rules.die
        chances = following
    return wins, plies


@pytest.mark.parametrize(
    ("position", "rules"),
    [
        ("a2/b1 2", "zones: [4, 3], die: 3"),
        ("a0/a0/b1 3", "zones: [1, 4], bounce_hit: knock_out"),
        ("a3/a1 1", "zones: [9, 2], die: 2, bounce_hit: zone_start"),
        ("a1/b2 1", "zones: [3, 4], die: 4, turn: until_next_zone"),
    ],
)
def test_any_position_and_option(lattjo, position, rules):
    got = lattjo("solve", "race", "--position", position, "--rules", rules, "--format", "json").row
    wins, plies = pushed_forward(*at("race", position, rules))
    assert [*got["win_probability"], got["expected_plies"]] == pytest.approx(
        [*wins, plies], abs=1e-9
    )


def test_a_finished_race(lattjo):
    got = lattjo("solve", "race", "--position", "a3/pole 1", "--format", "json").row
    assert (got["win_probability"], got["expected_plies"]) == ([0, 1], 0)


def test_a_case_too_large_is_refused_with_its_size(lattjo):
    run = lattjo("solve", "race", "--players", 4)
    assert (run.code, "450,203,524 states" in run.err, "simulate" in run.err) == (2, True, True)


@pytest.mark.parametrize("limit", [["--time", "0.001"], ["--memory", "1M"]])
def test_a_limit_leaves_it_unknown(lattjo, limit):
    run = lattjo("solve", "race", "--players", 3, *limit, "--format", "json")
    assert (run.code, run.row["status"], run.row["win_probability"]) == (3, "unknown", None)
