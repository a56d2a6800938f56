"""The options that bind bots to a clock and show what engines say, for every job with bots."""

from dataclasses import dataclass

from lattjo_cli.bots.clock import LONGEST_TIME, ClockSpec, ClockValue, TimeControl, control_of
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.options.fields import option
from lattjo_cli.core.options.values import Path, Positive, scalar_text
from lattjo_cli.jobs.specs import GameSpec
from lattjo_cli.storage.input import STANDARD_STREAM
from lattjo_cli.storage.output import writing


class _LogValue(Path):
    metavar = "[FILE]"
    when_bare = STANDARD_STREAM

    def parse(self, raw: object) -> str:
        word = scalar_text(raw).lower()
        if word in ("true", "yes"):
            return STANDARD_STREAM
        return "" if word in ("false", "no") else super().parse(raw)


@dataclass(frozen=True)
class TimedSpec(GameSpec):
    move_time: float | None = option(
        None, Positive("SECONDS", LONGEST_TIME), "The time that a bot has for each move."
    )
    clock: ClockSpec | None = option(
        None,
        ClockValue(),
        "Its time for a game, as in 10+0.1 or 40/60.",
    )
    time_margin: float = option(0.1, Positive("SECONDS", LONGEST_TIME), "How far it may overstep.")
    engine_log: str | None = option(None, _LogValue(), "Show or keep the exchange with engines.")

    def time_control(self) -> TimeControl | None:
        if self.move_time and self.clock:
            raise OptionError("can't be given together with a clock", "move_time")
        if self.move_time:
            return TimeControl(self.move_time, None, self.time_margin)
        return control_of(self.clock, self.time_margin) if self.clock else None

    def begin_log(self) -> None:
        """Engines add to it, each from its own worker."""
        if self.engine_log and self.engine_log != STANDARD_STREAM:
            with writing(self.engine_log), open(self.engine_log, "wb"):
                pass
