"""Replays one raw record under set-ups and dialects, and picks the replays that fit it best."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache

from lattjo_cli.core.errors import MoveError
from lattjo_cli.core.registry import Entry, find
from lattjo_cli.core.wording import listing, plural, quoted
from lattjo_cli.notation.detect.setups import Candidates, Hints, Setup
from lattjo_cli.notation.diagnostics import Diagnostic, Place, error, warning
from lattjo_cli.notation.dialects import CANONICAL, Dialect
from lattjo_cli.notation.header import Header
from lattjo_cli.notation.lenient.words import settled
from lattjo_cli.notation.raw import RawRecord
from lattjo_cli.notation.replay import Replay
from lattjo_cli.notation.tracer import tracer_for

_WORDS_FOR_THE_CODEC = 12
_NAMED_POINTS = re.compile(r"[a-z]\d+(?:[-x][a-z]\d+)*")


def _rank(replay: Replay) -> tuple[int, bool, bool, int]:
    """Furthest first. Among equals, the one that the result and the move numbers agree with."""
    codes = [problem.code for problem in replay.problems]
    return replay.plies, replay.valid, "unreadable_move" not in codes, -len(codes)


def best_of(replays: list[Replay]) -> list[Replay]:
    if len(replays) < 2:
        return replays
    top = max(map(_rank, replays))
    return [replay for replay in replays if _rank(replay) == top]


def _reach(replay: Replay) -> tuple[float, ...]:
    """Where in the text its first move was refused."""
    return replay.problems[min(replay.refused)].place[:2] if replay.refused else (math.inf,)


class Trial:
    def __init__(
        self,
        raw: RawRecord,
        header: Header,
        found: Candidates,
        hints: Hints,
        is_whole: bool,
        uses_codec: bool = False,
    ) -> None:
        """A record that is not whole yet has no result to judge."""
        self.raw, self.header, self.found, self.hints = raw, header, found, hints
        self._is_whole, self._fitted = is_whole, dict[Entry, list[Dialect]]()
        self._uses_codec = uses_codec and len(raw.words.texts) > _WORDS_FOR_THE_CODEC

    def best(self, setups: list[Setup]) -> list[Replay]:
        replays = []
        for setup in _likely(setups, self.raw):
            for order, dialect in enumerate(self.dialects(setup.entry)):
                replay = self._read(setup, dialect)
                replays.append(replay)
                if order == 0 and (replay.plies or not replay.refused):
                    break
        best = best_of(replays)
        return best if self.is_settled(best) else self._second_choices(setups, best) or best

    def _read(self, setup: Setup, dialect: Dialect) -> Replay:
        tracer = tracer_for(setup.game) if self._uses_codec and dialect is CANONICAL else None
        replay = Replay(setup.game, dialect, setup.start, self.raw.words, tracer)
        if self._is_whole:
            replay.judge(self.raw.result, self.header)
        return replay

    def fails_within(self, setup: Setup, plies: float) -> bool:
        """Whether the codec shows that a set-up fails after at most so many plies."""
        if (
            not self._uses_codec
            or self.hints.dialect
            or self.found.tags.dialect
            or self._fitting(setup.entry)
        ):
            return False
        words = settled(self.raw.words, setup.game, keep_case=False).texts
        return 0 < (tracer_for(setup.game).plies_before_fault(setup.start, words) or 0) <= plies

    def _is_chosen(self, entry: Entry) -> bool:
        return self.hints.dialect in (CANONICAL.name, *entry.dialects)

    def dialects(self, entry: Entry) -> Iterator[Dialect]:
        """The first choices. If the very first reads a move, the rest are not tried."""
        chosen, claimed = self.hints.dialect, self.found.tags.dialect
        if chosen and self._is_chosen(entry):
            yield entry.dialect(chosen) if chosen in entry.dialects else CANONICAL
            return
        yield claimed if claimed and claimed.guessed == "never" else CANONICAL
        yield from (d for d in map(entry.dialect, entry.dialects) if d.guessed == "always")

    def _fitting(self, entry: Entry) -> list[Dialect]:
        if self._is_chosen(entry) or self.found.tags.dialect:
            return []
        if entry not in self._fitted:
            seconds = (it for it in map(entry.dialect, entry.dialects) if it.guessed == "second")
            self._fitted[entry] = [each for each in seconds if each.fits(self.raw.words)]
        return self._fitted[entry]

    def _second_choices(self, setups: list[Setup], best: list[Replay]) -> list[Replay]:
        """They may settle the number of players, but no tie between games."""
        games = {replay.game.name for replay in best if replay.valid}
        fitting = {entry: self._fitting(entry) for entry in {setup.entry for setup in setups}}
        replays = (
            self._read(setup, dialect)
            for setup in setups
            for dialect in fitting[setup.entry]
            if games <= {setup.game.name}
        )
        return best_of([each for each in replays if self._beats(each, best[0])])

    def _beats(self, second: Replay, first: Replay) -> bool:
        is_evident = not first.valid and second.dialect.is_evident(self.raw.words)
        return second.valid or is_evident or _reach(second) > _reach(first)

    def is_settled(self, best: list[Replay]) -> bool:
        return best[0].valid and (len(best) == 1 or not self.tie_error(best, Place(1, 1, "")))

    def dialect_warning(self, replay: Replay, place: Place) -> Diagnostic | None:
        """It warns of bare numbers, which can be read in two ways."""
        taken, entry = replay.dialect, find(replay.game.name)
        if not self.raw.first_move[:1].isdigit() or ":" in self.raw.first_move:
            return None
        fitting = self._fitting(entry)
        if taken in fitting:
            cause = "" if taken.is_evident(self.raw.words) else f"say so with --from {taken.name}"
        else:
            setup = Setup(entry, replay.game, replay.start)
            other = next((each for each in fitting if self._read(setup, each).valid), None)
            cause = f"they also replay with --from {other.name}" if other else ""
        reading = f"the numbers are read as {taken.title}"
        return warning("dialect", f"{reading}; {cause}", place) if cause else None

    def tie_error(self, best: list[Replay], place: Place) -> Diagnostic | None:
        """The error for a record that several replays fit equally well."""
        first = best[0]
        if len(best) == 1 and (self.found.entry or first.plies or first.valid):
            return None
        games = list(dict.fromkeys(replay.game.name for replay in best))
        if not first.plies and len(games) > 1:
            if first.refused:
                where = first.problems[min(first.refused)].place
                cause = (
                    f"no game begins with {quoted(self.raw.first_move)}; name the game with --game"
                )
                return error(
                    "unreadable_move", f"{cause}, and give --rules if they differ", where, 1
                )
            cause = "a record begins here, but tells no game; give a Game tag or --game"
            return error("game", cause, place)
        dialects = list(dict.fromkeys(replay.dialect.name for replay in best))
        if len(games) > 1:
            tied, flag = games, "--game"
            if len(best) > len(games):
                flag += " and --players"
        elif len(dialects) > 1 and first.plies:
            tied, flag = dialects, "--from"
        elif first.valid and first.plies > first.game.players:
            # Shorter than that, the turn has not come round, and the usual number stands.
            counts = sorted(replay.game.players for replay in best)
            tied, flag = [f"{games[0]} for {listing(counts, 'or')} players"], "--players"
        else:
            return None
        reach = plural(first.plies, "ply", "plies")
        cause = f"the moves replay equally far ({reach}) as {listing(tied, 'and as')}"
        return error("ambiguous", f"{cause}; choose with {flag}", place)


def _likely(setups: list[Setup], raw: RawRecord) -> list[Setup]:
    """Those that can begin with a named point, which no dialect reads otherwise; or else all."""
    token = raw.first_move.lower()
    if len(setups) == 1 or not _NAMED_POINTS.fullmatch(token):
        return setups
    return [setup for setup in setups if begins_with(setup, token)] or setups


@lru_cache(maxsize=4096)
def begins_with(setup: Setup, token: str) -> bool:
    _, game, start = setup
    try:
        return not game.outcome(start) and bool(game.parse_token(start, token))
    except MoveError as fault:
        return bool(fault.legal)
