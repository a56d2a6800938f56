"""Time odds, what bots say of their moves, and adjudication."""

import io
import re
import sys
import time
from pathlib import Path

import chess.pgn
import pytest

import lattjo_cli
from lattjo_cli.bots.clock import Clock, control_of
from lattjo_cli.bots.ugi import _evaluation_in
from lattjo_cli.notation.move_info import Evaluation, comment_of, evaluations_in
from lattjo_cli.notation.results import winner_of
from tests.support import FIXTURES, ROOT, read

ENGINE = f"{sys.executable} {ROOT / 'tests/simulation/scripted_engine.py'} behave"
SEARCHES = "--bot", "search:nodes=2000", "--bot", "search:nodes=30"


def games_of(lattjo, *flags, game="morris", command="simulate"):
    ran = lattjo(command, game, "--seed", 1, "--jobs", 1, "--records", "games", *flags)
    assert ran.code == 0, ran.err
    checked = read(Path("games").read_text())
    assert [each.problems for each in checked] == [[]] * len(checked)
    return [each.record for each in checked]


def test_a_clock_renews_after_its_moves_and_keeps_what_is_left(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    clock, seen = Clock([control_of("2/10+1"), control_of("1/3")]), []
    for seconds in (4, 4, 1, 15):
        clock.start(1)
        seen.append((clock.moves_to_go, clock.left[0]))
        assert clock.allotment < clock.left[0]
        now[0] += seconds
        is_in_time = clock.stop()
    assert seen == [(2, 10), (1, 7), (2, 14), (1, 14)] and not is_in_time
    assert list(map(str, clock.controls)) == ["2/10+1", "1/3"]


def test_each_bot_keeps_its_clock_in_either_seat(lattjo):
    flags = "--bot", f"engine:name=E {ENGINE}", "--bot", "random", "--engine-log", "log"
    clocks = "--bot-clock", "40/600", "--bot-clock", "30+2"
    first, second = games_of(lattjo, *flags, *clocks, "--n", 2, "--order", "rotate")
    assert (first.tags["TimeControl1"], first.tags["TimeControl2"]) == ("40/600", "30+2")
    assert (second.tags["TimeControl1"], second.tags["TimeControl2"]) == ("30+2", "40/600")
    log = Path("log").read_text()
    assert "go p1time 600000 p2time 30000 p1inc 0 p2inc 2000 movestogo 40\n" in log
    assert re.search(r"p2time 600000 p1inc 2000 p2inc 0 movestogo 40\n", log)
    assert "movestogo 39" in log


def test_twins_are_named_by_their_clocks_and_a_job_gives_entrants_theirs(lattjo):
    flags = "--bot", "greedy", "--bot", "greedy", "--bot-clock", 5, "--bot-clock", "1/2", "--n", 2
    record = games_of(lattjo, *flags, command="tournament")[0]
    assert [record.player(1), record.player(2)] == ["greedy at 5+0", "greedy at 1/2"]
    entrants = [{"name": "A", "clock": "40/60"}, "B"]
    lattjo_cli.simulate("morris", entrants=entrants, clock=9, n=1, order="listed", records="games")
    assert '[TimeControl1 "40/60"]\n[TimeControl2 "9+0"]' in Path("games").read_text()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["morris", "--bot-clock", 5], "given 1 time for 2 bots"),
        (["morris", "--bot-clock", 5, "--bot-clock", 6, "--clock", 1], "another clock"),
        (["morris", "--clock", "0/60"], "as in 40/60"),
        (["morris", "--clock", "40/"], "as in 40/60"),
        (["morris", "--adjudicate-moves", 2], "needs --adjudicate score"),
        (["morris", "--move-info"], "give --records too"),
        (["morris", "--adjudicate", "score"], "greedy gives none"),
        (["halma", "--adjudicate", "tables"], "no tables hold for halma"),
        (["morris", "--variant", "morabaraba", "--adjudicate", "tables"], "no tables hold"),
        (["race", "--adjudicate", "tables"], "two players who choose"),
        (["morris", "--bot", "engine:dir=nowhere ./bot"], "there is no folder 'nowhere'"),
        (["morris", "--bot", "engine:dir=/ ./bot"], "no program './bot' in /"),
    ],
)
def test_a_bad_match_says_why(lattjo, flags, words):
    ran = lattjo("simulate", *flags)
    assert ran.code == 2 and words in ran.err


