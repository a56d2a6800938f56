import pytest

from lattjo_cli.analysis.perft import perft
from tests.support import RULE_SETS, game_of, known, random_record


@pytest.mark.parametrize(("use_kernel", "most"), [(False, 300_000), (True, 20_000_000)])
@pytest.mark.parametrize("row", known("perft"), ids=lambda row: f"{row['game']} {row['rules']}")
def test_counts_equal_the_known_ones(row, use_kernel, most):
    game = game_of(row["game"], row["rules"])
    state = game.parse_position(row["position"]) if row["position"] else game.start()
    counts = [int(count) for count in row["counts_from_depth_1"].split() if int(count) <= most]
    assert [perft(game, state, depth + 1, use_kernel) for depth in range(len(counts))] == counts


@pytest.mark.parametrize(
    ("name", "rules"), [each for each in RULE_SETS if each[0] in ("morris", "halma")]
)
def test_kernel_and_engine_count_alike(name, rules):
    game = game_of(name, rules)
    for _, _, state in list(random_record(game, 1).plies())[::9]:
        assert perft(game, state, 2) == perft(game, state, 2, use_kernel=False)
