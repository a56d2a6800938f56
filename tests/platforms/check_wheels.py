"""The wheels give the same answers on each platform as this machine's own build does."""

import json
import shlex
import shutil

import pytest

from tests.release.test_stored import is_within
from tests.support import FIXTURES, ROOT, known

CALLS = """
validate fixtures/valid/morris.txt
solve solitaire
simulate race --players 4 --n 10000 --seed 1
convert fixtures/released/1.1.0/records.txt --to jsonl
stats fixtures/released/1.1.0/records.txt --format json
replay fixtures/valid/halma.txt --format svg
simulate race --players 3 --die 2d6 --n 20 --seed 18446744073709551615 --records -
simulate morris --variant morabaraba --repetition 3 --n 300 --seed 1 --records -
simulate halma --board square --n 10 --seed 1 --records -
simulate solitaire --board hexagon7 --bot greedy --n 50 --seed 1 --records -
simulate halma --players 3 --bot search:nodes=2000 --n 1 --seed 1 --records -
tournament morris --bot level:3 --bot search:nodes=500 --bot greedy --n 4 --seed 1 --jobs 2
solve morris --nodes 50000 --format json
solve morris --variant five --format json
solve morris --pieces 4 --position 'a1,d2,g4/b4,d6,f6 1 0,0' --hints --quiet-limit 20
solve halma --nodes 20000 --hints --format json
solve halma --players 1 --pieces 3 --size 2 --shortest
solve solitaire --board triangle6 --count --shortest
solve solitaire --board triangle14
solve solitaire --board diamond --vacancy e1 --finish e3
solve solitaire --position a3,a4,c3,d3,d5,e4,g5 --best
solve race --zones 9,7,5 --players 3 --format json
annotate fixtures/valid/morris.txt --nodes 500
puzzles solitaire --n 3 --seed 1
puzzles morris --pieces 3 --n 3 --seed 1
rules malom --lang hu
""".strip().splitlines()


def test_the_kernels_are_in_use(platform, folder):
    assert (
        b"compiled kernels in use"
        in platform.run(platform.lattjo, "--version", folder=folder).stdout
    )


@pytest.mark.parametrize("call", CALLS)
def test_a_call_gives_the_same_bytes(platform, here, folder, call):
    theirs = platform.run(platform.lattjo, *shlex.split(call), folder=folder)
    shutil.rmtree(folder / "tables", ignore_errors=True)
    ours = here.run(here.lattjo, *shlex.split(call), folder=folder)
    assert ours.stdout and ours.returncode != 2, ours.stderr
    assert (theirs.returncode, theirs.stdout) == (ours.returncode, ours.stdout), theirs.stderr


def test_the_known_answers(platform, folder):
    jobs, answers = [], []
    for row in known("perft"):
        counts = row["counts_from_depth_1"].split()[:4]
        job = {"command": "moves", "game": row["game"], "rules": row["rules"], "perft": len(counts)}
        jobs.append(job | ({"position": row["position"]} if row["position"] else {}))
        answers.append(counts[-1])
    (folder / "jobs.yaml").write_text(json.dumps(jobs))
    assert (
        platform.run(platform.lattjo, "run", "jobs.yaml", folder=folder).stdout.decode().split()
        == answers
    )
    counted = platform.run(platform.lattjo, "solve", "solitaire", "--count", folder=folder)
    assert b"40,861,647,040,079,968" in counted.stdout


@pytest.mark.parametrize(
    "release", sorted((FIXTURES / "released").iterdir()), ids=lambda it: it.name
)
def test_stored_files_open(platform, folder, release):
    shutil.copytree(release, folder, dirs_exist_ok=True)

    def lattjo(*arguments, **more):
        done = platform.run(platform.lattjo, *arguments, folder=folder, **more)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert lattjo("convert", "records.txt") == (folder / "records.txt").read_bytes()
    assert lattjo("tables", "verify", "--deep").startswith(b"7 of 7")
    resumed = lattjo("run", "long.yaml", "--checkpoint", "long.checkpoint", "--format", "json")
    assert is_within(json.loads((folder / "long.json").read_text()), json.loads(resumed))
    lattjo("play", "--resume", "adjourned.txt", stdin=b"resign\n")
    assert b"Red resigned" in (folder / "adjourned.txt").read_bytes()


@pytest.mark.parametrize(
    "check",
    [
        "serve",
        "closed_pipe",
        "engine",
        "engine_behind_a_script",
        "own_bot",
        "saving_past_a_reader",
        "killed_parent",
        "interrupt",
    ],
)
def test_processes_and_files(platform, folder, check):
    done = platform.run(platform.python, "processes.py", check, folder=folder)
    assert done.stdout.split() == [b"passed"], done.stderr.decode(errors="replace")


def test_pip_fetches_zig_for_an_install_from_git_with_no_compiler(here, folder):
    """It installs the last commit."""
    (tools := folder / "tools").mkdir()
    for program in ("git", "uname"):
        (tools / program).symlink_to(shutil.which(program))
    assert here.run(here.python, "-m", "venv", "venv", folder=folder).returncode == 0
    bare = here._replace(environment=here.environment | {"PATH": str(tools)})
    done = bare.run(["venv/bin/pip", "install", f"git+{ROOT.as_uri()}"], folder=folder)
    assert done.returncode == 0, done.stderr
    call = "solve", "solitaire", "--board", "triangle12"
    theirs = bare.run(["venv/bin/lattjo"], *call, folder=folder)
    assert (theirs.returncode, theirs.stdout) == (
        0,
        here.run(here.lattjo, *call, folder=folder).stdout,
    )
