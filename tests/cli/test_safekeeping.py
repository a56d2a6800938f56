"""No command loses a file that it was given."""

import itertools
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

from lattjo_cli.core.options.fields import describe
from lattjo_cli.core.options.values import Path as PathValue
from lattjo_cli.jobs.catalogue import COMMANDS, spec_class
from lattjo_cli.jobs.clashes import WRITTEN_KEYS
from lattjo_cli.jobs.specs import GameSpec
from lattjo_cli.storage.output import Replacement
from tests.support import spawn

RECORD = '[Game "morris"]\n[Result "*"]\n\n1. d2 d6 *\n\n'
RACES = ["simulate", "race", "--n", 3, "--seed", 1]
FILE = "file.svg"


def ways_to_read(command):
    """Every one that the command has, each with what the file then holds."""
    options = describe(spec_class(command))
    start = [command, "morris"] if issubclass(spec_class(command), GameSpec) else [command]
    start += ["--bot", "random"] * (command == "tournament")
    if "files" in options:
        yield [*start, FILE], RECORD
    for name, option in options.items():
        if isinstance(option.value, PathValue) and name not in WRITTEN_KEYS:
            yield [*start, f"--{name.replace('_', '-')}", FILE], RECORD
        elif option.value.takes_file:
            yield [*start, f"--{name}", f"@{FILE}"], "d2/- 2 8,9"
    if "bot" in options:
        yield [*start, "--bot", f"python:{FILE}:f"], "f = lambda game, state: 0"
        yield [*start, "--bot", f"engine:./{FILE}"], "#!/bin/sh"
    if command in ("solve", "simulate"):
        yield [command, "--config", FILE], "game: race"
        yield [command, "solitaire", "--board", f"@{FILE}"], "xxo"


PAIRS = [
    (call, content, key.replace("_", "-"))
    for command in COMMANDS
    for call, content in ways_to_read(command)
    for key in WRITTEN_KEYS
    if key in describe(spec_class(command))
]


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_no_output_replaces_an_input(lattjo, link):
    for call, content, key in PAIRS:
        Path(FILE).write_text(content)
        Path(FILE).chmod(0o755)
        if link:
            Path("other.svg").unlink(missing_ok=True)
            link(FILE, "other.svg")
        ran = lattjo(*call, f"--{key}", "other.svg" if link else f"./{FILE}")
        if call[1:] == [FILE] and call[0] in ("convert", "select", "annotate"):
            assert ran.code == 0
        else:
            assert (ran.code, "would replace the input" in ran.err) == (2, True), (call, key)
        assert Path(FILE).read_text() == content


def test_no_two_outputs_share_a_file(lattjo):
    Path(FILE).write_text("kept")
    os.link(FILE, "other.svg")
    for one, two in itertools.combinations([it.replace("_", "-") for it in WRITTEN_KEYS], 2):
        assert "of its own" in lattjo(*RACES, f"--{one}", FILE, f"--{two}", "other.svg").err
    assert Path(FILE).read_text() == "kept"


@pytest.mark.parametrize("call", [["select", "--count"], ["convert", "--exit-zero"]])
def test_only_the_same_records_may_replace_records(lattjo, call):
    Path("games").write_text(RECORD)
    assert lattjo(*call, "games", "-o", "games").code == 2


def test_a_file_is_never_emptied_in_place_and_elsewhere_only_with_a_warning(lattjo):
    for name in ("games", "other"):
        Path(name).write_text(RECORD)
    select = ["select", "games", "--player", "Nobody", "-o"]
    assert (lattjo(*select, "games").code, Path("games").read_text()) == (2, RECORD)
    ran = lattjo(*select, "other")
    assert (ran.code, Path("other").read_text()) == (0, "") and "is now empty" in ran.err
    assert not lattjo(*select, "new").err


def test_a_bot_s_helper_is_an_input(lattjo):
    Path("bot.py").write_text("from helper import f")
    Path("helper.py").write_text("f = lambda game, state: game.legal_moves(state)[0]")
    ran = lattjo("simulate", "morris", "--bot", "python:bot.py:f", "--records", "helper.py")
    assert "would replace the input" in ran.err


def finished(*call, **streams):
    with spawn(*call, **streams) as process:
        _, err = process.communicate()
    return process.returncode, err.decode()


@pytest.mark.parametrize("flags", [[], ["-o", "/dev/stdout"]])
def test_standard_streams_count_as_files(tmp_path, flags):
    games = tmp_path / "games"
    games.write_text(RECORD)
    with open(games, "ab") as appended, open(games, "rb") as read:
        code, err = finished("convert", games, *flags, stdout=appended)
        assert (code, "both an input and standard output" in err) == (2, True)
        assert finished("stats", "-o", games, stdin=read)[0] == 2
    assert games.read_text() == RECORD


@pytest.mark.parametrize("name", ["/dev/fd/1", "/dev/stdout", "/proc/self/fd/1", "/dev/fd/{}"])
def test_a_descriptor_keeps_its_place(lattjo, tmp_path, name):
    with open(tmp_path / "log", "wb") as log:
        log.write(b"before\n")
        log.flush()
        stdout = subprocess.DEVNULL if "{}" in name else log
        for flag in ("--records", "-o"):
            finished(
                *RACES, flag, name.format(log.fileno()), stdout=stdout, pass_fds=[log.fileno()]
            )
    ran = lattjo(*RACES, "--records", "-")
    assert (tmp_path / "log").read_text() == f"before\n{ran.out}{ran.err}"


def test_a_live_run_keeps_its_draft(lattjo):
    with Replacement("games") as live:
        live.write(b"live")
        assert lattjo(*RACES, "--records", "games", "--checkpoint", "progress").code == 0
        live.commit()
    assert Path("games").read_text() == "live"


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGHUP])
def test_no_draft_is_left_for_good(lattjo, tmp_path, ending):
    def hear_hang_ups():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    with spawn(*RACES[:2], "--n", "1e9", "--records", "games", preexec_fn=hear_hang_ups) as run:
        while not any(each.stat().st_size for each in tmp_path.iterdir()):
            time.sleep(0.01)
        run.send_signal(ending)
        run.communicate()
    assert bool(os.listdir()) == (ending == signal.SIGKILL)
    lattjo(*RACES, "--records", "games")
    assert os.listdir() == ["games"]


def test_a_link_does_not_get_round_a_checkpoint_s_lock(lattjo):
    os.symlink("progress", "link")
    call = [*RACES[:2], "--n", "1e12", "--seed", 1, "--jobs", 1, "--checkpoint"]
    with spawn(*call, "progress") as run:
        while not os.path.exists("progress"):
            time.sleep(0.01)
        ran = lattjo(*RACES, "--checkpoint", "link")
        run.kill()
    assert "in use" in ran.err


@pytest.mark.parametrize("name", ["n" * 254, "名" * 84, "🎲" * 63])
def test_the_longest_names(lattjo, name):
    assert lattjo(*RACES, "--records", f"r{name}", "--checkpoint", f"c{name}", "-o", name).code == 0
    assert len(os.listdir()) == 3


def test_a_full_disk_is_a_failure_to_write(tmp_path):
    games = tmp_path / "games"
    games.write_text(RECORD * 50_000)

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    code, err = finished("convert", games, "-o", games, preexec_fn=fill_disk)
    assert (code, err.count("can't write"), "can't read" in err) == (2, 1, False)
    assert games.read_text() == RECORD * 50_000
