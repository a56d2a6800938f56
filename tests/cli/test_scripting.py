"""What scripts, editors and other programs hand to lattjo."""

import json
import platform
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml

from lattjo_cli.core import registry
from lattjo_cli.core.options.fields import describe
from lattjo_cli.core.options.values import Choice, Positive, Switch, Whole
from lattjo_cli.jobs.catalogue import COMMANDS, spec_class
from tests.support import ROOT


def test_exit_zero_lets_any_answer_be_saved(lattjo):
    Path("job").write_text(
        "{command: solve, game: solitaire, board: french, sweep: {vacancy: [d4, c1]}}"
    )
    call = ["run", "job", "--format", "json", "-o", "saved"]
    assert "--exit-zero" in lattjo(*call).err
    assert lattjo(*call, "--exit-zero").code == 0
    rows = map(json.loads, Path("saved").read_text().splitlines())
    assert [(row["board"], row["vacancy"], row["status"]) for row in rows] == [
        ("french", "d4", "impossible"),
        ("french", "c1", "solved"),
    ]
    assert lattjo("validate", "--exit-zero", stdin="d2 d2").code == 0
    assert lattjo("solve", "halma", "--nodes", 10, "--exit-zero").code == 0
    assert lattjo("validate", "absent", "--exit-zero").code == 2


def test_exit_zero_is_one_job_s_own(lattjo):
    job = "command: solve, game: solitaire, board: french, vacancy: d4"
    assert lattjo("run", "-", stdin=f"[{{{job}}}, {{{job}, exit-zero: true}}]").code == 1


@pytest.mark.parametrize("call", [["simulate", "race", "--n", 2], ["rules", "race", "--die", 4]])
def test_an_option_that_is_given_twice(lattjo, call):
    assert lattjo(*call).err == ""
    assert f"{call[-2]} is given more than once" in lattjo(*call, f"{call[-2]}=3").err


def test_two_spellings_of_a_game_agree(lattjo):
    record = {"game": "Morris", "tags": {"Game": "mill"}, "moves": ["d2"]}
    assert lattjo("validate", stdin=json.dumps(record)).code == 0
    assert "twice" in lattjo("validate", stdin=json.dumps(record | {"game": "race"})).err


def test_names_from_json_reach_records_and_plots(lattjo):
    job = {"command": "simulate", "game": "race", "n": 2, "entrants": ["A 🎲", "B \uffff \ud800"]}
    assert lattjo("run", "-", stdin=json.dumps(job | {"records": "r", "plot": "p.svg"})).code == 0
    assert '"A 🎲"' in Path("r").read_text()
    assert "A 🎲" in "".join(ElementTree.parse("p.svg").getroot().itertext())


@pytest.mark.parametrize("kind", ["svg", "html"])
def test_no_name_spoils_a_picture(lattjo, kind):
    ran = lattjo("replay", "--format", kind, stdin='[White "a\uffff"] 1. d2 {\ufffe} 1-0')
    assert not {*ran.out} & {"\uffff", "\ufffe"}


@pytest.mark.parametrize("fault", ["import absent_part", "raise AttributeError('_ARRAY_API')"])
def test_a_broken_extra_is_not_called_missing(lattjo, monkeypatch, tmp_path, fault):
    Path("matplotlib.py").write_text(fault)
    monkeypatch.syspath_prepend(tmp_path)
    for name in [name for name in sys.modules if name.partition(".")[0] == "matplotlib"]:
        monkeypatch.delitem(sys.modules, name)
    assert "installed but fails to import" in lattjo("simulate", "race", "--plot", "p.png").err


@pytest.mark.parametrize(("act", "code"), [("os._exit(0)", 2), ("os.chdir('/')", 0)])
def test_a_bot_can_t_end_or_move_the_run(lattjo, act, code):
    Path("bot.py").write_text(f"import os\ndef f(g, s):\n  {act}\n  return g.legal_moves(s)[0]")
    ran = lattjo("simulate", "morris", "--bot", "python:bot.py:f", "--n", 4, "--max-plies", 9)
    assert (ran.code, "crashed" in ran.err) == (code, bool(code))


