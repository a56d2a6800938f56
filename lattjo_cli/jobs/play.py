"""`play`: who sits where, and which record the game is kept in."""

import os
import time
from dataclasses import dataclass
from itertools import count
from typing import Any

from lattjo_cli.bots.roster import default_bot
from lattjo_cli.bots.spec import HUMAN, LEVELS, BotSpec, BotValue
from lattjo_cli.core import registry
from lattjo_cli.core.compiled import is_compiled
from lattjo_cli.core.errors import FileError, LattjoError, OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.options import option
from lattjo_cli.core.values import Choice, Path, Positive, Several, Text, Whole
from lattjo_cli.core.wording import plural
from lattjo_cli.jobs.entrants import draw_seed, one_each
from lattjo_cli.jobs.records import read_files
from lattjo_cli.jobs.sitting import Sitting
from lattjo_cli.jobs.specs import Failure, GameSpec
from lattjo_cli.notation.reader import CheckedRecord, Trailer
from lattjo_cli.notation.record import Record
from lattjo_cli.notation.results import UNFINISHED
from lattjo_cli.notation.setups import Hints
from lattjo_cli.simulation.plan import Seating
from lattjo_cli.storage.input import STANDARD_STREAM

_PLAYERS = BotValue(HUMAN)


@dataclass(frozen=True)
class PlaySpec(GameSpec):
    output: str | None = option(
        None, Path(), "Keep the record here; by default in a new file, named for game and time."
    )
    bot: tuple[BotSpec, ...] = option(
        (),
        Several(_PLAYERS),
        "human, a level or a bot: once for all, or once a player. By default you against bots.",
    )
    level: str | None = option(
        None, Choice(*LEVELS, "perfect"), "How well those bots play; by default medium."
    )
    name: tuple[str, ...] = option((), Several(Text("NAME")), "The people's names, once for each.")
    age: tuple[float, ...] = option(
        (), Several(Positive("YEARS")), "Their ages, once for each: the youngest begins."
    )
    order: str = option("lots", Choice("lots", "listed"), "How the players are seated.")
    seed: int | None = option(None, Whole(0, 2**64 - 1), "For the lots, the die and the bots.")
    resume: str | None = option(None, Path(), "Go on with the game that is saved in this file.")
    max_plies: int | None = option(
        None, Whole(1, 2**62), "Stop here; by default only a game between bots, at 1,000."
    )

    def check(self) -> None:
        if self.level and self.bot:
            raise OptionError(f"can't be given with --bot; write --bot {self.level}", "level")
        if self.resume and (self.position or self.resume == STANDARD_STREAM):
            raise OptionError("needs a file, which also has the position", "resume")
        if not self.resume:
            self._game_and_start()
        path = self.output
        if path and os.path.isfile(path) and os.path.getsize(path) and not self._resumes(path):
            raise FileError(f"{path} is there already; --resume it, or name another file")

    def _resumes(self, path: str) -> bool:
        return bool(self.resume) and os.path.realpath(path) == os.path.realpath(str(self.resume))

    def _game_and_start(self) -> tuple[AnyGame, Any]:
        listed = len(self.bot) or len(self.name)
        return self.load_for(listed if listed > 1 else None)

    def _opponent(self, game: AnyGame) -> BotSpec:
        can_search = is_compiled() and registry.find(game.name).has("solver")
        if game.pure_chance or not (self.level or can_search):
            return default_bot(game)
        return _PLAYERS.parse(self.level or "medium")

    def _seat(self, record: Record, bots: list[BotSpec], seated: list[int]) -> list[BotSpec]:
        """Write the players into the tags. `seated` is each seat's place in `bots`."""
        people = [at for at, bot in enumerate(bots) if bot.name == HUMAN]
        if len(self.name) > len(people):
            cause = f"is given {len(self.name)} times for {plural(len(people), 'person', 'people')}"
            raise OptionError(cause, "name")
        names = {at: " ".join(name.split()) for at, name in zip(people, self.name, strict=False)}
        for seat, at in enumerate(seated, 1):
            record.tags.setdefault(
                f"Player{seat}",
                "computer" if record.game.pure_chance and at not in people else str(bots[at]),
            )
            record.tags |= {f"Player{seat}": names[at]} if at in names else {}
        record.tags |= {f"Bot{seat}": str(bots[at]) for seat, at in enumerate(seated, 1)}
        return [bots[at] for at in seated]

    def sitting(self, monitor: Monitor) -> Sitting:
        return self._resumed(self.resume, monitor) if self.resume else self._new()

    def _new(self) -> Sitting:
        game, start = self._game_and_start()
        people = [BotSpec(HUMAN)] * max(len(self.name), 1)
        bots = one_each(self.bot, game) or (people + [self._opponent(game)] * 8)[: game.players]
        if self.age and len(self.age) != bots.count(BotSpec(HUMAN)):
            raise OptionError("must be given once for each person", "age")
        given = iter(self.age)
        ages = [next(given, None) if bot.name == HUMAN else None for bot in bots]
        seed = draw_seed() if self.seed is None else self.seed
        record = Record.of_moves(game, start, (), {"Date": time.strftime("%Y.%m.%d")})
        seated = self._seat(record, bots, Seating.of(self.order, seed, ages).of_game(0, len(bots)))
        return Sitting(record, seated, seed, self.output or _new_path(game), self.max_plies)

    def _resumed(self, path: str, monitor: Monitor) -> Sitting:
        record, trailer = _saved_game(path, Hints(self.game, dict(self.rules)), monitor)
        game, tag = record.game, record.tags.get("Seed", "")
        bots = one_each(self.bot, game) or [
            self._saved_player(record, seat) for seat in range(1, game.players + 1)
        ]
        for seat, bot in enumerate(bots, 1):
            if record.tags.get(f"Bot{seat}", str(bot)) != str(bot):
                record.tags.pop(f"Player{seat}", None) if record.player(seat) == record.tags[
                    f"Bot{seat}"
                ] else None
        saved = int(tag) if tag.isdecimal() and len(tag) < 21 else draw_seed()
        record.tags.pop("Termination", None)
        return Sitting(
            record,
            self._seat(record, bots, list(range(game.players))),
            saved if self.seed is None else self.seed,
            self.output or path,
            self.max_plies,
            trailer,
        )

    def _saved_player(self, record: Record, seat: int) -> BotSpec:
        tag = record.tags.get(f"Bot{seat}")
        if tag is None:
            is_next = seat == record.game.turn(record.end())
            return BotSpec(HUMAN) if is_next else self._opponent(record.game)
        try:
            bot = _PLAYERS.parse(tag)
        except OptionError as error:
            raise LattjoError(f"{self.resume}: Bot{seat}: {error}") from None
        if bot.name == "python":
            raise LattjoError(
                f"seat {seat} was played by {bot}, and a record never runs code; "
                "name each seat's player with --bot"
            )
        return self._opponent(record.game) if self.level and bot.name != HUMAN else bot


