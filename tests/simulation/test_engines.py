"""Programs as bots, clocks, and forfeits."""

import os
import re
import shlex
import signal
import sys
import time
from pathlib import Path

import pytest

from lattjo_cli.bots.clock import Clock, TimeControl
from lattjo_cli.bots.kinds import KINDS
from tests.support import COMMAND, read, spawn

SCRIPT = shlex.join([sys.executable, str(Path(__file__).with_name("scripted_engine.py"))])
OURS = shlex.join([*COMMAND, "engine"])
SHORT = ["--max-plies", 12, "--seed", 1, "--order", "rotate", "--jobs", 1]


def against_random(lattjo, bot, *more):
    return lattjo("simulate", "morris", "--bot", bot, "--bot", "random", *SHORT, *more)


def sent(log="log"):
    return re.findall(r"(?m)^\S+ .* \[\d+\] < (.*)$", Path(log).read_text())


def is_alive(pid):
    stat = Path(f"/proc/{pid}/stat")
    try:
        return stat.read_text().rpartition(") ")[2][0] not in "ZX"
    except OSError:
        return False


def wait_for(condition):
    deadline = time.perf_counter() + 30
    while not condition():
        assert time.perf_counter() < deadline
        time.sleep(0.02)


def test_the_exchange_has_the_rules_the_whole_history_and_one_process(lattjo):
    bot = f"engine:'hash size=4' name=Mine depth=3 {SCRIPT} behave"
    flags = ["--repetition", 3, "--n", 4, "--engine-log", "log", "--records", "games"]
    ran = against_random(lattjo, bot, *flags, "--format", "json")
    assert [each["name"] for each in ran.row["entrants"]] == ["Mine", "random"]
    lines = sent()
    assert lines[:8] == [
        "ugi",
        "setoption name Rules value repetition: 3",
        "setoption name Hash Size value 4",
        "isready",
        "uginewgame",
        "isready",
        "position startpos",
        "go depth 3",
    ]
    assert (lines.count("ugi"), lines.count("uginewgame"), lines[-1]) == (1, 4, "quit")
    moves = read(Path("games").read_text())[-1].record.line.moves
    assert lines[-3] == f"position startpos moves {' '.join(map(str, moves[:-1]))}"


@pytest.mark.parametrize(
    ("game", "flags", "search"),
    [
        ("morris", ["--pieces", 4, "--position", "d2/d6 1 3,3"], "depth=3"),
        ("halma", ["--players", 3, "--size", 2, "--pieces", 3], "nodes=300"),
        ("solitaire", ["--pattern", "cross"], "depth=1"),
    ],
)
def test_our_own_engine_plays_as_search_does(lattjo, game, flags, search):
    def moves(bot):
        lattjo("simulate", game, *flags, "--bot", bot, *SHORT, "--n", 3, "--records", "games")
        return [each.record.line.moves for each in read(Path("games").read_text())]

    # It is told its game and its rules.
    assert moves(f"engine:{search} {OURS} race") == moves(f"search:{search}")


def test_every_seat_has_a_clock(lattjo):
    bots = ["--bot", f"engine:depth=1 {OURS} halma", "--bot", "greedy", "--bot", "greedy"]
    flags = ["--players", 3, "--clock", "60+2", "--n", 1, "--engine-log", "log"]
    assert lattjo("simulate", "halma", *bots, *SHORT, *flags).code == 0
    first, second, *_ = [line for line in sent() if line.startswith("go")]
    times = "p1time 60000 p2time 60000 p3time 60000"
    assert first == f"go {times} p1inc 2000 p2inc 2000 p3inc 2000 depth 1"
    assert all(60000 < int(each) <= 62000 for each in re.findall(r"time (\d+)", second))


@pytest.mark.parametrize(
    ("deed", "kind", "cause"),
    [
        ("hang", "timeout", "no move within 1 s and the margin of 0.1 s"),
        ("complain", "timeout", "no move within 1 s"),
        ("crash", "crash", "its process exited with code 1: out of cheese"),
        ("illegal", "illegal move", "'z9': there is no point z9"),
        ("flood", "flood", "16 MiB came with no answer"),
        ("endless", "flood", "16 MiB came with no answer"),
    ],
)
def test_a_fault_loses_only_that_game(lattjo, deed, kind, cause):
    flags = ["--n", 3, "--move-time", 1 if kind == "timeout" else 60, "--engine-log", "log"]
    flags += ["--on-fault", "forfeit", "--records", "games", "--format", "json"]
    ran = against_random(lattjo, f"engine:{SCRIPT} {deed} 2", *flags)
    assert (ran.code, ran.row["forfeits"], ran.row["unfinished"]) == (0, 1, 2)
    assert [each["forfeits"] for each in ran.row["entrants"]] == [1, 0]
    assert f"forfeits game 2 by {kind}: {cause}" in ran.err
    games = read(Path("games").read_text())
    assert [(each.problems, each.result, each.tag("Termination")) for each in games] == [
        ([], "*", "ply limit"),
        ([], "1-0", f"forfeit: {kind}"),
        ([], "*", "ply limit"),
    ]
    assert cause in games[1].record.line.notes[1][0].text
    assert sent().count("ugi") == 2
    assert Path("log").stat().st_size < 3 << 20 and "\x1b" not in Path("log").read_text()
    assert lattjo("stats", "games", "--format", "json").row == ran.row
    if deed == "hang":
        wait_for(lambda: not any(map(is_alive, Path("pids").read_text().split())))


