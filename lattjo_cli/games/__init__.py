"""The four games. Importing this package registers them, and loads none of them."""

from typing import TYPE_CHECKING

from lattjo_cli.core.parts import FastPart, KnownRules, LazyModule
from lattjo_cli.core.registry import Entry, add

# mypy sees the real modules, and so checks each part against what the registry expects.
if TYPE_CHECKING:
    from lattjo_cli.core import editor as _editor
    from lattjo_cli.games import halma as _halma
    from lattjo_cli.games import morris as _morris
    from lattjo_cli.games import race as _race
    from lattjo_cli.games import solitaire as _solitaire
    from lattjo_cli.games.morris.tables import commands as _tables
    from lattjo_cli.notation.dialects import holes as _holes
else:
    _editor, _holes, _tables, _halma, _morris, _race, _solitaire = (
        LazyModule(f"lattjo_cli.{name}")
        for name in (
            *("core.editor", "notation.dialects.holes", "games.morris.tables.commands"),
            *("games.halma", "games.morris", "games.race", "games.solitaire"),
        )
    )

# A value is listed here only once the game's kernels play by it, and the tests show that they do.
_SWITCH, _HOLE = (False, True), r"[a-z]\d+"
_MORRIS: KnownRules = {
    "variant": ("nine", "twelve", "morabaraba", "lasker", "six", "five"),
    "board": ("nine", "twelve", "six"),
    "pieces": range(3, 13),
    **dict.fromkeys(("flying", "mixed", "reclose"), _SWITCH),
    "double_mill": ("one", "two"),
    "protected": ("unless_all", "always", "never"),
    "full_board": ("draw", "loss"),
    **dict.fromkeys(("repetition", "quiet_limit", "endgame_limit"), range(1_000_001)),
    "repetition_counts": ("all", "quiet"),
}
_HALMA: KnownRules = {
    "players": (1, 2, 3, 4, 6),
    "pieces": (1, 3, 6, 10, 13, 15, 19),
    "size": range(1, 17),
    "corners": ("n", "ne", "se", "s", "sw", "nw"),
    "blocking": ("fill", "none", "full"),
    "board": ("star", "square"),
    "hops": ("short", "long"),
    "leave_goal": _SWITCH,
    "side_corners": ("open", "pass", "closed"),
}
_SOLITAIRE: KnownRules = {
    "board": "english|french|wiegleb|asymmetric|diamond|(square|triangle|hexagon)\\d+|[xo./]+",
    "lattice": ("square", "triangular", "diagonal"),
    "vacancy": f"None|{_HOLE}",
    "finish": f"any|{_HOLE}",
    "pattern": (None, "cross", "plus", "fireplace", "pyramid", "arrow", "diamond"),
}
_RACE: KnownRules = {
    "players": range(1, 9),
    "zones": range(1, 1000),
    "die": r"\d{1,3}(d\d+)?",
    "bounce_hit": ("previous_zone", "zone_start", "knock_out"),
    "turn": ("one_roll", "until_next_zone"),
    "gates": ("exact", "stop"),
    "again": range(101),
}
_HOLES = {"holes1": lambda: _holes.FROM_ONE, "holes0": lambda: _holes.FROM_ZERO}

for _entry in (
    Entry(
        "morris",
        (
            *("Nine Men's Morris", "mill", "Mühle", "Muehle"),
            *("Jeu du moulin", "Molenspel", "Mølle", "Mylla", "Malom"),
        ),
        rules=lambda: _morris.rules.Morris,
        dialects={
            "sanmill": lambda: _morris.sanmill.SANMILL,
            "playok": lambda: _morris.playok.PLAYOK,
            "openspiel": lambda: _morris.openspiel.OPENSPIEL,
        },
        variants=lambda: _morris.options.TITLES,
        diagram=lambda: _morris.diagram.draw,
        editor=lambda: _morris.editor.MorrisEditor,
        encoder=lambda: _morris.encoder.MorrisEncoder,
        rivals=lambda: _morris.rivals.MorrisRivals(),
        uci=lambda: _morris.uci.SanmillUci,
        warnings=lambda _rules, position, _only: _morris.fen.warnings(position),
        playouts=FastPart(lambda: _morris.playouts.MorrisPlayouts, _MORRIS),
        solver=FastPart(lambda: _morris.solver.MorrisSolver, _MORRIS),
        levels=FastPart(lambda: _morris.levels.levels, _MORRIS),
        puzzles=FastPart(lambda: _morris.puzzles.MorrisPuzzles, _MORRIS),
        tables=FastPart(lambda: _tables.TableCommands, _MORRIS),
    ),
    Entry(
        "halma",
        ("Jeu de halma", "Sternhalma", "Chinese checkers"),
        rules=lambda: _halma.rules.Halma,
        dialects={
            **_HOLES,
            "axial": lambda: _halma.axial.AXIAL,
            "diamond": lambda: _halma.diamond.DIAMOND,
        },
        diagram=lambda: _halma.diagram.draw,
        editor=lambda: _editor.Editor,
        encoder=lambda: _halma.encoder.HalmaEncoder,
        rivals=lambda: _halma.rivals.HalmaRivals(),
        playouts=FastPart(lambda: _halma.playouts.HalmaPlayouts, _HALMA),
        solver=FastPart(lambda: _halma.solver.HalmaSolver, _HALMA),
        levels=FastPart(lambda: _halma.levels.levels, _HALMA),
        puzzles=FastPart(lambda: _halma.puzzles.HalmaPuzzles, _HALMA),
    ),
    Entry(
        "solitaire",
        ("peg solitaire", "Solitär", "Kapall"),
        rules=lambda: _solitaire.rules.Solitaire,
        dialects={
            **_HOLES,
            "rowcol": lambda: _solitaire.rowcol.ROWCOL,
            "pairs0": lambda: _solitaire.rowcol.PAIRS_FROM_ZERO,
            "pairs1": lambda: _solitaire.rowcol.PAIRS_FROM_ONE,
            "letters": lambda: _solitaire.letters.LETTERS,
            "directions": lambda: _solitaire.directions.DIRECTIONS,
        },
        diagram=lambda: _solitaire.diagram.draw,
        editor=lambda: _solitaire.editor.SolitaireEditor,
        encoder=lambda: _solitaire.encoder.SolitaireEncoder,
        rivals=lambda: _solitaire.rivals.SolitaireRivals(),
        problems=lambda rules, position: _solitaire.problems.problems(rules, position),
        warnings=lambda rules, position, only: _solitaire.warnings.warnings(rules, position, only),
        playouts=FastPart(lambda: _solitaire.playouts.SolitairePlayouts, _SOLITAIRE),
        solver=FastPart(lambda: _solitaire.solver.SolitaireSolver, _SOLITAIRE),
        puzzles=FastPart(lambda: _solitaire.puzzles.SolitairePuzzles, _SOLITAIRE),
    ),
    Entry(
        "race",
        ("pole race",),
        rules=lambda: _race.rules.Race,
        dialects={"rounds": lambda: _race.rounds.ROUNDS},
        diagram=lambda: _race.diagram.draw,
        editor=lambda: _race.editor.RaceEditor,
        encoder=lambda: _race.encoder.RaceEncoder,
        rivals=lambda: _race.rivals.RaceRivals(),
        playouts=FastPart(lambda: _race.playouts.RacePlayouts, _RACE),
        solver=FastPart(lambda: _race.solver.RaceSolver, _RACE),
    ),
):
    add(_entry)
