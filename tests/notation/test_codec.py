"""The codec against the referee: equal output on random records, whole and damaged."""

import json
import random
import re
from collections import Counter
from itertools import product

import pytest

from lattjo_cli.notation import reader
from lattjo_cli.notation.checked import CheckedRecord, RecordFields, in_full
from lattjo_cli.notation.detect.setups import Hints
from lattjo_cli.notation.dialects import jsonl
from lattjo_cli.notation.record import Comment, Line, Mark, Record
from lattjo_cli.notation.results import board_result
from lattjo_cli.notation.tracer import CodecTracer, Tracer, tracer_for
from lattjo_cli.notation.writer import write_record
from lattjo_cli.reading import batches, runner
from lattjo_cli.storage import input as input_module
from tests.support import RULE_SETS, game_of, random_record

COMMENTS = [
    "{fine}",
    "{ two  words }",
    "{a\nb}",
    "{}",
    "{Åre 上海 “so”}",
    "{[%clk 0:10]}",
    "; to the end\n",
]
MARKS = ["!", "?", "!!", "?!", " $14", "!?!"]
TAGS = ['[Event "a; b"]', '[white "Åsa"]', '[Seed "7"]', '[Round "1"]', '[Termination "time"]']
SCRAPS = [
    *("\n\nBlack wins\n", "\n1. My own question\n", "\n* 4 to 1\n", '\n[Site "Sanmill"]\n'),
    *(
        "\n",
        "\n\n",
        " ",
        "\t",
        "\xa0",
        "x",
        "-",
        ":",
        ".",
        "...",
        "0",
        "1",
        "1.",
        "\n1. ",
        "2.",
        "*",
    ),
    *(
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        '"',
        "“",
        ";",
        " ;",
        "\n# note\n",
        "\n;\n",
        "#",
        "!",
        "$",
        ",",
        "=",
    ),
    *(
        " 1-0",
        " 0-1\n",
        " 1/2-1/2",
        " 0-0-1",
        " pass",
        " d2",
        " 3",
        " xf6",
        "\\",
        "±",
        "\n%\n",
        "X",
        "（",
    ),
    *('\n[Game "race"]\n', '\n[Player3 "c"]\n', '[Result "1-0"]', "\nTitle here\n", '{"a": 1}'),
    *('\n[Site "Sanmill"]\n', '[Variant "Custom"]\n', "\ndraw\n", " to ", "\x0c", "\u2028"),
]
TITLES = ["Game 17\n", "\nÅsa against Ben, 3 June 2026\n\n", " Round 2 of 10\n", "Partie 100.\n"]
CALLS = [
    ["validate"],
    ["validate", "--format", "json", "--strict"],
    ["validate", "--format", "csv", "--require", "won"],
    ["convert"],
    ["convert", "--strip"],
    ["convert", "--to", "jsonl"],
    ["stats", "--format", "json", "--openings", 2],
    ["stats", "--each", "--format", "json"],
    ["select", "--unique", "--min-plies", 3, "--tag", "result"],
    ["replay", "--format", "json", "--ply", -1],
    ["replay", "--format", "json"],
]


def ordinary(game, lots):
    """A random record, typed in one of the ways that the codec must take."""
    whole = random_record(game, lots.randrange(1000), lots.choice((9, 30, 400)))
    skipped = lots.choice((0, 0, 0, 1, 5)) % len(whole.line.moves)
    start = game.without_history([ply.before for ply in whole.plies()][skipped])
    if skipped and getattr(game.rules, "drawing_rules", None):
        start, skipped = whole.start, 0
    record = Record.of_moves(game, start, whole.line.moves[skipped:])
    head, moves, _ = write_record(record).split("\n\n")
    words = []
    for word in moves.split()[:-1]:
        if word[-1] != "." and lots.random() < 0.2:
            word = re.sub(
                r"-.*-" if game.name == "halma" else r"(?<=\d)x$",
                lambda m: m[0][-1].strip("x"),
                word,
            )
            word += lots.choice(MARKS) * lots.randrange(2) + " " + lots.choice(COMMENTS)
        words.append(word + lots.choice("     \n\t") + " " * (lots.random() < 0.1))
    moves = "".join(words) + record.result
    head = "\n".join([*lots.sample(TAGS, lots.randrange(3)), head])
    return f"{head}\n\n{moves.upper() if lots.random() < 0.3 else moves}\n\n"


def varied(game, state, lots, depth=0):
    """A random line, with variations and notes."""
    line = Line()
    for _ in range(lots.choice((2, 5, 12)) if depth else 30):
        if not (moves := game.legal_moves(state)):
            break
        before, move = state, lots.choice(moves)
        state = game.play(state, move)
        line.tokens.append((move,))
        while lots.random() < (0.3, 0.15, 0.1, 0)[depth]:
            notes = [
                Comment("a (b) c"),
                Mark("?"),
                Mark("$3"),
                varied(game, before, lots, depth + 1),
            ]
            line.add_note(lots.choice([*notes, notes[-1]]))
    return line


