"""`play`: who sits where, and which record the game is kept in."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import Any

from lattjo_cli.bots.roster import default_bot
from lattjo_cli.bots.spec import HUMAN, LEVELS, BotSpec, BotValue
from lattjo_cli.core import registry
from lattjo_cli.core.compiled import is_compiled
from lattjo_cli.core.errors import LattjoError, OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.options import option
from lattjo_cli.core.values import Choice, Path, Positive, Several, Text, Whole
from lattjo_cli.core.wording import plural
from lattjo_cli.jobs.entrants import draw_seed, one_each
from lattjo_cli.jobs.record_file import RecordFile, new_path, refuse_to_write_over
from lattjo_cli.jobs.resuming import SavedGame, read_saved_game
from lattjo_cli.jobs.sitting import Sitting
from lattjo_cli.jobs.specs import GameSpec
from lattjo_cli.notation.record import Record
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
        "human, a level or a bot: once for all, or once a player. By default, you and bots.",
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
        if self.output and os.path.realpath(self.output) != os.path.realpath(self.resume or "."):
            refuse_to_write_over(self.output, "--resume it, or name another file")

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
            tag = f"Player{seat}"
            record.tags[tag] = (
                names.get(at) or record.tags.get(tag) or _label(bots[at], record.game)
            )
        record.tags |= {f"Bot{seat}": str(bots[at]) for seat, at in enumerate(seated, 1)}
        return [bots[at] for at in seated]

    @contextmanager
    def sitting(self, monitor: Monitor) -> Iterator[tuple[Sitting, RecordFile]]:
        with ExitStack() as held:
            path = self.output or self.resume or new_path(self.game_name)
            # Locked before it is read, or the last plies of another run could be lost.
            file = held.enter_context(closing(RecordFile(path)))
            if not self.resume:
                yield self._new(), file
                return
            saved = read_saved_game(self.resume, Hints(self.game, dict(self.rules)), monitor)
            if not (saved.is_whole or self.output):
                file = held.enter_context(closing(RecordFile(new_path(saved.record.game.name))))
                monitor.note(f"{path} can't be written back whole, so the game goes to {file.path}")
            yield self._resumed(saved), file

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
        return Sitting(record, seated, seed, self.max_plies)

    def _resumed(self, saved: SavedGame) -> Sitting:
        record, seats = saved.record, range(1, saved.record.game.players + 1)
        bots = one_each(self.bot, record.game) or [self._saved_player(record, at) for at in seats]
        for seat, bot in enumerate(bots, 1):
            _note_new_player(record, seat, bot)
        self._seat(record, bots, list(range(len(bots))))
        record.tags.pop("Termination", None)
        seeds = self.seed, record.seed, draw_seed()
        seed = next(each for each in seeds if each is not None)
        return Sitting(record, bots, seed, self.max_plies, saved.trailer)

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


def _label(bot: BotSpec, game: AnyGame) -> str:
    return "computer" if game.pure_chance and bot.name != HUMAN else str(bot)


def _note_new_player(record: Record, seat: int, bot: BotSpec) -> None:
    """A bot's moves must not be put down to the person who had the seat."""
    tags, label = record.tags, _label(bot, record.game)
    had, name = tags.get(f"Bot{seat}", HUMAN), tags.get(f"Player{seat}")
    if name and had != str(bot) and name != label:
        is_spec = name in (had, "computer") and not record.line.tokens
        tags[f"Player{seat}"] = label if is_spec else f"{name}, then {label}"
