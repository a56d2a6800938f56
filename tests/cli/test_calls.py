"""Flags, help, `moves`, `rules`, and what goes to files."""

import os
from pathlib import Path

import pytest

from lattjo_cli.jobs.catalogue import COMMANDS
from tests.support import FIXTURES

GOOD, BAD = FIXTURES / "valid/annotated.txt", FIXTURES / "invalid/halma-mixed.txt"


@pytest.mark.parametrize("command", [*COMMANDS, "run", "play", "tables"])
def test_every_command_has_help_with_an_example(lattjo, command):
    assert command in lattjo("--help").out
    assert f"    lattjo {command} " in lattjo(command, "--help").out


def test_help_lists_the_named_game_s_options_alone(lattjo):
    assert "--zones" in lattjo("simulate", "race", "--help").out
    assert "--zones" not in lattjo("simulate", "morris", "--help").out
    assert "--no-flying" not in lattjo("simulate", "--help").out


def test_the_version_says_that_the_kernels_are_in_use(lattjo):
    assert "compiled kernels in use" in lattjo("--version").out


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("valdate", "did you mean validate?"),
        ("moves", "name a game"),
        ("moves halmma", "did you mean halma?"),
        ("moves morris --zones 3", "--zones: is an option of race, not of morris"),
        ("moves race --players 9", "--players: must be from 1 to 8, not 9"),
        ("moves race --bounce-hit knockout", "did you mean knock_out?"),
        ("moves race --rules zones:8,6", "'6' has no value"),
        ("moves race --position a0", "--position: 'a0': expected 2 fields"),
        ("moves race --perf 1", "--perft"),
        ("solve race --count", "not offered for race"),
        ("simulate race --n 1.5", "not a whole number"),
        ("simulate race --n 0", "at least 1"),
        ("solve solitaire --memory lots", "not a size"),
        ("solve solitaire --time nan", "not a number"),
    ],
)
def test_a_bad_call_is_explained(lattjo, call, cause):
    run = lattjo(*call.split())
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize(
    "name", ["Nine Men's Morris", "MÜHLE", "muhle", "Muehle", "molle", "Mølle"]
)
def test_a_game_by_any_name(lattjo, name):
    assert lattjo("rules", name, "--format", "json").row["game"] == "morris"


def test_flags_outrank_rules(lattjo):
    run = lattjo(
        "rules", "morris", "--rules", "pieces: 4, repetition: 3", "--pieces", 5, "--no-flying"
    )
    for line in (
        "* pieces: 5",
        "* flying: false",
        "* repetition: 3",
        "  quiet_limit: 0",
        "place 5",
    ):
        assert line in run.out


def test_moves(lattjo):
    assert lattjo("moves", "solitaire").out == "b4-d4\nd2-d4\nd6-d4\nf4-d4\n"
    assert lattjo("moves", "morris", "--perft", 3).out == "12144\n"
    assert lattjo("moves", "morris", "--after", GOOD, "--perft", 1).out == "17\n"
    assert lattjo("moves", "halma", "--after", GOOD).code == 2
    assert lattjo("moves", "halma", "--after", BAD).code == 1


def test_a_stream_of_positions_answers_every_line(lattjo):
    lines = "a0 1\nnonsense\n\npole/a0 2\n"
    run = lattjo("moves", "race", "--die", 2, "--position", "-", "--format", "json", stdin=lines)
    assert [row.get("moves") for row in run.rows] == [["1:a1", "2:a2"], None, []]
    assert (run.code, run.err[:25]) == (2, "<stdin>:2: error: bad pos")


def test_output_replaces_a_file_only_on_success(lattjo):
    Path("out.txt").write_text("precious")
    os.chmod("out.txt", 0o640)
    assert lattjo("convert", GOOD, BAD, "-o", "out.txt").code == 1
    assert "invalid" in lattjo("validate", BAD, "-o", "out.txt").out
    assert (Path("out.txt").read_text(), os.listdir()) == ("precious", ["out.txt"])
    assert lattjo("convert", GOOD, "-o", "out.txt") == (0, "", "")
    assert lattjo("convert", "out.txt", "-o", "out.txt").code == 0
    assert Path("out.txt").read_text() == GOOD.read_text()
    assert os.stat("out.txt").st_mode & 0o777 == 0o640


@pytest.mark.parametrize("path", ["nowhere/out.txt", ".", "/dev/full"])
def test_a_file_that_cannot_be_written(lattjo, path):
    run = lattjo("convert", GOOD, "-o", path)
    assert (run.code, f"can't write {path}" in run.err) == (2, True)


@pytest.mark.parametrize("game", ["morris", "halma", "solitaire", "race"])
def test_help_shows_only_the_named_games_rules_and_is_short(lattjo, monkeypatch, game):
    monkeypatch.setenv("COLUMNS", "80")
    shown = lattjo("help", "simulate", game).out
    assert shown == lattjo("simulate", game, "--help").out and len(shown.splitlines()) <= 70
    assert shown.count("Rule options of") == 1 and f"Rule options of {game}" in shown


def test_help_is_a_command_at_every_level(lattjo):
    assert lattjo("help") == lattjo("--help") == lattjo("help", "help")
    assert lattjo("tables", "help", "build") == lattjo("help", "tables", "build")
    assert "Name one to see its rule options" in " ".join(lattjo("help", "solve").out.split())
    assert "did you mean solve" in lattjo("help", "slove").err