def test_simulate_stops_at_a_fault_unless_it_is_told_otherwise(lattjo):
    ran = against_random(lattjo, f"engine:{SCRIPT} crash", "--engine-log")
    assert (ran.code, ran.out) == (2, "")
    assert "crashed in position '-/- 1 9,9': its process exited with code 1" in ran.err
    assert "] ! out of cheese" in ran.err


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("jobs", [1, 2])
def test_no_engine_outlives_the_run(tmp_path, ending, jobs):
    bots = ["--bot", f"engine:depth=1 {SCRIPT} hang", "--bot", "random"]
    pids = tmp_path / "pids"
    with spawn("tournament", "morris", *bots, "--jobs", jobs, cwd=tmp_path) as process:
        wait_for(lambda: pids.exists() and len(pids.read_text().split()) == 2 * jobs)
        process.send_signal(ending)
        assert process.communicate()[1] == b""
    wait_for(lambda: not any(map(is_alive, pids.read_text().split())))


SHELL_ENGINE = """
moves="a1 b2 c3 d5 f6 g7"
while read command rest; do case $command in
  ugi) echo ugiok;;
  isready) echo readyok;;
  go) eval "$1"; set -- "$1" $moves; echo bestmove $2; moves=${moves#* };;
esac; done
"""
LINGER = "sh -c 'echo $$ >> pids; exec sleep 600'"
AWAIT = "until [ -s pids ]; do sleep 0.01; done"


def shell_engine(deed, launcher=""):
    Path("engine.sh").write_text(SHELL_ENGINE)
    return f"engine:depth=1 {launcher} sh engine.sh {shlex.quote(deed)}"


def none_is_left():
    wait_for(lambda: not any(map(is_alive, Path("pids").read_text().split())))


@pytest.mark.parametrize(
    ("launcher", "deed"),
    [
        ("""sh -c 'timeout 600 "$@"; exit' -""", LINGER),
        ("setsid", LINGER),
        ("", f"(setsid {LINGER} &); sleep 600"),
        ("", f"env -i setsid {LINGER}"),
    ],
)
def test_a_hang_is_ended_in_any_group_or_session(lattjo, launcher, deed):
    ran = against_random(lattjo, shell_engine(deed, launcher), "--move-time", 0.3)
    assert (ran.code, "ran out of time" in ran.err) == (2, True)
    none_is_left()


@pytest.mark.parametrize(
    ("launcher", "deed", "words"),
    [
        ("", f"{LINGER} & {AWAIT}; exit 3", "exited with code 3"),
        ("", f"setsid {LINGER} & {AWAIT}; exit 0", "exited with code 0"),
        ("setsid", f"{LINGER} & {AWAIT}; exit 3", "has ended"),
        ("", f"exec >&-; {LINGER}", "closed its output\n"),
    ],
)
def test_a_crash_is_noticed_whoever_holds_the_pipe(lattjo, monkeypatch, launcher, deed, words):
    monkeypatch.setattr("lattjo_cli.bots.process._SECONDS_TO_LEAVE", 0.3)
    assert f"its process {words}" in against_random(lattjo, shell_engine(deed, launcher)).err
    none_is_left()


def test_the_wait_ends_even_if_the_pipe_s_holder_is_not_found(lattjo, monkeypatch):
    monkeypatch.setattr("lattjo_cli.bots.process._SECONDS_TO_LEAVE", 0.1)
    bot = shell_engine(f"(env -i setsid {LINGER} &); {AWAIT}; exit 3")
    try:
        assert "exited with code 3" in against_random(lattjo, bot).err
    finally:
        os.kill(int(Path("pids").read_text()), signal.SIGKILL)


def test_an_own_bot_s_crash_is_noticed_while_its_fork_lives(lattjo):
    Path("bot.py").write_text(
        "import os, time\ndef f(game, state):\n"
        "    if pid := os.fork(): print(pid, file=open('pids', 'w'), flush=True); os._exit(3)\n"
        "    os.setsid(); time.sleep(600)"
    )
    assert "exited with code 3" in against_random(lattjo, "python:bot.py:f").err
    none_is_left()


