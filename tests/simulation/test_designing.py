"""Points, heatmaps, sweeps, and checkpoints that grow."""

import math
import random
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from lattjo_cli.analysis.statistics import wilson
from lattjo_cli.analysis.sweeps import for_choosing


@pytest.mark.parametrize(
    ("record", "counts"),
    [
        (
            "1. d2 d6 2. f2 f6 3. b2xf6 f6 *",
            {"d2": [1, 0], "d6": [1, 0], "f2": [1, 0], "b2": [1, 0], "f6": [2, 1]},
        ),
        (
            '[Game "solitaire"] 1. d2-d4 2. f3-d3 3. e1-e3 4. e4-e2 5. c1-e1-e3 *',
            {"d4": [1, 0], "d3": [1, 0], "e3": [2, 0], "e2": [1, 0], "e1": [1, 0]},
        ),
        ('[Game "race"] [Rules "zones: [4, 3]"] 1. 2 2 2. 5 *', {"a2": [2, 1], "a3": [1, 1]}),
    ],
)
@pytest.mark.parametrize("note", ["", "{as the referee reads it} "])
def test_points_count_where_plies_end_and_things_happen(lattjo, record, counts, note):
    text = record.replace("1. ", f"{note}1. ")
    text = text.replace("2. ", "7. ", 1) if note else text
    rows = lattjo("stats", "--points", "--format", "json", stdin=text).rows
    assert {row["point"]: [row["visits"], row["events"]] for row in rows if row["visits"]} == counts
    assert len(rows) in (24, 33, 8)


@pytest.mark.parametrize(
    "game", [["morris", "--double-mill", "two"], ["halma"], ["solitaire"], ["race"]]
)
def test_points_add_up_and_both_commands_draw_the_same(lattjo, game):
    flags = ["--n", 20, "--records", "games", "--heatmap", "played.svg", "--format", "json"]
    summary = lattjo("simulate", *game, *flags).row
    rows = lattjo("stats", "games", "--points", "--heatmap", "read.svg", "--format", "json").rows
    assert sum(row["visits"] for row in rows) == round(20 * summary["plies"]["mean"])
    for event, mean in summary["events"].items():
        assert sum(row[event] for row in rows) == round(20 * mean)
    assert Path("played.svg").read_text() == Path("read.svg").read_text()
    titles = [each.text for each in ElementTree.parse("read.svg").iterfind(".//{*}title")]
    assert f"{rows[5]['point']}: {rows[5]['visits']:,}" in titles


def test_the_track_leads_one_way_from_each_space(lattjo):
    picture = lattjo("rules", "race", "--zones", "3,1,2", "--format", "svg").out
    assert picture.count("rotate(") == 6
    assert "-> b0" in lattjo("replay", "--game", "race", stdin="1. 3").out


SWEEP = """{command: simulate, game: race, seed: 1, n: 2000,
    sweep: {zones: [[9, 9], [3]], players: [4, 1]}}"""


@pytest.mark.parametrize(
    ("key", "column", "sign"),
    [("rounds", "rounds", 1), ("-lead changes", "lead_changes", -1), ("players", "sweep", 1)],
)
def test_a_sweep_is_sorted(lattjo, key, column, sign):
    rows = lattjo("run", "-", "--sort", key, "--format", "json", stdin=SWEEP).rows
    values = [sign * (row[column] if column != "sweep" else row[column][key]) for row in rows]
    assert values == sorted(values) and len(set(values)) > 1


def test_a_sweep_shows_what_to_choose_by(lattjo):
    rows = lattjo("run", "-", "--sort", "gap", "--format", "json", stdin=SWEEP).rows
    assert [row["gap"] is None for row in rows] == [False, False, True, True]
    rates = [seat["rate"] for seat in rows[1]["seats"]]
    assert (
        rows[1]["gap"] == pytest.approx(max(rates) - min(rates)) and rows[0]["gap"] < rows[1]["gap"]
    )
    assert rows[0]["rounds"] == pytest.approx(rows[0]["plies"]["mean"] / 4)
    text = lattjo("run", "-", "--plot", "plot.svg", stdin=SWEEP).out
    for words in ("rounds", "lead changes", "largest gap"):
        assert words in text and words in Path("plot.svg").read_text()
    assert "did you mean gap?" in lattjo("run", "-", "--check", "--sort", "gpa", stdin=SWEEP).err


@pytest.mark.parametrize("chances", [[0.25] * 4, [0.3, 0.25, 0.25, 0.2], [0.45, 0.4, 0.15]])
def test_the_gap_s_interval_holds_the_true_gap(chances):
    lots, held = random.Random(1), 0
    seats = range(2 if len(chances) == 3 else 4)
    true = max(chances[: len(seats)]) - min(chances[: len(seats)])
    for _ in range(400):
        wins = Counter(lots.choices(range(len(chances)), chances, k=400))
        rates = [{"rate": wins[seat] / 400, "ci95": wilson(wins[seat], 400)} for seat in seats]
        low, high = for_choosing({"seats": rates, "plies": {"mean": math.pi}})["gap_ci95"]
        held += low <= true <= high
    assert held >= 0.93 * 400


@pytest.mark.parametrize(
    ("job", "few", "is_kept"),
    [
        ("command: simulate, game: race, records: games", 101, True),
        ("command: simulate, game: race, heatmap: map.svg, sweep: {die: [4, 6]}", 101, True),
        ("command: simulate, game: race, records: games, sweep: {die: [4, 6]}", 101, False),
        ("command: simulate, game: morris, order: rotate, records: '-'", 101, False),
        ("command: simulate, game: morris, order: rotate", 102, True),
        (
            "command: tournament, game: morris, bot: [greedy, greedy, greedy], records: games",
            6,
            True,
        ),
    ],
)
def test_a_finished_checkpoint_is_extended_to_the_same_bytes(lattjo, job, few, is_kept):
    def run(games, checkpoint):
        text = f"{{{job}, seed: 1, jobs: 1, format: json, n: {games}, checkpoint: {checkpoint}}}"
        ran = lattjo("run", "-", stdin=text)
        return ran, [Path(it).read_text() for it in ("games", "map.svg") if Path(it).exists()]

    fresh, files = run(2 * few, "other")
    run(few, "kept")
    grown, grown_files = run(2 * few, "kept")
    assert (grown.out, grown_files) == (fresh.out, files)
    assert ("resuming" in grown.err, "played again" in grown.err) == (is_kept, not is_kept)
    assert "it has more games" in run(few, "kept")[0].err