def annotated(game, lots):
    record = Record(game, game.start(), varied(game, game.start(), lots), tags={"Player1": "Åsa"})
    record.result = board_result(game, record.end()) or "*"
    return record


def as_kept(record, lots):
    """With a title, wrong numbers, or as JSON."""
    if lots.random() < 0.3:
        data = json.loads(jsonl.write(record))
        data = dict(lots.sample(list(data.items()), len(data)))
        return json.dumps(data, ensure_ascii=lots.random() < 0.5) + "\n"
    text = write_record(record)
    for _ in range(lots.randrange(3)):
        text = re.sub(
            rf"(?<=[ (]){lots.randrange(2, 9)}\.", f"{lots.randrange(2, 12)}.", text, count=1
        )
    return "".join(lots.sample(TITLES, lots.randrange(3))) + text


def loosened(text, lots):
    """With some of what may be left out left out."""
    for pattern in (
        r"(?m)^\[.*\n",
        r"\[Result.*\n",
        r"\s\S+\n\n$",
        r"\d+\.+\s",
        r":\w+",
        r"(?<=\n)\n",
    ):
        text = re.sub(pattern, "", text) + "\n" if lots.random() < 0.25 else text
    return text


def damaged(text, lots):
    for _ in range(lots.choice((0, 1, 1, 2))):
        at = lots.choice(
            [lots.randrange(len(text) + 1), lots.choice([*re.finditer(r"\s|$", text)]).start()]
        )
        text = text[:at] + lots.choice(SCRAPS) * lots.randrange(2) + text[at + lots.randrange(3) :]
    return text


def by_referee(lattjo, *call, stdin):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reader, "scanner_for", lambda *_: None)
        return lattjo(*call, stdin=stdin)


def declined(text):
    feeding = reader.Reader(Hints(), RecordFields())
    found = feeding.feed(text.encode()) + feeding.close(is_first=False)[0]
    assert found
    return [each for each in found if isinstance(each, CheckedRecord)]


@pytest.mark.parametrize(("name", "rules"), RULE_SETS)
def test_ordinary_records_are_the_codec_s_and_read_alike(lattjo, name, rules):
    game, lots = game_of(name, rules), random.Random(rules)
    text = "".join(ordinary(game, lots) for _ in range(8))
    assert declined(text) == []
    for call in CALLS:
        assert lattjo(*call, stdin=text.replace("\n", "\r\n")) == by_referee(
            lattjo, *call, stdin=text
        )


@pytest.mark.parametrize(("name", "rules"), RULE_SETS)
def test_so_are_records_with_variations_titles_and_wrong_numbers_or_in_json(lattjo, name, rules):
    game, lots = game_of(name, rules), random.Random(rules)
    texts = [as_kept(annotated(game, lots), lots) for _ in range(6)]
    assert declined("".join(it for it in texts if "pass" not in it) or "1. d2 *\n") == []
    text = "".join([*texts, *(damaged(loosened(lots.choice(texts), lots), lots) for _ in range(8))])
    for call in [CALLS[1], CALLS[3], *lots.sample(CALLS, 2)]:
        assert lattjo(*call, stdin=text) == by_referee(lattjo, *call, stdin=text)


@pytest.mark.parametrize(("name", "rules"), RULE_SETS[::2])
def test_the_referee_says_the_same_where_the_codec_has_played_up_to_a_fault(lattjo, name, rules):
    """Without its `Rules` tag a record fails, and the suggestion must find its rules."""
    game, lots, texts = game_of(name, rules), random.Random(rules), []
    for seed in range(6):
        text = write_record(random_record(game, seed, 40))
        first, second = lots.sample(list(re.finditer(r"[a-z]\d+", text.split("\n\n")[1])) * 2, 2)
        head, moves, _ = text.split("\n\n")
        spoilt = moves[: first.start()] + second[0] + moves[first.end() :]
        texts += [f"{head}\n\n{spoilt}\n\n", re.sub(r"\[Rules.*\n", "", text)]
    assert lattjo(*CALLS[1], stdin="".join(texts)) == by_referee(
        lattjo, *CALLS[1], stdin="".join(texts)
    )


def test_a_title_ends_a_game_that_has_no_result(lattjo):
    text = "Game 1\n1. d2 d6\n\nGame 2\n1. d2 b4 2. f4\nGame 3\n1. d2 f4\nWhite wins\n"
    assert [it.line for it in declined(text)] == [7]
    assert lattjo("convert", stdin=text) == by_referee(lattjo, "convert", stdin=text)


