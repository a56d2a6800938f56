"""validate, replay, convert, select and stats."""

import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import FIXTURES

ANNOTATED, MORRIS, RACE = (
    FIXTURES / f"valid/{name}.txt" for name in ("annotated", "morris", "race")
)
BAD = FIXTURES / "invalid/morris-no-capture.txt"
CLUB = """
[White "Anna"] [Black "Bo"] [Round "1"] 1. d2 d6 2. f4 b4 1-0
[White "Bo"] [Black "Anna"] [Round "2"] 1. d6 d2 2. b4 0-1
[White "Cai"] [Black "Anna"] [Round "3"] 1. d2 {again} d6 2. f4 b4 1/2-1/2
[White "Bo"] [Black "Cai"] [Round "4"] 1. f4 d6 2. d2 *
[Game "solitaire"] [Round "5"] [Position "d2,d3"] d2-d4
[Game "race"] [Round "6"] [Rules "players: 3"] 3 4 *
"""
HOSTILE = '[White "=cmd|\x1b[2J</script><img src=x>"] [Black "b"] 1. d2 {\x1b]0;x\x07<b>&} d6 1-0\n'


def test_a_verdict_and_a_diagnostic(lattjo):
    Path("game.txt").write_text(MORRIS.read_text() + BAD.read_text())
    run = lattjo("validate", "game.txt")
    assert run.out.splitlines() == [
        "game.txt:1: valid, morris, 39 plies, White won",
        "game.txt:2: invalid, morris, 6 legal plies",
    ]
    assert run.err.splitlines()[:3] == [
        "game.txt:11:31: error: ply 7, b2: closes a mill and must take a piece",
        "  1. d2 d6 2. f4 b4 3. f2 f6 4. b2 *",
        "                                ^",
    ]
    assert run.code == 1


@pytest.mark.parametrize(
    ("text", "flags", "code"),
    [
        ("1. d2 3. d6", [], 0),
        ("1. d2 3. d6", ["--strict"], 1),
        ("d2 1-0", ["--require", "finished"], 1),
        ('[Game "solitaire"][Position "d1"] *', ["--require", "finished"], 0),
        ('[Game "solitaire"][Position "d1"] *', ["--require", "won"], 1),
        ('[Game "solitaire"][Position "d4"] *', ["--require", "won"], 0),
        ("", [], 1),
        ("d2", ["--rules", "pices: 3"], 2),
        ("d2", ["--from", "playoc"], 2),
    ],
)
def test_what_validate_demands(lattjo, text, flags, code):
    run = lattjo("validate", "--quiet", *flags, stdin=text)
    assert (run.code, run.out) == (code, "")


def test_a_batch_answers_every_file_and_exits_with_the_gravest_code(lattjo):
    run = lattjo("validate", BAD, "missing.txt", ".", MORRIS, "--format", "json")
    assert (run.code, [row["valid"] for row in run.rows]) == (2, [False, True])
    assert "can't read missing.txt: No such file" in run.err


@pytest.mark.parametrize("command", ["replay", "convert", "select", "stats", "annotate"])
def test_empty_input_lets_a_pipeline_go_on(lattjo, command):
    assert lattjo(command, stdin="\n") == (0, "", "")


@pytest.mark.parametrize(("spare", "code"), [(100, 0), (-100, 2)])
def test_the_limit_on_a_record(lattjo, spare, code):
    large = '[Game "morris"]\nd2 {' + "a" * (2**24 - spare) + "} *\n"
    run = lattjo("validate", "--format", "json", stdin=large + MORRIS.read_text())
    assert (run.code, [row["valid"] for row in run.rows]) == (code, [not code, True])
    assert ("16 MiB" in run.err) == bool(code)


def test_replay_marks_the_last_move(lattjo):
    board = lattjo("replay", ANNOTATED, "--ply", "-2").out
    assert "ply 7: b2xf6!; Black to move\n{A mill.}" in board
    assert "6  |   .-------B------>.<  |" in board
    assert "2  |  [W]------W-------W   |" in board


def test_replay_shows_a_bad_record_up_to_its_fault(lattjo):
    run = lattjo("replay", BAD, "--format", "json")
    assert (run.code, [row["ply"] for row in run.rows]) == (1, list(range(7)))


@pytest.mark.parametrize(("ply", "code"), [(0, 0), (8, 0), (9, 2), (-9, 0), (-10, 2)])
def test_the_range_of_ply(lattjo, ply, code):
    assert lattjo("replay", ANNOTATED, "--ply", ply).code == code


def test_convert_keeps_a_canonical_file_as_it_is(lattjo):
    for path in (ANNOTATED, MORRIS, RACE):
        assert lattjo("convert", path).out == path.read_text()


def test_convert_leaves_out_only_the_bad_record(lattjo):
    run = lattjo("convert", MORRIS, BAD, RACE)
    assert (run.code, run.out) == (1, MORRIS.read_text() + RACE.read_text())


def test_convert_strips_annotations_and_keeps_tags(lattjo):
    text = lattjo("convert", ANNOTATED, "--strip").out
    assert '[Event "Notation example"]' in text
    assert text.endswith("\n1. d2 d6 2. f4 b4 3. f2 f6 4. b2xf6 f6 *\n\n")


def test_convert_keeps_comments_after_the_last_record(lattjo):
    once = lattjo("convert", stdin="d2 *\n# the end\n").out
    assert once.endswith("; the end\n")
    assert lattjo("convert", stdin=once).out == once