def test_wildcards_that_no_shell_has_expanded(lattjo):
    for name in ("b.txt", "a.txt"):
        Path(name).write_text("1. d2 *")
    assert [row["file"] for row in lattjo("validate", "*.txt", "--format", "json").rows] == [
        "a.txt",
        "b.txt",
    ]
    assert "can't read *.pgn" in lattjo("validate", "*.pgn").err


@pytest.mark.skipif(platform.machine() != "x86_64", reason="pext is an x86 instruction")
def test_pext_is_left_alone_where_it_is_slow(tmp_path):
    excavator, zen_2, hygon, zen_3, zen_5, haswell = (
        0x660F51,
        0x830F10,
        0x900F01,
        0xA20F10,
        0xB40F40,
        0x306C3,
    )
    chips = [("Auth", excavator), ("Auth", zen_2), ("Hygo", hygon)]
    chips += [("Auth", zen_3), ("Auth", zen_5), ("Genu", haswell)]
    calls = "".join(
        f"putchar('0' + lattjo_pext_is_slow({int.from_bytes(name.encode(), 'little')}, {chip}));"
        for name, chip in chips
    )
    source = f'#include <stdio.h>\n#include "bits.h"\nint main(void) {{ {calls} }}'
    build = ["cc", "-x", "c", "-", "-I", ROOT / "lattjo_cli/core", "-o", tmp_path / "ask"]
    subprocess.run(build, input=source.encode(), check=True)
    assert subprocess.check_output(tmp_path / "ask") == b"111000"


def edge_values(value):
    if isinstance(value, Choice):
        return ["nonsense", *(name.upper().replace("_", "-") for name in value.names)]
    if isinstance(value, Whole):
        return [value.low - 1, value.high + 1, 1.5, "many"]
    if isinstance(value, Positive):
        return [0, 0.5, 5, "many"]
    return [False, "no", "maybe"] if isinstance(value, Switch) else []


def jobs_to_try():
    for command in COMMANDS:
        for name, option in describe(spec_class(command)).items():
            # Whether one key suits the others is left to --check.
            for value in (it for it in edge_values(option.value) if it != "TABLE"):
                job = {"command": command, "game": "morris", name.replace("_", "-"): value}
                job |= {"adjudicate": "score"} if name.startswith("adjudicate_") else {}
                needs_bots = command == "tournament" or name.startswith("adjudicate")
                yield job | ({"bot": ["search"] * 2} if needs_bots else {})
    for name, owners in registry.rule_options(registry.own_entries()).items():
        for entry in registry.own_entries():
            option = owners.get(entry)
            for value in edge_values(option.value) if option else [3]:
                job = {"command": "moves", "game": entry.aliases[0].upper()}
                job |= {"board": "xxo"} if option and name == "lattice" else {}
                job |= {"pieces": 3} if (entry.name, name) == ("morris", "board") else {}
                yield from (job | {name: value}, job | {"sweep": {name: [value]}})
                yield job | {"rules": {name: value}}
    yield from yaml.safe_load("""[{}, [], {game: race}, {command: solve}, {command: rules},
        {command: moves, game: chess}, {command: moves, sweep: {game: [race, halma]}},
        {command: moves, game: race, sweep: {die: 4}},
        {command: moves, game: race, sweep: {die: []}},
        {command: moves, game: race, sweep: {die: 4..6, players: [1, 3..4]}},
        {command: moves, game: race, sweep: [{name: two, die: 2d6}, {die: [1, 2]}]},
        {command: moves, game: race, sweep: [{format: json}]},
        {command: moves, game: race, sweep: {format: [json]}}, {command: validate, die: 8},
        {command: solve, game: race, memory: lots}, {command: solve, game: race, memory: 4GiB},
        {command: moves, game: race, sweep: {rules: {die: [4, 6]}}}]""")


def test_the_schema_and_the_loader_agree(lattjo):
    text = lattjo("run", "--schema").out
    validator = jsonschema.Draft7Validator(json.loads(text))
    assert len(text) < 110_000
    for job in jobs_to_try():
        ran = lattjo("run", "-", "--check", stdin=json.dumps(job))
        assert validator.is_valid(job) == (ran.code == 0), (job, ran.err)
