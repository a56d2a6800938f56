"""Bots' specs, the search bot's play, and users' own bots."""

from pathlib import Path

import pytest

from tests.support import RULE_SETS, read, spawn

FIRST_MOVE = "def choose(game, state):\n    return game.legal_moves(state)[0]\n"


def match(lattjo, game, *bots, n=20, more=()):
    seats = [part for bot in bots for part in ("--bot", bot)]
    return lattjo("simulate", game, *seats, "--n", n, "--seed", 1, "--format", "json", *more)


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        ("serch", "did you mean search?"),
        ("level4", "did you mean level:4?"),
        ("search:dept=3", "did you mean depth?"),
        ("search:depth", "needs one value for depth"),
        ("search:depth=0", "depth must be from 1 to 100"),
        ("search:time=soon", "'soon' is not a number"),
        ("greedy:fast", "takes no settings"),
        ("human", "lattjo play"),
        ("python:bot.py", "python:FILE:FUNCTION"),
        ("python:absent.py:choose", "can't read the bot absent.py"),
    ],
)
def test_a_bad_spec_is_explained(lattjo, spec, said):
    run = match(lattjo, "morris", spec)
    assert run.code == 2 and said in run.err


@pytest.mark.parametrize(("name", "rules"), [each for each in RULE_SETS if each[0] != "solitaire"])
def test_search_plays_legal_games_under_every_rule_option(lattjo, name, rules):
    more = ["--rules", rules, "--records", "games.txt", "--max-plies", 60, "--jobs", 1]
    assert match(lattjo, name, "search:nodes=200", n=2, more=more).code == 0
    assert lattjo("validate", "games.txt").code == 0


@pytest.mark.parametrize(
    ("game", "bot"), [("morris", "search:depth=4"), ("halma", "search:nodes=5000")]
)
def test_search_beats_greedy(lattjo, game, bot):
    row = match(lattjo, game, bot, "greedy").row
    wins = {each["name"]: each["wins"] for each in row["entrants"]}
    assert wins[bot] >= 18 and wins["greedy"] == 0


def test_search_finishes_a_game_of_three_ahead_of_greedy(lattjo):
    row = match(lattjo, "halma", "search:nodes=2000", "greedy", "greedy", more=["--players", 3]).row
    assert row["entrants"][0]["wins"] >= 14 and row["unfinished"] == 0


@pytest.mark.parametrize("bot", ["search", "perfect"])
def test_in_solitaire_the_bot_is_the_solver(lattjo, bot):
    assert match(lattjo, "solitaire", bot, n=2).row["pegs_left"] == {"1": 2}
    lost = match(lattjo, "solitaire", bot, n=2, more=["--board", "french", "--vacancy", "d4"])
    assert lost.row["seats"][0]["wins"] == 0


def test_halma_has_no_perfect_bot(lattjo):
    assert "halma is not solved" in match(lattjo, "halma", "perfect").err


@pytest.mark.parametrize("game", ["morris", "halma"])
def test_searched_games_are_the_same_on_any_number_of_cores(lattjo, game):
    more = ["--records", "-", "--max-plies", 50, "--jobs"]
    one, two = (match(lattjo, game, "search:nodes=300", n=6, more=[*more, n]) for n in (1, 2))
    assert one == two and len({str(each.record.line) for each in read(one.out)}) == 3


def test_an_own_bot_may_answer_with_a_token_and_its_random_follows_the_seed(lattjo):
    Path("bot.py").write_text(
        "import random\ndef choose(game, state):\n"
        "    return game.format_move(state, random.choice(game.legal_moves(state))).upper()\n"
    )
    runs = [match(lattjo, "morris", "python:bot.py:choose", more=["--jobs", n]) for n in (1, 2)]
    assert runs[0] == runs[1] and runs[0].row["plies"]["sd"] > 0


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1 / 0", "crashed in position '-/- 1 9,9': bot.py:2: ZeroDivisionError"),
        ("raise SystemExit(0)", "crashed in position '-/- 1 9,9': bot.py:2: SystemExit"),
        ("raise BaseException", "crashed in position '-/- 1 9,9': bot.py:2: BaseException"),
        ("return 'd4'", "illegal move in position '-/- 1 9,9': 'd4': there is no point d4"),
        ("pass", "illegal move in position '-/- 1 9,9': it returned None; return one"),
        ("return (", "can't be loaded: bot.py:2: SyntaxError"),
    ],
)
def test_an_own_bots_fault_is_named_with_the_position(lattjo, body, said, jobs):
    Path("bot.py").write_text(f"def choose(game, state):\n    {body}\n")
    more = ["--jobs", jobs, "--opening-plies", 0]
    run = match(lattjo, "morris", "python:bot.py:choose", more=more)
    assert (run.code, run.out) == (2, "") and said in run.err


def test_a_misspelt_function_gets_a_suggestion(lattjo):
    Path("bot.py").write_text(FIRST_MOVE)
    assert "did you mean choose?" in match(lattjo, "morris", "python:bot.py:chose").err


def test_what_an_own_bot_prints_goes_to_standard_error(tmp_path):
    noise = "    print('thinking'); __import__('os').write(1, b'aloud')\n"
    (tmp_path / "bot.py").write_text(
        "print('loading')\n" + FIRST_MOVE.replace(":\n", ":\n" + noise)
    )
    call = ["simulate", "morris", "--bot", "python:bot.py:choose", "--n", 4, "--max-plies", 6]
    with spawn(*call, "--format", "json", cwd=tmp_path) as process:
        out, err = process.communicate()
    assert out.startswith(b"{") and out.count(b"\n") == 1
    assert all(word in err for word in (b"loading", b"thinking", b"aloud"))


@pytest.mark.parametrize(
    "key",
    [
        "bot: python:bot.py:choose",
        "entrants: [{bot: 'python:bot.py:choose'}, B]",
        "sweep: {bot: [greedy, 'python:bot.py:choose']}",
    ],
)
def test_a_job_file_runs_code_only_when_allowed(lattjo, key):
    Path("jobs").mkdir()
    Path("jobs/bot.py").write_text("open('ran', 'w').close()\n" + FIRST_MOVE)
    Path("jobs/job.yaml").write_text(f"command: simulate\ngame: morris\nn: 2\nmax_plies: 9\n{key}")
    for call in ["run", "jobs/job.yaml"], ["simulate", "--config", "jobs/job.yaml"]:
        run = lattjo(*call)
        assert run.code == 2 and "job.yaml:5" in run.err and "--allow-code" in run.err
    assert not Path("ran").exists()
    assert lattjo("run", "jobs/job.yaml", "--allow-code").code == 0


def test_a_checkpoint_is_refused_once_the_bot_has_changed(lattjo):
    Path("bot.py").write_text("from first_move import choose")
    Path("first_move.py").write_text(FIRST_MOVE)
    more = ["--checkpoint", "run.json", "--max-plies", 9]
    assert match(lattjo, "morris", "python:bot.py:choose", more=more).code == 0
    Path("first_move.py").write_text(FIRST_MOVE.replace("0", "-1"))
    assert "another job" in match(lattjo, "morris", "python:bot.py:choose", more=more).err


def test_what_an_own_bot_remembers_lasts_for_one_game(lattjo):
    Path("bot.py").write_text(
        "calls = []\ndef choose(game, state):\n    calls.append(state)\n"
        "    moves = game.legal_moves(state)\n    return moves[len(calls) % len(moves)]\n"
    )
    one, two = (match(lattjo, "morris", "python:bot.py:choose", more=["--jobs", n]) for n in (1, 2))
    assert one == two and one.code == 0
