"""The analysis board."""

import threading
from collections.abc import Mapping
from functools import partial
from typing import Any

from lattjo_cli.analysis.annotation import write_review
from lattjo_cli.analysis.mistakes import USUAL_NODES, Review
from lattjo_cli.core.chance import drawn_move
from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.generator import Generator
from lattjo_cli.core.messages import Message, Wording, named
from lattjo_cli.core.options.values import Choice
from lattjo_cli.notation.nodes import GameNode
from lattjo_cli.notation.results import UNFINISHED
from lattjo_cli.notation.tree import GameTree
from lattjo_cli.notation.typography import tidy
from lattjo_cli.play.study import EDITS, WAYS, Study
from lattjo_cli.render.titles import names_in
from lattjo_cli.search.choice import solver_for
from lattjo_cli.search.solver import Analysis, Question
from lattjo_cli.storage.game_file import GameFile
from lattjo_cli.storage.machine import draw_seed
from lattjo_cli.web.request import Request, View
from lattjo_cli.web.session import Action, Session, StaleError, budget_of
from lattjo_cli.web.values import Values
from lattjo_cli.web.views import node_ids, outline_view, position_view

_SECONDS = {"values": 4, "graph": 4, "solve": 15, "exact": 30, "annotate": 60}
_NODES_TO_SOLVE = 5_000_000