def test_a_sweep_shows_clocks_as_it_always_has(lattjo):
    job = "{command: simulate, game: morris, n: 1, sweep: {clock: [1+0.1, 40/3]}}"
    rows = lattjo("run", "-", "--format", "json", stdin=job).rows
    assert [row["sweep"]["clock"] for row in rows] == [[1, 0.1], "40/3"]


def test_missing_tables_are_pointed_out(lattjo):
    flags = "simulate", "morris", "--n", 1, "--adjudicate", "tables"
    assert "some tables are not built" in lattjo(*flags).err
    assert lattjo(*flags, "--pieces", 3).err == ""


def test_an_engine_runs_in_its_folder_as_seen_from_the_job(lattjo):
    Path("jobs/work").mkdir(parents=True)
    Path("jobs/work/bot").write_text(f"#!/bin/sh\ntouch was-here\nexec {ENGINE}\n")
    Path("jobs/work/bot").chmod(0o755)
    job = "command: simulate\ngame: morris\nn: 1\nbot: ['engine:dir=work ./bot', random]"
    Path("jobs/job.yaml").write_text(job)
    assert lattjo("run", "jobs/job.yaml", "--allow-code").code == 0
    assert Path("jobs/work/was-here").exists()


@pytest.mark.parametrize(
    ("line", "evaluation"),
    [
        ("info depth 7 seldepth 9 score cp -35 pv d2", Evaluation(-0.35, 0, 7)),
        ("info  score  mate -3\tdepth 5", Evaluation(-100, -3, 5)),
        ("info depth 7 multipv 1 score cp 10", Evaluation(0.1, 0, 7)),
        ("info depth 7 multipv 2 score cp 10", None),
        ("info depth 7 score cp 100 lowerbound", None),
        ("info string my score cp 5", None),
    ],
)
def test_what_an_engine_says_of_its_move(line, evaluation):
    assert _evaluation_in(line) == evaluation


def test_python_chess_reads_the_comments():
    comments = comment_of(Evaluation(-0.35, 0, 12), 3725.25), comment_of(Evaluation.of_mate(3), 0)
    text = "1. e4 {{{}}} e5 {{{}}} *".format(*(each.text for each in comments))
    first, second = chess.pgn.read_game(io.StringIO(text)).mainline()
    assert (first.eval().white().score(), first.eval_depth(), first.emt()) == (-35, 12, 3725.25)
    assert (second.eval().white().mate(), second.emt()) == (3, 0)


def test_move_info_is_for_seat_1_and_the_same_from_an_engine(lattjo):
    engine = f"engine:nodes=2000 {sys.executable} -m lattjo_cli engine morris"
    flags = "--n", 2, "--opening-plies", 2, "--bot", "search:nodes=30"
    plain = games_of(lattjo, *flags, "--bot", "search:nodes=2000")
    records = games_of(lattjo, *flags, "--bot", "search:nodes=2000", "--move-info")
    assert [it.line.moves for it in records] == [it.line.moves for it in plain]
    for record, other in zip(
        records, games_of(lattjo, *flags, "--bot", engine, "--move-info"), strict=True
    ):
        evaluations = dict(evaluations_in(record))
        assert list(evaluations) == list(range(3, len(record.line.moves) + 1))
        last = list(evaluations.values())[-2:]
        assert [each.log_odds > 0 for each in last] == [record.result == "1-0"] * 2
        assert [it.log_odds for _, it in evaluations_in(other)] == [
            it.log_odds for it in evaluations.values()
        ]


def test_a_run_of_jumps_has_one_comment(lattjo):
    (record,) = games_of(lattjo, "--bot", "search", "--n", 1, "--move-info", game="solitaire")
    assert list(record.line.notes) == list(range(1, len(record.line.tokens) + 1))
    assert len(record.line.tokens) < len(record.line.moves)