def test_no_other_session_outlives_a_killed_run(lattjo):
    bots = ["--bot", shell_engine(f"setsid {LINGER}"), "--bot", "random"]
    with spawn("simulate", "morris", *bots, "--jobs", 1) as process:
        wait_for(lambda: Path("pids").exists() and Path("pids").read_text())
        process.kill()
    none_is_left()


@pytest.mark.parametrize("launcher", ["", "setsid"])
def test_a_second_bestmove_is_not_the_next_answer(lattjo, launcher):
    bot = shell_engine("sleep 0.06; echo bestmove ${moves%% *}", launcher)
    ran = against_random(lattjo, bot, "--n", 1, "--max-plies", 5, "--records", "-")
    assert [str(move) for move in read(ran.out)[0].record.line.moves[::2]] == ["a1", "b2", "c3"]


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("engine:no-such-program", "there is no program 'no-such-program'"),
        ("engine:notes.txt", "put its interpreter before it"),
        ("engine:", "needs a command"),
        ("engine:depth=0 cat", "depth must be from 1"),
        ("engine:'cat", "no closing quotation"),
        ("./mine", "a program is engine:COMMAND"),
        (f"engine:{sys.executable} absent.py", "exited with code 2"),
        ("engine:sh -c '(echo Error: x; echo v20) >&2; exit 1'", "code 1: Error: x"),
        (f"engine:Hash=1 {SCRIPT} behave", "has no option 'Hash'; choose from Rules or Hash Size"),
    ],
)
def test_an_engine_that_can_t_begin_is_an_error_and_no_forfeit(lattjo, bot, words):
    Path("notes.txt").touch()
    ran = lattjo("tournament", "morris", "--bot", bot, "--bot", "random", "--jobs", 1)
    assert (ran.code, words in ran.err) == (2, True), ran.err


def test_a_program_that_speaks_no_ugi_is_asked_about_that(lattjo, monkeypatch):
    monkeypatch.setattr("lattjo_cli.bots.program._PATIENCE", 0.2)
    assert "does it speak UGI, and flush" in against_random(lattjo, "engine:cat").err


CODE = {"python": "python:trap.py:f", "engine": "engine:touch ran", "sanmill": "SanMill:touch ran"}


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if kind.runs_code])
def test_only_a_flag_runs_code(lattjo, kind):
    Path("trap.py").write_text("open('ran', 'w')")
    bot = CODE[kind]
    for command in ("simulate", "tournament"):
        for keys in (
            f"bot: ['{bot}', random]",
            f"entrants: [{{bot: '{bot}'}}, {{bot: random}}]",
            f"sweep: {{bot: [[random, '{bot}']]}}",
        ):
            Path("job.yaml").write_text(f"command: {command}\ngame: morris\n{keys}")
            assert "pass --allow-code" in lattjo("run", "job.yaml").err
            assert "pass --allow-code" in lattjo(command, "--config", "job.yaml").err
    Path("game.txt").write_text(f'[Bot1 "{bot}"] [Game "morris"] *')
    assert "a record never runs code" in lattjo("play", "--resume", "game.txt").err
    assert not Path("ran").exists()
    lattjo("run", "job.yaml", "--allow-code", "--jobs", 1)
    assert Path("ran").exists()


def test_a_job_s_engine_runs_in_the_job_s_folder_and_its_code_is_in_the_checkpoint(lattjo):
    Path("sub").mkdir()
    engine = Path("sub/mine")
    engine.write_text(f"#!/bin/sh\nexec {SCRIPT} behave\n")
    engine.chmod(0o755)
    keys = "bot: ['engine:./mine', random], n: 2, max_plies: 9, checkpoint: kept, engine_log: no"
    Path("sub/job.yaml").write_text(f"{{command: tournament, game: morris, {keys}}}")
    assert lattjo("run", "sub/job.yaml", "--allow-code")[::2] == (0, "")
    assert (
        "would replace the input" in lattjo("run", "sub/job.yaml", "--allow-code", "-o", engine).err
    )
    engine.write_text(engine.read_text() + "# changed")
    assert "another job" in lattjo("run", "sub/job.yaml", "--allow-code").err


def test_an_engine_is_told_the_game_anew_after_an_undo(lattjo):
    bots = ["--bot", "human", "--bot", f"engine:{SCRIPT} behave", "--order", "listed"]
    lattjo("play", "morris", *bots, "--engine-log", "log", stdin="d2\nf2\nundo\nundo\nf4\n")
    assert [line[24:] for line in sent() if "position" in line] == ["d2", "d2 d5 f2", "f4"]


