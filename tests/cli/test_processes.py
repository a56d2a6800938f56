"""What only a real process shows: pipes, signals, terminals and imports."""

import os
import pty
import signal
import subprocess
import sys
import time

import pytest

from tests.support import FIXTURES, spawn

RECORD = (FIXTURES / "valid/morris.txt").read_bytes()


def test_the_headline_pipeline():
    with spawn("solve", "solitaire") as solve, spawn("validate", stdin=solve.stdout) as validate:
        assert validate.stdout.read() == b"<stdin>:1: valid, solitaire, 31 plies, won\n"
    assert (solve.returncode, validate.returncode) == (0, 0)


@pytest.mark.parametrize(
    ("call", "question", "answer"),
    [
        ("validate", RECORD.rstrip() + b"\n", b"<stdin>:1: valid"),
        ("convert", RECORD, b'[Game "morris"]'),
        ("moves solitaire --position -", b"d2,d3\n", b"d2-d4"),
        ("solve solitaire --position - --format json", b"d2,d3\n", b'{"game"'),
    ],
)
def test_an_answer_comes_before_the_input_ends(call, question, answer):
    with spawn(*call.split()) as process:
        process.stdin.write(question)
        process.stdin.flush()
        assert process.stdout.readline().startswith(answer)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_is_silent(jobs):
    with spawn("simulate", "race", "--n", "1e9", "--records", "-", "--jobs", jobs) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    "job",
    [
        "{command: simulate, game: race, n: 1e12, jobs: 1}",
        "{command: simulate, game: halma, n: 1e12, jobs: 2, records: games.txt}",
        "{command: simulate, game: morris, n: 1e12, jobs: 2}",
        "{command: solve, game: solitaire, board: wiegleb, count: true, memory: 2G}",
        "{command: moves, game: halma, perft: 9}",
    ],
)
def test_ctrl_c_ends_cleanly(job, tmp_path):
    (tmp_path / "jobs.yaml").write_text(f"[{{command: moves, game: solitaire}}, {job}]")
    with spawn("run", "jobs.yaml", cwd=tmp_path, start_new_session=True) as process:
        process.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.4)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    assert os.listdir(tmp_path) == ["jobs.yaml"]


def on_terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    environment = {"TERM": "xterm", "NO_COLOR": "", **environment}
    with spawn(*arguments, stdout=theirs, stderr=theirs, environment=environment):
        os.close(theirs)
        screen = b""
        try:
            while chunk := os.read(ours, 4096):
                screen += chunk
        except OSError:
            os.close(ours)
    return screen


def test_colour_is_for_terminals_that_want_it():
    path = FIXTURES / "invalid/halma-mixed.txt"
    assert b"\x1b[" in on_terminal("validate", path)
    assert b"\x1b" not in on_terminal("validate", path, NO_COLOR="1")


def test_convert_disarms_control_codes_only_for_a_terminal(tmp_path, lattjo):
    (tmp_path / "game.txt").write_text("d2 {\x1b[2J}")
    assert b"\x1b" not in on_terminal("convert", tmp_path / "game.txt")
    assert "\x1b" in lattjo("convert", tmp_path / "game.txt").out


def test_a_long_job_shows_progress_on_a_terminal():
    screen = on_terminal("solve", "solitaire", "--board", "wiegleb", "--count", "--time", 2)
    assert b"counting" in screen


@pytest.mark.parametrize(
    ("call", "unwanted"),
    [
        (
            ["validate", str(FIXTURES / "valid/solitaire.txt")],
            ("solver", "lenient", "rich", "yaml", "charset_normalizer"),
        ),
        (["solve", "--help"], ("kernels", "rich")),
        (["simulate", "--help"], ("kernels", "rich", "distributed", "matplotlib")),
    ],
)
def test_only_what_is_needed_is_loaded(call, unwanted):
    script = f"import sys; from lattjo_cli.cli.main import main; main({call}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1]
    assert not set(unwanted) & set(loaded.replace(".", " ").split())


def test_being_terminated_leaves_no_draft(tmp_path):
    with spawn("simulate", "race", "--n", 1e9, "--records", "games.txt", cwd=tmp_path) as process:
        while not any(path.stat().st_size for path in tmp_path.iterdir()):
            time.sleep(0.01)
        process.terminate()
        assert (process.wait(), process.stderr.read()) == (143, b"")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sol", ["solve"]),
        ("tables v", ["verify"]),
        ("solve h", ["halma"]),
        ("simulate race --bo", ["--bot", "--bot-clock", "--bounce-hit"]),
        ("solve solitaire --board triangle1", [f"triangle1{n}" for n in range(6)]),
        ("play morris --bot h", ["human", "hard"]),
    ],
)
def test_the_shell_completes(typed, offered):
    asking = {"COMP_WORDS": f"lattjo {typed}", "COMP_CWORD": str(len(typed.split()))}
    with spawn(environment={"_LATTJO_COMPLETE": "bash_complete", **asking}, text=True) as process:
        assert process.stdout.read().split() == [f"plain,{each}" for each in offered]