def _new_path(game: AnyGame) -> str:
    stem = f"{game.name}-{time.strftime('%Y%m%d-%H%M%S')}"
    paths = (f"{stem}{f'-{number}' * (number > 1)}.txt" for number in count(1))
    return next(path for path in paths if not os.path.exists(path))


def _saved_game(path: str, hints: Hints, monitor: Monitor) -> tuple[Record, list[str]]:
    """The file's one record, and the comments after it."""
    record, comments = None, []
    for found in read_files([path], hints, monitor):
        if isinstance(found, Failure):
            raise FileError(found.message)
        if isinstance(found.item, Trailer):
            comments = found.item.comments
        elif record:
            raise LattjoError(f"{path} holds several records; 'lattjo select' can pick one out")
        else:
            record = _unfinished(path, found.item)
    if not record:
        raise LattjoError(f"{path} is empty, and holds no record")
    if hints.names_game and hints.entries[0].name != record.game.name:
        raise LattjoError(f"{path} is a game of {record.game.name}, not of {hints.entries[0].name}")
    return record, comments


def _unfinished(path: str, checked: CheckedRecord) -> Record:
    if not (checked.valid and checked.record):
        line, column, _ = checked.errors[0].place
        raise LattjoError(f"{path}:{line}:{column}: {checked.errors[0].message}")
    if checked.outcome or checked.result != UNFINISHED:
        raise LattjoError(f"the game in {path} is over, with the result {checked.result}")
    return checked.record