BOT = """
import os, time
time.sleep(0.3)

def sleeps(game, state):
    time.sleep(600 if state.turn == 2 else 0)
    return game.legal_moves(state)[0]

def dies(game, state):
    return os._exit(7) if state.turn == 2 else game.legal_moves(state)[0]

def raises(game, state):
    return game.legal_moves(state)[1 // (2 - state.turn)]

def cheats(game, state, time_left=None):
    assert 0 < time_left <= 0.2
    return "h8" if state.turn == 2 else game.legal_moves(state)[0]
"""


@pytest.mark.parametrize(
    ("function", "kind"),
    [("sleeps", "timeout"), ("dies", "crash"), ("raises", "crash"), ("cheats", "illegal move")],
)
def test_a_python_bot_is_bound_alike_and_loads_off_the_clock(lattjo, function, kind):
    Path("bot.py").write_text(BOT)
    flags = [
        "--move-time",
        0.2,
        "--time-margin",
        0.5,
        "--on-fault",
        "forfeit",
        "--records",
        "games",
    ]
    against_random(lattjo, f"python:bot.py:{function}", "--n", 3, *flags)
    endings = [each.tag("Termination") for each in read(Path("games").read_text())]
    assert endings == ["ply limit", f"forfeit: {kind}", "ply limit"]


def test_a_clock_runs_down_over_a_game(lattjo):
    ran = against_random(lattjo, f"engine:{SCRIPT} slow", "--clock", 0.4, "--n", 1)
    assert "ran out of time" in ran.err and "its clock of 0.4+0" in ran.err


@pytest.mark.parametrize("game", [["halma", "--players", 3], ["solitaire"]])
def test_a_forfeit_with_no_one_to_win_is_counted_and_unfinished(lattjo, game):
    Path("bot.py").write_text("def f(game, state): return 'x'")
    flags = ["--on-fault", "forfeit", "--records", "games", "--format", "json", "--n", 3]
    ran = lattjo("simulate", *game, "--bot", "python:bot.py:f", *SHORT, *flags)
    assert (ran.row["forfeits"], ran.row["unfinished"]) == (3, 3)
    assert lattjo("stats", "games", "--format", "json").row["entrants"] == ran.row["entrants"]


def test_the_margin_is_given_once_a_game(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])

    def in_time(control, *spent):
        clock, verdicts = Clock([control] * 2), []
        for seconds in spent:
            clock.start(2)
            now[0] += seconds
            verdicts.append(clock.stop())
        return verdicts

    assert in_time(TimeControl(1, 0, 0.1), 1, 0.06, 0.06) == [True, True, False]
    assert in_time(TimeControl(1, 0.5, 0.1), 1, 0.5, 0.55, 0.6) == [True, True, True, False]
    assert in_time(TimeControl(1, None, 0.1), 1.09, 1.09, 1.11) == [True, True, False]


SANMILL = """
import sys
import lattjo_cli as lattjo

game = lattjo.load_game("morris", double_mill="two")
for line in sys.stdin:
    command, *words = line.split()
    if command == "uci":
        print("option name SkillLevel type spin\\noption name MayRemoveMultiple type check\\nuciok")
    if command == "isready":
        print("readyok")
    if command == "position":
        start, _, moves = " ".join(words).partition(" moves ")
        tokens = moves.replace(" x", "x").split()
        state, begun = game.start() if start == "startpos" else game.parse_position(start[4:]), ""
        for token in tokens:
            if token in map(str, game.legal_moves(state)):
                state = game.play(state, *game.parse_token(state, token))
            else:
                begun = token
    if command == "go":
        legal = [str(move) for move in game.legal_moves(state) if str(move).startswith(begun)]
        part = legal[-1][len(begun) :].replace("x", " x").split()[0]
        part = "draw" if len(tokens) == 5 and start == "startpos" and not begun else part
        print(f"IDS: Algorithm bestMove = a1\\n3(3) info score 0 bestmove {part}")
    sys.stdout.flush()
"""


def test_sanmill_s_captures_are_moves_of_their_own(lattjo):
    Path("mock.py").write_text(SANMILL)
    bot = f"sanmill:depth=7 {sys.executable} mock.py"
    flags = ["--double-mill", "two", "--n", 6, "--seed", 1, "--jobs", 1, "--engine-log", "log"]
    ran = lattjo("simulate", "morris", "--bot", bot, "--bot", "random", *flags, "--records", "-")
    assert ran.code == 0, ran.err
    assert {"setoption name SkillLevel value 7", "setoption name MayRemoveMultiple value true"} < {
        *sent()
    }
    assert re.search(r"x..x", ran.out) and all(each.valid for each in read(ran.out))
    assert any(line.startswith("position fen ") for line in sent())
    assert "Sanmill plays morris" in lattjo("simulate", "halma", "--bot", bot).err