@pytest.mark.parametrize("dialect", ["sanmill", "playok"])
def test_so_are_other_programs_files(lattjo, dialect):
    lots, game = random.Random(dialect), game_of("morris")
    texts = [write_record(random_record(game, seed, 70)) for seed in range(6)]
    texts = [lattjo("convert", "--to", dialect, stdin=it).out for it in texts]
    assert declined("".join(texts)) == []
    text = "".join(
        [*texts, *(damaged(loosened(lots.choice(texts), lots), lots) for _ in range(60))]
    )
    for call in (CALLS[1], ["convert"], ["convert", "--from", dialect]):
        assert lattjo(*call, stdin=text) == by_referee(lattjo, *call, stdin=text)


@pytest.mark.parametrize(("name", "rules"), RULE_SETS[::2])
def test_the_tracer_answers_as_the_rules_do(name, rules):
    game = game_of(name, rules)
    texts = [write_record(random_record(game, seed, seed % 3 + 1)) for seed in range(60)]
    feeding = reader.Reader(Hints(), RecordFields(text=True, main_line=True))
    records = feeding.feed(("".join(texts) + write_record(random_record(game, 1))).encode())
    ours, readable = tracer_for(game), Tracer(game)
    assert isinstance(ours, CodecTracer)
    assert [it.main_line for it in records] == [in_full(it).main_line for it in records]
    for plies, symmetric in product((1, 2, 999), (False, True)):
        keys = [
            [it.identity(each, plies, symmetric) for each in records] for it in (ours, readable)
        ]
        assert list(map(keys[0].index, keys[0])) == list(map(keys[1].index, keys[1]))
    states = [game.without_history(it.record.end()) for it in records[::7] + records[-1:]]
    states = [image for state in [game.start(), *states] for image in game.symmetries(state)]
    assert list(map(ours.finder(states), records)) == list(map(readable.finder(states), records))
    assert [ours.tokens(it, 2) for it in records] == [readable.tokens(it, 2) for it in records]


@pytest.mark.parametrize("name", ["morris", "halma", "solitaire", "race"])
def test_so_are_those_with_no_tags_or_no_result(name):
    text = write_record(random_record(game_of(name), 1, 40))
    head, moves, _ = text.split("\n\n")
    cut = moves.rsplit(None, 1)[0]
    assert declined(f"{moves}\n" * 2) == declined(f"{cut}\n" * 2) == []
    assert declined(f"{head.splitlines()[0]}\n{cut}\n" * 2) == []


@pytest.mark.parametrize(("name", "rules"), RULE_SETS)
def test_damaged_records_read_alike(lattjo, name, rules):
    game, lots = game_of(name, rules), random.Random(rules)
    texts = [ordinary(game, lots) for _ in range(4)]
    text = "".join(damaged(loosened(lots.choice(texts), lots), lots) for _ in range(20))
    for call in (["validate", "--format", "json"], ["convert", "--game", name, "--rules", rules]):
        assert lattjo(*call, stdin=text) == by_referee(lattjo, *call, stdin=text)


@pytest.mark.parametrize("share", [-1, 2], ids=["threads", "processes"])
def test_neither_the_cores_nor_the_cuts_change_a_byte(lattjo, monkeypatch, share):
    lots = random.Random(share)
    texts = [ordinary(game_of(*each), lots) for each in RULE_SETS[::4]]
    text = "".join(damaged(loosened(lots.choice(texts), lots), lots) for _ in range(70))
    with open("games.txt", "w") as file:
        file.write(text)
    calls = [*CALLS[1:8:2], ["stats"], ["select", "--unique", "--index", "5-", "--limit", 12]]
    whole = [lattjo(*call, "games.txt", "--jobs", 1) for call in calls]
    monkeypatch.setattr(input_module, "PIECE", 700)
    monkeypatch.setattr(batches, "_SIZE", 1500)
    monkeypatch.setattr(batches, "_NEAR_THE_END", 500)
    for name in ("SECONDS_BEFORE_THREADS", "SECONDS_BEFORE_PROCESSES"):
        monkeypatch.setattr(runner, name, 0)
    monkeypatch.setattr(runner, "_SHARE_FOR_THREADS", share)
    read_here, counts = runner._Runner._read_here, Counter()
    for jobs in (1, 2):
        monkeypatch.setattr(
            runner._Runner,
            "_read_here",
            lambda *each, n=jobs: counts.update([n]) or read_here(*each),
        )
        assert [lattjo(*call, "games.txt", "--jobs", jobs) for call in calls] == whole
    assert counts[2] < 0.9 * counts[1], "the workers' batches were not used"
