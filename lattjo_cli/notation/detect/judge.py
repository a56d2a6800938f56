"""Tries a raw record under each game, rule set and dialect that may fit, and gives a verdict."""

from typing import Any

from lattjo_cli.core.messages import Message, Wording
from lattjo_cli.core.wording import nearest, plural
from lattjo_cli.notation.checked import CheckedRecord
from lattjo_cli.notation.detect.rivals import RuleSearch
from lattjo_cli.notation.detect.setups import Hints, SetupFinder
from lattjo_cli.notation.detect.trial import Trial
from lattjo_cli.notation.diagnostics import LIMIT, Diagnostic, Place, warning
from lattjo_cli.notation.header import Header
from lattjo_cli.notation.raw import RawRecord
from lattjo_cli.notation.record import Record
from lattjo_cli.notation.replay import Replay
from lattjo_cli.notation.results import UNFINISHED

_FEW_MOVES = 6
_OF_THE_RULES = (
    "illegal_move",
    "unreadable_move",
    "move_after_end",
    "result",
    "cut_short",
    "ambiguous",
)


def _reading_order(problem: Diagnostic) -> tuple[bool, tuple[int, int]]:
    """Problems go by place, but a record is found to be cut short only at its end."""
    return problem.code == "cut_short", problem.place[:2]


class Judge:
    def __init__(self, hints: Hints, uses_codec: bool = False) -> None:
        self._uses_codec = uses_codec
        self._hints, self._candidates = hints, SetupFinder(hints).candidates

    def score_is_move(self, record: RawRecord) -> bool:
        best = self._best_so_far(record)
        return bool(best) and best[0].dialect.scores_are_moves and not best[0].outcome

    def colon_is_number(self, record: RawRecord) -> bool:
        return not any(replay.game.colon_in_moves for replay in self._best_so_far(record))

    def is_over(self, record: RawRecord) -> bool:
        return any(replay.outcome for replay in self._best_so_far(record))

    def is_in_first_round(self, record: RawRecord) -> bool:
        best = self._best_so_far(record)
        return any(each.valid and each.plies < each.game.players for each in best)

    def _best_so_far(self, raw: RawRecord) -> list[Replay]:
        header = Header(raw.tags)
        found = self._candidates(header, 0, Place(1, 1, ""))
        if not found.setups:
            return []
        trial = Trial(raw, header, found, self._hints, is_whole=False)
        best = trial.best(found.setups)
        inferred = None if best[0].valid else RuleSearch(trial, best[0]).inferred()
        return [inferred] if inferred else best

    def check(self, raw: RawRecord, place: Place) -> CheckedRecord:
        header = Header(raw.tags)
        problems = raw.problems + header.problems
        claim = raw.result if raw.result and raw.result[0] != UNFINISHED else header.result
        found = self._candidates(header, claim[0].count("-") + 1 if claim else 0, place)
        checked = CheckedRecord(place, problems, found.entry.name if found.entry else None)
        if problems and {LIMIT, "json"} & {problem.code for problem in checked.errors}:
            return checked
        if not found.setups:
            problems += [found.failure] if found.failure else []
            return checked
        problems += found.warnings
        trial = Trial(raw, header, found, self._hints, is_whole=True, uses_codec=self._uses_codec)
        best = trial.best(found.setups)
        failed = None if best[0].valid else RuleSearch(trial, best[0])
        if failed and (inferred := failed.inferred()):
            cause = f"this is read as {inferred.game.title}, since only so does it replay"
            problems.append(warning("setup", cause, place))
            best, failed = [inferred], None
        if tie := trial.tie_error(best, place):
            problems += [] if checked.errors and not raw.first_move else _suggesting([tie], failed)
            return checked
        replay = best[0]
        if replay.problems:
            problems += _suggesting(_with_advice(replay), failed)
        problems += filter(None, [trial.dialect_warning(replay, place)])
        problems += _record_warnings(replay, raw, header, place)
        problems.sort(key=_reading_order)
        checked.record = Record(replay.game, replay.start, replay.line, replay.result, header.tags)
        checked.game_name, checked.plies = replay.game.name, replay.plies
        checked.end, checked.outcome = replay.end, replay.outcome
        return checked


def _suggesting(problems: list[Diagnostic], failed: RuleSearch | None) -> list[Diagnostic]:
    """It names the rules that would replay the record, in the first error that they mend."""
    for at, problem in enumerate(problems):
        if failed and problem.code in _OF_THE_RULES:
            problems[at] = problem._replace(message=problem.message + failed.suggestion())
            break
    return problems


def _with_advice(replay: Replay) -> list[Diagnostic]:
    problems = list(replay.problems)
    for index, (state, word, why) in replay.refused.items():
        advice, position = advice_for(replay.game, state, word), replay.game.format_position(state)
        problems[index] = problems[index]._replace(advice=advice, position=position, why=why)
    return problems


def advice_for(game: Any, state: Any, word: str) -> Wording:
    """The legal moves nearest to one that was refused."""
    legal = [game.format_move(state, move) for move in game.legal_moves(state)]
    if 0 < len(legal) <= _FEW_MOVES:
        return Message("legal moves: {moves}", moves=" ".join(legal))
    close = nearest(word, legal, count=4, cutoff=0.5)
    return Message("nearest legal moves: {moves}", moves=" ".join(close)) if close else ""


def _record_warnings(
    replay: Replay, raw: RawRecord, header: Header, place: Place
) -> list[Diagnostic]:
    warnings = []
    seats, players = header.seats_named, replay.game.players
    if seats > players:
        cause = f"Player{seats} is named, but the game has {plural(players, 'player')}"
        warnings.append(warning("tag", cause, header.place_of(f"Player{seats}")))
    if replay.ends_on_number and (not raw.result or raw.first_move.isdecimal()):
        where = raw.words.place(len(raw.words.texts) - 1)
        warnings.append(warning("move_number", "this is read as a number, and has no move", where))
    if not raw.first_move and not raw.result and replay.valid and not raw.problems:
        warnings.append(warning("no_moves", "this record has no moves and no result", place))
    return warnings
