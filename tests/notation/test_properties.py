"""Writing and reading, for every game under every option."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lattjo_cli.core import registry
from lattjo_cli.core.generator import Generator
from lattjo_cli.notation.dialects import jsonl
from lattjo_cli.notation.record import Comment, Line, Mark, played
from lattjo_cli.notation.writer import write_record, written_tags
from tests.support import FIXTURES, RULE_SETS, game_of, random_record, read, read_one

AWKWARD = [
    "{",
    "}",
    '[Game "race"]',
    "[a “b”]",
    '"',
    "\\",
    ";",
    "#",
    "1.",
    "1-0",
    "(",
    ")",
    '"game":',
]
TEXT = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=30), max_size=8).map(" ".join)
COMMENTS = TEXT.map(lambda text: " ".join(text.split())).filter(
    lambda text: text.strip("; ") or not text
)
MARKS = st.sampled_from(["!", "?", "!!", "??", "!?", "?!", "$14"])
TAGS = st.dictionaries(
    st.sampled_from(["Event", "Site", "Player1", "Termination", "My_Tag"]),
    TEXT.map(lambda text: re.sub("[\r\n]", " ", text)),
)


def annotate(draw, game, state, line, depth):
    for count in sorted(draw(st.sets(st.integers(0, len(line.tokens)), max_size=3))):
        before = played(game, state, Line(line.tokens[: max(count - 1, 0)]).moves)
        for kind in draw(
            st.lists(st.sampled_from("cmv" if count else "c"), min_size=1, max_size=3)
        ):
            if kind == "v":
                note = Line([(draw(st.sampled_from(game.legal_moves(before))),)])
                if depth < 2:
                    annotate(draw, game, before, note, depth + 1)
            else:
                note = Comment(draw(COMMENTS)) if kind == "c" else Mark(draw(MARKS))
            line.notes.setdefault(count, []).append(note)


@st.composite
def records(draw, rule_sets=RULE_SETS):
    game = game_of(*draw(st.sampled_from(rule_sets)))
    record = random_record(game, draw(st.integers(0, 999)), draw(st.integers(0, 60)))
    if not getattr(game.rules, "drawing_rules", None):
        skipped = draw(st.integers(0, min(len(record.line.tokens), 3)))
        record.start = played(game, record.start, Line(record.line.tokens[:skipped]).moves)
        del record.line.tokens[:skipped]
    record.tags = draw(TAGS)
    annotate(draw, game, record.start, record.line, 0)
    return record


def essence(record):
    return record.game.options, record.start, record.line, record.result, written_tags(record)


@settings(max_examples=400)
@given(records(), st.sampled_from([write_record, jsonl.write]))
def test_what_is_written_reads_back_and_writes_the_same(record, write):
    text = write(record)
    first, second = read(text * 2)
    assert first.problems == second.problems == []
    assert essence(first.record) == essence(second.record) == essence(record)
    assert write(first.record) == text


@given(records(RULE_SETS[:6]), st.sampled_from(["sanmill", "playok"]))
def test_the_morris_dialects_lose_nothing(record, name):
    dialect = registry.find("morris").dialect(name)
    assume(not any("in a comment" in loss for loss in dialect.losses(record)))
    again = read_one(write_record(record, dialect)).record
    assert essence(again)[:4] == essence(record)[:4]
    assert record.tags.items() <= again.tags.items()


@pytest.mark.parametrize(("name", "rules"), RULE_SETS)
def test_lines_of_moves_are_under_80_characters(name, rules):
    text = write_record(random_record(game_of(name, rules), 0))
    assert max(map(len, text.split("\n\n")[1].splitlines())) < 80


@pytest.mark.parametrize("has_tags", [True, False])
@pytest.mark.parametrize(("name", "rules"), RULE_SETS)
def test_a_damaged_record_is_refused_or_warned_of_or_taken_at_its_word(name, rules, has_tags):
    game, generator = game_of(name, rules), Generator(1)
    for seed in range(12):
        header, moves, _ = write_record(random_record(game, seed, 50)).split("\n\n")
        words = moves.split()
        places = [at for at, word in enumerate(words[:-1]) if word[-1] != "."]
        if not places:
            continue
        target, source = (places[generator.below(len(places))] for _ in range(2))
        words[target] = words[source] if seed % 2 else ""
        checked = read_one(f"{header * has_tags}\n{' '.join(words)}")
        if not checked.problems:
            said = [word for word in words[:-1] if word and word[-1] != "."]
            written = write_record(checked.record).split("\n\n")[1].split()[:-1]
            replayed = [word for word in written if word[-1] != "."]
            assert len(said) == len(replayed)
            for typed, token in zip(said, replayed, strict=True):
                assert token.startswith(typed) or token.split("-")[
                    :: token.count("-")
                ] == typed.split("-")


SAMPLES = [path.read_text() for path in sorted(FIXTURES.glob("[vid]*/*"))]
SCRAPS = st.sampled_from(
    [
        *AWKWARD,
        "\n",
        " ",
        "x",
        "-",
        ":",
        "1:",
        "$",
        "…",
        "[",
        "]",
        "*",
        "٣",
        "²",
        " to ",
        " over ",
        "(1,2)",
        "Point 3",
        " draw\n",
        "±",
        "（",
        "\nposition startpos moves ",
    ]
)


@settings(max_examples=600)
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 9), SCRAPS), max_size=5),
)
def test_no_damage_raises_and_what_is_valid_can_be_written(text, edits):
    for at, cut, scrap in edits:
        text = text[:at] + scrap + text[at + cut :]
    for checked in read(text):
        assert all(
            problem.place.line >= 1 and problem.place.column >= 1 for problem in checked.problems
        )
        if checked.valid:
            assert read_one(write_record(checked.record)).plies == checked.plies
