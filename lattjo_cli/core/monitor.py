"""How long work reports on itself, without knowing of terminals."""

from collections.abc import Sequence

from lattjo_cli.core.messages import Wording


class Monitor:
    """A monitor is told what a job is doing. This one doesn't listen."""

    def before_waiting(self) -> None:
        """The job is about to wait, for input that is not there yet or for long work."""

    def progress(self, doing: str, done: float = 0, total: float | None = None) -> None: ...

    def note(self, message: Wording) -> None: ...

    def warn(self, message: Wording, where: str = "", shown: Sequence[str] = ()) -> None: ...
