"""Rules and a position while they are being chosen. Each change gives a new draft."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

from lattjo_cli.core import registry
from lattjo_cli.core.editor import Editor
from lattjo_cli.core.errors import LattjoError, OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.messages import Message
from lattjo_cli.core.options.fields import Options
from lattjo_cli.core.options.rules_tag import plain_value
from lattjo_cli.play.arrangement import Arrangement


class Draft(NamedTuple):
    game: str
    rules: Mapping[str, str] = {}
    """These are only the rules that a person has chosen."""
    position: str = ""
    """It is empty for the start, and while there is an arrangement."""
    arrangement: Arrangement | None = None
    """These pieces were put down by hand, and need not make a position yet."""


def _load(name: str, rules: Options, position: str = "") -> AnyGame:
    """A clash that has one plain way out takes it, unless the person has ruled that out."""
    try:
        return registry.load_game(name, rules, position or None)
    except OptionError as error:
        if not error.remedy or error.remedy[0] in rules:
            raise
        return registry.load_game(name, dict([*rules.items(), error.remedy]), position or None)


class Problem:
    """What a draft comes to. Rules that can't be played raise a LattjoError."""

    def __init__(self, draft: Draft) -> None:
        self.draft, placed = draft, draft.arrangement
        self.game = game = _load(draft.game, draft.rules, draft.position)
        editor = registry.find(game.name).editor()
        self.editor: Editor | None = editor(game) if editor else None
        self.state: Any = game.parse_position(draft.position) if draft.position else None
        self.fault: LattjoError | None = None
        """It says why there is no position yet."""
        try:
            if placed and self.editor:
                self.game, self.state = placed.position(self.editor)
            elif not draft.position:
                self.state = game.start()
        except LattjoError as error:
            self.fault, self.state = error, game.board_to_show()
        mains = ("variant",) if "variant" in game.options else ("players", "board")
        self.main_options = [it for it in mains if it in game.options]
        """They decide what the board looks like."""

    @property
    def position(self) -> str:
        """It is empty if the rules give it."""
        with suppress(LattjoError):
            if self.fault or self.state == self.game.start():
                return ""
        return self.game.format_position(self.state)

    @property
    def arrangement(self) -> Arrangement:
        if not self.editor:
            raise LattjoError(Message("that can't be done here"))
        return self.draft.arrangement or Arrangement.of(self.editor, self.state)

    def with_arrangement(self, placed: Arrangement) -> "Problem":
        return Problem(self.draft._replace(position="", arrangement=placed))._settled()

    def with_position(self, text: str) -> "Problem":
        rules = self._chosen() if self._is_drawn else self.draft.rules
        typed = Problem(Draft(self.game.name, rules, text.strip()))
        return Problem(typed.draft._replace(rules=typed._chosen()))._settled()

    def with_canvas(self, lattice: str) -> "Problem":
        if lattice and self.editor:
            return self.with_arrangement(Arrangement.drawing(self.editor, self.state, lattice))
        if self.fault:
            return Problem(Draft(self.game.name, self.draft.rules))
        return Problem(Draft(self.game.name, self._chosen(), self.position))

    @property
    def _is_drawn(self) -> bool:
        return bool(self.draft.arrangement and self.draft.arrangement.lattice)

    def _chosen(self) -> dict[str, str]:
        return {name: plain_value(got) for name, got in self.game.changed_options.items()}

    def _settled(self) -> "Problem":
        """The options that set the start follow the pieces, so that both say the same."""
        editor, draft = self.editor, self.draft
        if not (editor and editor.start_options) or self._is_drawn:
            return self
        others = {
            name: got for name, got in draft.rules.items() if name not in editor.start_options
        }
        if not (self.fault or self.position):
            return Problem(Draft(draft.game, draft.rules))
        with suppress(LattjoError):
            if not self.fault and (own := editor.start_rules(self.state)):
                return Problem(Draft(draft.game, {**others, **own}))
        return Problem(draft._replace(rules=others))

    def with_rule(self, name: str, text: str) -> "Problem":
        """Other choices stay unless they clash with it, and the pieces stay if they still fit."""
        rules = {**self.draft.rules, name: text.strip()}
        anew = self._without_clashes({key: got for key, got in rules.items() if got}, name)
        sets_start = name in self.main_options or (
            self.editor and name in self.editor.start_options
        )
        with suppress(LattjoError):
            kept = Problem(self.draft._replace(rules=anew.draft.rules))
            fits = kept.game.options == anew.game.options and (self.fault or not kept.fault)
            if fits and not sets_start:
                return kept
        return anew

    def _without_clashes(self, rules: Mapping[str, str], name: str) -> "Problem":
        others = [key for key in rules if key != name and key not in self.main_options]
        others += [key for key in self.main_options if key != name and name in self.main_options]
        for count in range(len(others) + 1):
            for dropped in combinations(others, count):
                kept = {key: got for key, got in rules.items() if key not in dropped}
                with suppress(OptionError):
                    return Problem(Draft(self.game.name, kept))
        return Problem(Draft(self.game.name, rules))

    def side_effects(self, before: "Problem", but: str) -> Sequence[str]:
        """The options that have changed since an earlier problem, besides the one that was set."""
        was = before.game.options
        return [name for name, got in self.game.options.items() if name != but and got != was[name]]