class AnalysisSession(Session):
    kind = "analysis"
    searches = _SECONDS

    def __init__(self, name: str, tree: GameTree, file: GameFile) -> None:
        super().__init__(name, tree, file)
        self._study, self._annotating, self._found = (
            Study(tree),
            threading.Lock(),
            Values(self.game),
        )

    def _actions(self) -> Mapping[str, Action]:
        return {
            "go": self._go,
            "move": self._move,
            "roll": self._roll,
            "comment": self._comment,
            "result": self._result,
            **{edit: partial(self._edit, edit) for edit in EDITS},
            "values": self._values,
            "exact": self._exact,
            "graph": self._graph,
            "solve": self._solve,
            "annotate": self._annotate,
        }

    def _view(self, device: str) -> View:
        tree, node, ids = self.tree, self.tree.cursor, node_ids(self.tree.root)
        results = [
            (it, Message("unfinished") if it == UNFINISHED else it) for it in self._study.results
        ]
        return position_view(tree.record, [node], True) | {
            "outline": outline_view(tree.root),
            "can": {edit: self._study.can(edit) for edit in EDITS},
            "cursor": ids[node],
            "end": ids[tree.end],
            "comment": " ".join(node.comments),
            "result": tree.result,
            "results": self.game.can_be_resigned and results,
            "can_search": self.game.kind.has_choices,
        }

    def _node(self, request: Request) -> GameNode | None:
        name = request.one("node", str)
        return next((node for node, it in node_ids(self.tree.root).items() if it == name), None)

    def _go(self, request: Request) -> None:
        with self._as_seen(request):
            was = self.tree.cursor
            if way := request.one("way", str, ""):
                self._study.step(Choice(*WAYS).parse(way))
            else:
                self.tree.cursor = self._node(request) or was
            if self.tree.cursor is not was:
                self._touch()

    def _move(self, request: Request) -> None:
        with self._changing(request):
            self._study.play(self._typed(self.tree.cursor.state, request))

    def _roll(self, request: Request) -> None:
        with self._changing(request):
            state = self.tree.cursor.state
            if not (self.game.by_chance(state) and self.game.legal_moves(state)):
                raise StaleError
            self._study.play((drawn_move(self.game, state, Generator(draw_seed(), 0)),))

    def _comment(self, request: Request) -> View:
        """It names its move and the text that it replaces, as another page may change both."""
        text, was = tidy(request.one("text", str)), request.one("was", str)
        with self._as_seen(None):
            node = self._node(request)
            theirs = node and " ".join(node.comments)
            if not node or theirs not in (was, text):
                return self.view() | {"theirs": theirs}
            if theirs != text:
                with self._changing(None, is_revision=False):
                    self._study.set_comment(node, text)
            return self.view() | {"written": text}

    def _edit(self, edit: str, request: Request) -> None:
        with self._changing(request):
            if not self._study.can(edit):
                raise LattjoError(Message("that can't be done here"))
            self._study.apply(edit)

    def _result(self, request: Request) -> None:
        with self._changing(request):
            if (result := request.one("result", str)) not in self._study.results:
                raise LattjoError(Message("that can't be done here"))
            self._study.set_result(result)

    def _state(self, request: Request) -> Any:
        with self._as_seen(request):
            return self.tree.cursor.state

    def _values(self, request: Request) -> View:
        state = self._state(request)
        if not self.game.kind.has_choices:
            return self._found.odds(state)
        with self._search(request, _SECONDS["values"]) as budget:
            found = self._found.of(self._solver, state, budget)
        return found | {"words": named(found["words"], names_in(self.record()))}

    def _exact(self, request: Request) -> View:
        state = self._state(request)
        with self._search(request, _SECONDS["exact"]) as budget:
            return self._found.odds(state, self._solver, budget)

    def _graph(self, request: Request) -> View:
        with self._lock:
            nodes, ids = self.tree.root.mainline(), node_ids(self.tree.root)
        budget = budget_of(_SECONDS["graph"], lambda: self._is_closed)
        found = self._found.graph([node.state for node in nodes], budget)
        return found | {"nodes": [ids[node] for node in nodes], "end": ids[nodes[-1]]}

    def _solve(self, request: Request) -> View:
        state, solver = self._state(request), self._solver
        with self._search(request, _SECONDS["solve"]) as budget:
            budget.nodes = _NODES_TO_SOLVE
            found = solver.analyse(state, budget, Question(best=bool(solver.best_means)))
        words = solver.in_plain_words(found)
        if found.status == "unknown":
            words = Message("this is not proved: {why}", why=words)
        report = [Message("{words}.", words=named(words, names_in(self.record())))]
        if found.line:
            label = "a search's best line, not proved" if found.status == "unknown" else str(words)
            with self._changing(request):
                self._study.add_answer(found.line, label)
            report.append(Message("Step through it with →."))
        return self.view() | {"report": report}

    def _annotate(self, request: Request) -> View:
        """It has a solver of its own, so that one can step through the game and write meanwhile."""
        with self._as_seen(request):
            record, end, solver = self.tree.record, self.tree.end, solver_for(self.game)
        revisions = {self.revision: False}

        def is_stopped() -> bool:
            if (revision := self.revision) not in revisions:
                with self._lock:
                    revisions[revision] = self._is_closed or self.tree.end is not end
            return revisions[revision]

        budget = budget_of(_SECONDS["annotate"], is_stopped)

        def analyse(state: Any, question: Question) -> Analysis:
            return solver.analyse(state, budget.with_nodes(USUAL_NODES, 0.1), question)

        with self._annotating:
            review = Review(record, analyse)
        with self._changing(None):
            if any(revisions.values()) or self.tree.end is not end:
                raise LattjoError(Message("the game was changed meanwhile, so annotate it again"))
            write_review(self.tree, review)
        return self.view() | {"report": _report(review)}


def _report(review: Review) -> list[Wording]:
    marks = [verdict.mark for verdict in review.verdicts]
    proved = Message(
        "{n} mistake is proved (??).", "{n} mistakes are proved (??).", n=marks.count("??")
    )
    suspected = Message(
        "A search suspects {n} more (?).", "A search suspects {n} more (?).", n=marks.count("?")
    )
    unjudged = Message(
        "{n} ply could not be judged.", "{n} plies could not be judged.", n=len(review.unjudged)
    )
    return [proved, *[suspected] * bool(review.estimated), *[unjudged] * bool(review.unjudged)]
