"""The four games. Importing this package registers them, and loads none of them."""

from lattjo_cli.core.registry import register

_HOLES = {
    "holes1": "lattjo_cli.notation.dialects.holes:FROM_ONE",
    "holes0": "lattjo_cli.notation.dialects.holes:FROM_ZERO",
}

register(
    "morris",
    f"{__name__}.morris.rules:Morris",
    aliases=(
        *("Nine Men's Morris", "mill", "Mühle", "Muehle"),
        *("Jeu du moulin", "Molenspel", "Mølle", "Mylla"),
    ),
    diagram=f"{__name__}.morris.diagram:draw",
    solver=f"{__name__}.morris.solver:MorrisSolver",
    playouts=f"{__name__}.morris.playouts:MorrisPlayouts",
    tables=f"{__name__}.morris.tables.keeper:Keeper",
    dialects={
        "sanmill": f"{__name__}.morris.sanmill:SANMILL",
        "playok": f"{__name__}.morris.playok:PLAYOK",
    },
)
register(
    "halma",
    f"{__name__}.halma.rules:Halma",
    aliases=("Jeu de halma", "Sternhalma", "Chinese checkers"),
    diagram=f"{__name__}.halma.diagram:draw",
    solver=f"{__name__}.halma.solver:HalmaSolver",
    playouts=f"{__name__}.halma.playouts:HalmaPlayouts",
    dialects=_HOLES,
)
register(
    "solitaire",
    f"{__name__}.solitaire.rules:Solitaire",
    aliases=("peg solitaire", "Solitär", "Kapall"),
    diagram=f"{__name__}.solitaire.diagram:draw",
    solver=f"{__name__}.solitaire.solver:SolitaireSolver",
    playouts=f"{__name__}.solitaire.playouts:SolitairePlayouts",
    dialects={
        **_HOLES,
        "rowcol": f"{__name__}.solitaire.rowcol:ROWCOL",
        "letters": f"{__name__}.solitaire.letters:LETTERS",
    },
)
register(
    "race",
    f"{__name__}.race.rules:Race",
    aliases=("pole race",),
    diagram=f"{__name__}.race.diagram:draw",
    solver=f"{__name__}.race.solver:RaceSolver",
    playouts=f"{__name__}.race.playouts:RacePlayouts",
)