def test_convert_says_what_a_dialect_cannot_hold(lattjo):
    run = lattjo("convert", ANNOTATED, RACE, "--to", "playok")
    assert "no place for the rules 'repetition: 3'" in run.err
    assert "playok can't hold a game of race" in run.err
    assert "1. 20 5 2. 14 11" in run.out
    assert "only read" in lattjo("convert", "--to", "letters").err


@pytest.mark.parametrize("dialect", ["sanmill", "playok"])
def test_a_tag_that_a_dialect_would_misread_is_dropped_aloud(lattjo, dialect):
    run = lattjo("convert", "--to", dialect, stdin='[Game "morris"][Variant "club"][fen "?"] a1')
    assert "Variant 'club'" in run.err and "fen '?'" in run.err
    assert lattjo("validate", stdin=run.out).code == 0


@pytest.mark.parametrize(
    ("flags", "rounds"),
    [
        ("", "123456"),
        ("--game Mühle", "1234"),
        ("--players 3", "6"),
        ("--result 1-0", "15"),
        ("--result draw --result 0-1", "23"),
        ("--result *", "46"),
        ("--tag white=b*", "24"),
        ("--tag Rules", "6"),
        ("--player anna --player Bo", "12"),
        ("--min-plies 3 --max-plies 3", "24"),
        ("--finished", "5"),
        ("--unfinished --invert", "5"),
        ("--opening 1.D2,d6", "13"),
        ("--opening d2,d6,f4 --symmetric", "123"),
        ("--position d2,f4/d6_2_7,8", "134"),
        ("--position d2,f4/d6_2_7,8 --symmetric", "1234"),
        ("--unique", "12456"),
        ("--unique --invert --result 0-1 --limit 2", "14"),
        ("--limit 0", ""),
    ],
)
def test_select(lattjo, flags, rounds):
    run = lattjo("select", *(flag.replace("_", " ") for flag in flags.split()), stdin=CLUB)
    chosen = "".join(line[8] for line in run.out.splitlines() if line.startswith("[Round"))
    assert (run.code, chosen) == (0, rounds)


@pytest.mark.parametrize("flags", [["--opening", "d6 d6"], ["--position", "d6/d2 1"]])
def test_select_says_when_a_condition_suits_no_record_s_game(lattjo, flags):
    assert "not legal in the game of any" in lattjo("select", *flags, stdin=CLUB).err


def test_select_s_flags_do_not_change_a_record_that_reads_without_them(lattjo):
    assert lattjo("select", "--players", 3, stdin='[Game "race"] 3 4 5 *') == (0, "", "")
    assert "players: 3" in lattjo("select", "--game", "race", "--players", 3, stdin="3 4 5 6").out


def test_unique_up_to_symmetry(lattjo):
    assert (
        lattjo("select", "--unique", "--symmetric", stdin="d2 d6 * f4 b4 * d2 f4 *").out.count(
            "Game"
        )
        == 2
    )


@pytest.mark.parametrize(
    "flags", [["--result", "2-0"], ["--position", "zz"], ["--opening", "what"]]
)
def test_select_refuses_a_condition_that_nothing_can_meet(lattjo, flags):
    assert lattjo("select", *flags, stdin=CLUB).code == 2


def test_stats_by_game_player_and_opening(lattjo):
    morris, solitaire, race = lattjo("stats", "--openings", 2, "--format", "json", stdin=CLUB).rows
    assert (morris["n"], morris["draws"], morris["unfinished"]) == (4, 1, 1)
    assert [seat["wins"] for seat in morris["seats"]] == [1, 1]
    players = [(each["name"], each["games"], each["wins"]) for each in morris["entrants"]]
    assert players == [("Anna", 3, 2), ("Bo", 3, 0), ("Cai", 2, 0)]
    commonest = {"moves": ["d2", "d6"], "n": 2, "wins": [1, 0], "draws": 1, "unfinished": 0}
    assert morris["openings"][0] == commonest
    assert morris["plies"] == {
        "mean": 3.5,
        "sd": 0.5773502692,
        "min": 3,
        "median": 3.5,
        "p95": 4,
        "max": 4,
    }
    assert (solitaire["pegs_left"], race["rules"]["players"]) == ({"1": 1}, 3)


@pytest.mark.parametrize(
    "command",
    [
        "validate",
        "replay",
        "stats",
        "stats --format csv",
        "replay --format svg",
        "replay --format html",
    ],
)
def test_users_text_sends_no_control_codes(lattjo, command):
    run = lattjo(*command.split(), stdin=HOSTILE + "1. d2 d6\x1b")
    assert not {"\x1b", "\x07"} & set(run.out + run.err)


def test_users_text_starts_no_formula_and_no_markup(lattjo):
    (row,) = csv.DictReader(io.StringIO(lattjo("stats", "--format", "csv", stdin=HOSTILE).out))
    assert row["entrant1_name"].startswith("'=cmd")
    assert "<img" not in lattjo("replay", "--format", "html", stdin=HOSTILE).out
    picture = ElementTree.fromstring(lattjo("replay", "--format", "svg", stdin=HOSTILE).out)
    assert "<img src=x>" in " ".join("".join(picture.itertext()).split())


@pytest.mark.parametrize("game", ["morris", "halma", "solitaire", "race"])
def test_the_printable_board_names_every_point(lattjo, game):
    picture = ElementTree.fromstring(lattjo("rules", game, "--format", "svg").out)
    labels = {each.text for each in picture.iter() if each.tag.endswith("text")}
    assert set(lattjo("rules", game, "--format", "json").row["points"]) <= labels
