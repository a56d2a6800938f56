"""A self-contained page to print: a diagram for each move, or puzzles with their answers apart."""

from collections.abc import Collection, Iterator, Sequence
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from lattjo_cli.core.diagram import Diagram
from lattjo_cli.core.messages import Message, Translated, Wording
from lattjo_cli.core.registry import diagram_of
from lattjo_cli.languages.catalogue import ENGLISH, Language
from lattjo_cli.notation.move_info import for_reading
from lattjo_cli.notation.nodes import GameNode, written_moves
from lattjo_cli.notation.numbering import Spot, numbered
from lattjo_cli.notation.record import Comment, Record
from lattjo_cli.notation.tree import GameTree
from lattjo_cli.render import figure
from lattjo_cli.render.outline import Move, line_outline
from lattjo_cli.render.positions import result_words, state_words, termination_words
from lattjo_cli.render.svg import bounds, text_of
from lattjo_cli.render.titles import game_title, record_title
from lattjo_cli.search.puzzle import task_of

_FACTS = {
    "Event": Message("Event: {text}"),
    "Site": Message("Site: {text}"),
    "Date": Message("Date: {text}"),
    "Round": Message("Round: {text}"),
    "Source": Message("Source: {text}"),
    "Annotator": Message("Annotator: {text}"),
    "Termination": Message("Termination: {text}"),
}
_START = Translated("Start", Message("Starting position"))
_KEY = Message("Each diagram shows the board after the move. The ring is where it ends.")
_WIDEST = {4: 390, 3: 470}
"""The boards, in pixels, of which so many fit in a row. Of larger ones, two do."""


class Shown(NamedTuple):
    record: Record
    plies: Collection[int] | None = None
    errors: Sequence[Wording] = ()


def sheet(records: Sequence[Shown], language: Language = ENGLISH) -> str:
    boards = _Boards(language)
    sections = []
    for are_puzzles, group in groupby(
        records, lambda it: "Puzzle" in it.record.tags and it.plies is None
    ):
        alike = list(group)
        sections += (
            [_puzzles(alike, boards)] if are_puzzles else [_game(it, boards) for it in alike]
        )
    first = records[0].record
    title = language.say(Message("Puzzles") if "Puzzle" in first.tags else record_title(first))
    return document(title, "\n".join([boards.definitions(), *sections]), language)


def document(title: str, body: str, language: Language) -> str:
    style = (files(__package__) / "assets" / "sheet.css").read_text("utf-8")
    return (
        f'<!DOCTYPE html>\n<html lang="{language.code}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{text_of(title)}</title>\n<style>\n{style}</style>\n</head>\n<body>\n"
        f"{body}\n</body>\n</html>\n"
    )


class _Boards:
    """Each empty board is drawn once."""

    def __init__(self, language: Language) -> None:
        self.say = language.say
        self._numbers: dict[str, int] = {}
        self._known: dict[int, tuple[object, int, str]] = {}

    def figure(self, diagrams: Sequence[Diagram], label: Wording, lines: Sequence[Wording]) -> str:
        layout, heading = diagrams[-1].layout, self.say(label)
        if id(layout) not in self._known:
            number = self._numbers.setdefault(figure.empty_board(layout), len(self._numbers))
            self._known[id(layout)] = layout, number, " ".join(map(str, bounds(layout)))
        _, number, box = self._known[id(layout)]
        said = (for_reading(self.say(line)) for line in lines if line)
        caption = "".join(f"<span>{text_of(line)}</span> " for line in said)
        drawn = f'<use href="#board{number}"/>{figure.position(diagrams)}'
        picture = f'<svg viewBox="{box}" role="img" aria-label="{text_of(heading)}">{drawn}</svg>'
        caption = f"<figcaption><b>{text_of(heading)}</b> {caption}</figcaption>"
        return f"<figure>{picture if layout.points else ''}{caption}</figure>"

    def sentence(self, message: Wording) -> str:
        words = self.say(message).removesuffix(".")
        return f"{words[:1].upper()}{words[1:]}."

    def definitions(self) -> str:
        boards = "".join(f'<g id="board{at}">{board}</g>' for board, at in self._numbers.items())
        return f'<svg class="unseen" aria-hidden="true"><defs>{boards}</defs></svg>'