def test_the_graph_draws_a_records_own_evaluations(lattjo):
    game = "1. d2 {[%eval -2.2,9] [%emt 0:01:01.5]} d6 {<b> [%eval #4]} 2. a1 {[%eval #0]} *"
    page = lattjo("replay", "--format", "html", stdin=game).out
    assert "ply 1: about -0.80 for White" in page and "ply 2: about +1.00 for White" in page
    assert "ply 3: about -1.00" not in page
    assert "-2.20/9 61.5 s" in lattjo("replay", "--format", "sheet", stdin=game).out
    assert "-2.20/9 61.5 s" in page and "&lt;b&gt; #4" in page


def test_the_tables_end_a_game_as_soon_as_all_is_placed(lattjo):
    flags = "--variant", "five", "--bot", "random", "--n", 40, "--adjudicate", "tables"
    adjudicated = [it for it in games_of(lattjo, *flags) if it.termination]
    assert len(adjudicated) > 30 and {it.result for it in adjudicated} > {"1/2-1/2"}
    for record in adjudicated:
        assert record.tags["Termination"] == "adjudication: tables" and len(record.line.moves) == 10
        (row,) = lattjo_cli.probe([record.end()], variant="five")
        assert record.result == {"win": "1-0", "draw": "1/2-1/2", "loss": "0-1"}[row["value"]]


def test_a_win_that_the_drawing_rules_spoil_is_not_given(lattjo):
    lattjo("tables", "build", "--pieces", 3)
    rows = lattjo("tables", "sample", "--table", "3v3", "--seed", 1, "--format", "json").rows
    position = next(row["position"] for row in rows if row["value"] == "win" and row["plies"] > 8)
    flags = "--pieces", 3, "--position", position, "--n", 1, "--adjudicate", "tables"
    assert games_of(lattjo, *flags)[0].result != "1/2-1/2"
    assert games_of(lattjo, *flags, "--quiet-limit", 2)[0].result == "1/2-1/2"


def test_bots_that_agree_end_a_game_early(lattjo):
    flags = *SEARCHES, "--n", 6, "--move-info"
    whole = games_of(lattjo, *flags)
    short = games_of(lattjo, *flags, "--adjudicate", "score", "--adjudicate-moves", 2)
    ended = [pair for pair in zip(short, whole, strict=True) if pair[0].termination]
    assert len(ended) > 3
    for record, full in ended:
        plies, sign = len(record.line.moves), {1: 1, 2: -1}[winner_of(record.result, 2)]
        assert record.tags["Termination"] == "adjudication: score"
        assert record.line.moves == full.line.moves[:plies] != full.line.moves
        scores = [sign * each.log_odds for _, each in evaluations_in(record)]
        assert min(scores[-4:]) >= 3 > scores[-5]


def test_a_level_game_is_drawn_from_move_40(lattjo):
    flags = "--pieces", 4, "--bot", "perfect", "--n", 1, "--adjudicate", "score"
    (record,) = games_of(lattjo, *flags)
    assert (record.result, len(record.line.moves)) == ("1/2-1/2", 80)


@pytest.mark.parametrize("more", [["--move-info"], ["--adjudicate", "tables"], ["--clock", "40/9"]])
def test_a_checkpoint_knows_these_options(lattjo, more):
    call = "simulate", "morris", "--pieces", 3, "--n", 2, "--clock", 9, "--checkpoint", "kept"
    assert lattjo(*call, "--records", "games").code == 0
    assert lattjo(*call, "--records", "games", *more).code == 2


def test_the_api_ranks_and_annotates_as_the_commands_do(lattjo):
    flags = "--bot", "random", "--bot", "greedy", "--n", 4, "--seed", 1, "--format", "json"
    ranked = lattjo_cli.tournament("morris", bot=["random", "greedy"], n=4, seed=1)
    assert ranked == lattjo("tournament", "morris", *flags).row
    path = FIXTURES / "valid/morris.txt"
    rows = lattjo("annotate", path, "--nodes", 50, "--format", "json").rows
    assert list(lattjo_cli.annotate(path, nodes=50)) == rows
    (record,) = lattjo_cli.read_records(path)
    assert list(lattjo_cli.annotate(record, nodes=50)) == [it | {"file": None} for it in rows]
    with pytest.raises(lattjo_cli.RecordError, match="morris-protected"):
        list(lattjo_cli.annotate(FIXTURES / "invalid/morris-protected.txt"))
