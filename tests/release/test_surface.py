"""What programs may rely on. `surface.txt` may gain lines, and must never lose one."""

import inspect
import re
from pathlib import Path

import click

import lattjo_cli
from lattjo_cli.cli.main import lattjo as group
from tests.support import FIXTURES, ROOT

PINNED = Path(__file__).with_name("surface.txt")
API_PAGE = "".join((ROOT / f"docs/{it}.md").read_text() for it in ("api", "plugins", "learning"))
MEMBERS = {
    "Game": "start turn legal_moves play outcome format_move parse_token format_position "
    "parse_position by_chance events standings symmetries Rules players options event_names "
    "chance_outcomes "
    "max_plies aliases dialects guess_untagged make_diagram solve_position "
    "action_count encode_move encode_state decode_state encoded_mirrors",
    "Solution": "winner line plies",
    "Record": "of_moves plies end game start result tags",
    "Outcome": "winner reason",
    "Point": "name x y row column owner special",
    "Layout": "points lines symbols colours",
    "Diagram": "layout pieces path removed note",
}
# No class of these is public, so they are pinned by what their functions give.
GIVEN = {
    "encoder": "game action_count observation_size points observation mask actions move state "
    "mirrors mirror_observation mirror_mask mirror_action",
    "batch_env": "observation legal_action_mask current_player rewards terminated truncated step "
    "record state game encoder n seed",
    "gymnasium_env": "action_masks record game encoder",
    "pettingzoo_env": "record game encoder",
}
GAME = FIXTURES / "valid/morris.txt"
CLUB = FIXTURES / "club/mail", "--rules", "pieces: 4"
CALLS = {
    "validate": ["validate", FIXTURES / "invalid/morris-protected.txt"],
    "replay": ["replay", GAME, "--ply", 1],
    "stats": ["stats", GAME, "--openings", 2],
    "marks": ["stats", FIXTURES / "valid/annotated.txt"],
    "standings": ["stats", *CLUB, "--standings"],
    "mistakes": ["stats", *CLUB, "--mistakes"],
    "tree": ["explore", "morris", *CLUB, "--player", "Ben"],
    "annotate": ["annotate", GAME, "--nodes", 9],
    "explore": ["explore", "morris", "--symmetric", "--nodes", 9],
    "puzzles": ["puzzles", "solitaire", "--n", 1],
    "rules": ["rules", "race"],
    "moves": ["moves", "morris"],
    "perft": ["moves", "morris", "--perft", 1],
    "solitaire": ["solve", "solitaire", "--pattern", "cross", "--count", "--shortest", "--hints"],
    "best": ["solve", "solitaire", "--position", "a3,a4,g5", "--best"],
    "list": ["solve", "solitaire", "--pattern", "cross", "--list", 1],
    "bounds": ["solve", "race", "--memory", "1k"],
    "points": ["stats", GAME, "--points"],
    "sweep": ["run", FIXTURES / "jobs/race-sweep.yaml"],
    "morris": ["solve", "morris", "--pieces", 3, "--hints"],
    "halma": ["solve", "halma", "--depth", 1, "--hints"],
    "crossing": ["solve", "halma", "--players", 1, "--pieces", 1, "--hints"],
    "race": ["solve", "race", "--zones", 3],
    "match": ["simulate", "morris", "--n", 2, "--sprt"],
    "tournament": ["tournament", "morris", "--bot", "random", "--bot", "greedy", "--n", 2],
    "rotated": [
        *("simulate", "halma", "--players", 3, "--order", "rotate", "--n", 2, "--max-plies", 1),
        *("--bot", "greedy", "--bot", "random", "--bot", "random"),
    ],
    "leads": ["simulate", "race", "--n", 2, "--leads"],
    "pegs": ["simulate", "solitaire", "--n", 2],
    "tables build": ["tables", "build", "--pieces", 3],
    "tables list": ["tables", "list"],
    "tables verify": ["tables", "verify"],
    "tables sample": ["tables", "sample", "--pieces", 3],
}
KEYED_BY_DATA = ("hints", "leads", "pegs_left", "sweep")


def parameters(function):
    """Each with its place, since callers may give it by position."""
    return [
        str(each.replace(annotation=each.empty)) + f" at {at}" * (each.kind == 1)
        for at, each in enumerate(inspect.signature(function).parameters.values())
    ]


def api_lines():
    for name in lattjo_cli.__all__:
        thing = getattr(lattjo_cli, name)
        yield f"api {name}"
        if inspect.isfunction(thing) or name in ("Whole", "Choice", "Spelling"):
            yield from (f"api {name}({each})" for each in parameters(thing))
        elif issubclass(thing, Exception):
            yield f"api {name} is a {thing.__base__.__name__}"
        for member in MEMBERS.get(name, "").split():
            found, fields = getattr(thing, member), getattr(thing, "_fields", ())
            yield f"api {name}.{member}" + (f" at {fields.index(member)}" if fields else "")
            if inspect.isroutine(found) and member != "options":
                yield from (f"api {name}.{member}({each})" for each in parameters(found))


def given_lines():
    for name, members in GIVEN.items():
        thing = getattr(lattjo_cli, name)("morris", *[1] * (name == "batch_env"))
        for member in members.split():
            yield f"api {name}().{member}"
            if inspect.ismethod(found := getattr(thing, member)):
                yield from (f"api {name}().{member}({each})" for each in parameters(found))


def flag_lines(command, words=()):
    context = click.Context(command)
    for each in command.get_params(context):
        if "--help" not in each.opts:
            spellings = each.opts + each.secondary_opts
            yield from (" ".join(["flag", *words, flag]) for flag in spellings)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from flag_lines(command.get_command(context, name), (*words, name))


def key_paths(data, path=""):
    if isinstance(data, list) and data:
        yield from key_paths(data[0], path + "[]")
    for key, value in data.items() if isinstance(data, dict) else ():
        yield f"{path}.{key}"
        yield from key_paths(value, f"{path}.{key}") if key not in KEYED_BY_DATA else ()


def test_the_names_flags_and_keys_are_those_that_were_released(lattjo, no_tables):
    lines = {*api_lines(), *given_lines(), *flag_lines(group)}
    for name, call in CALLS.items():
        lines |= {
            f"json {name} {key}" for key in key_paths(lattjo(*call, "--format", "json").rows[0])
        }
    pinned = set(PINNED.read_text().splitlines())
    assert pinned - lines == set(), "a promise is broken"
    assert lines <= pinned, "add to surface.txt:\n" + "\n".join(sorted(lines - pinned))


def test_every_public_name_is_on_the_api_page():
    names = [*lattjo_cli.__all__, *" ".join((MEMBERS | GIVEN).values()).split()]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", API_PAGE)] == []