def _rows(figures: Sequence[str], record: Record, most: int = 4) -> str:
    """Browsers keep a block on one page more surely than a row of a grid."""
    width = bounds(diagram_of(record.game, record.start).layout)[2]
    across = next((it for it in _WIDEST if it <= most and width <= _WIDEST[it]), 2)
    rows = ("\n".join(figures[at : at + across]) for at in range(0, len(figures), across))
    return "\n".join(f'<div class="row of{across}">{row}</div>' for row in rows)


def _game(shown: Shown, boards: _Boards) -> str:
    record, say = shown.record, boards.say
    tags = {name: text for name, text in record.tags.items() if text.strip("?.")}
    said = tags | {"Termination": termination_words(record)}
    facts = [fact.of(text=said[name]) for name, fact in _FACTS.items() if name in tags]
    if record.game.kind.has_opponents and not shown.errors:
        facts.append(Message("Result: {text}", text=result_words(record)))
    return (
        f"<section><h1>{text_of(say(record_title(record)))}</h1>"
        f'<p class="facts">{text_of(" · ".join(map(say, [*facts, _KEY])))}</p>\n'
        + _rows(list(_moves(shown, boards)), record)
        + "".join(f'<p class="error">{text_of(say(each))}</p>' for each in shown.errors)
        + "</section>"
    )


def _moves(shown: Shown, boards: _Boards) -> Iterator[str]:
    (record, only, _), game, root = shown, shown.record.game, GameTree(shown.record).root
    if only is None or 0 in only:
        start = diagram_of(game, root.state)
        words = [boards.sentence(state_words(record, root.state)), start.note]
        yield boards.figure([start], _START, [*words, *root.comments])
    for move, _, spot in numbered(game, written_moves(root.next), Spot(root.state)):
        if only is None or any(node.ply in only for node in move.nodes):
            diagrams = [diagram_of(game, node.state, node.last) for node in move.nodes]
            unseen = "" if diagrams[-1].layout.points else diagrams[-1].note
            words = [boards.sentence(game.in_words(move.before, move.token)), unseen]
            for note in move.notes:
                words += [note.text] if isinstance(note, Comment) and not note.is_seal else []
                words += [f"({_line_text(note, spot)})"] if isinstance(note, GameNode) else []
            if game.outcome(move.after):
                words.append(boards.sentence(state_words(record, move.after)))
            token = game.format_token(move.before, move.token) + move.nodes[-1].marks
            yield boards.figure(diagrams, f"{spot} {token}", words)


def _line_text(first: GameNode | None, start: Spot) -> str:
    words = []
    for it in line_outline(first, start):
        if isinstance(it, Move):
            words.append(f"{it.label}\xa0{it.token}{it.nodes[-1].marks}".lstrip())
        else:
            words.append(it.text if isinstance(it, Comment) else it)
    return " ".join(words)


def _puzzles(puzzles: Sequence[Shown], boards: _Boards) -> str:
    figures, answers = [], []
    for number, (record, _, errors) in enumerate(puzzles, 1):
        game, stars, root = record.game, record.tags.get("Difficulty", ""), GameTree(record).root
        task = task_of(game, record.start, len(record.line.moves))
        words: list[Wording] = [
            f"{boards.say(task) if each == str(task) else each}." for each in root.comments
        ]
        words = words or [boards.sentence(state_words(record, record.start))]
        words += [boards.sentence(Message("difficulty {n} of 5", n=stars))] if stars else []
        start = diagram_of(game, record.start)
        words += start.note, record.tags.get("Source", "")
        figures.append(boards.figure([start], f"{number}.", words))
        first = [
            boards.sentence(game.in_words(step.before, step.token)) for step in record.steps()
        ][:1]
        answer = text_of(
            " ".join([_line_text(root.next, Spot(root.state)), *map(boards.say, errors)])
        )
        answers.append(f"<li><b>{text_of(''.join(first))}</b> {answer}</li>")
    titles = ", ".join(dict.fromkeys(boards.say(game_title(it.record.game)) for it in puzzles))
    heading = boards.say(Message("Puzzles: {games}", games=titles))
    rows = _rows(figures, puzzles[0].record, 3)
    return (
        f"<section><h1>{text_of(heading)}</h1>\n{rows}</section>\n"
        f"<section><h1>{text_of(boards.say(Message('Answers')))}</h1>"
        f'<ol class="answers">{"".join(answers)}</ol></section>'
    )
