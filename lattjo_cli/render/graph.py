"""The value of a game, ply by ply, as a picture."""

from collections.abc import Sequence

from lattjo_cli.analysis.values import Rated
from lattjo_cli.core.game import AnyGame
from lattjo_cli.render.svg import text_of

_WIDTH, _HEIGHT, _ROOM = 400, 90, 8


def value_words(game: AnyGame, rated: Rated) -> str:
    """It puts a value for seat 1 in words."""
    first = game.seat_name(1)
    if rated.value is None:
        return "" if rated.score is None else f"about {rated.score:+z.2f} for {first}"
    if not game.kind.has_opponents:
        return "can be won" if rated.value > 0 else "can't be won"
    if not rated.value:
        return "a draw with best play"
    when = f" in {rated.plies} plies" if rated.plies else ""
    if rated.value < 0 and game.players > 2:
        return f"{first} loses{when}"
    return f"{game.seat_name(1 if rated.value > 0 else 2)} wins{when}"


def graph_svg(game: AnyGame, values: Sequence[Rated], frames: Sequence[int]) -> str:
    """A bar for each position, which leads to its frame. Proofs are solid, and estimates pale."""
    if len(values) < 2 or all(each.score is None for each in values):
        return ""
    step, middle, bars = _WIDTH / len(values), _HEIGHT / 2, []
    for ply, (rated, frame) in enumerate(zip(values, frames, strict=True)):
        height = max(abs(rated.score or 0) * (middle - _ROOM), 2) * (rated.score is not None)
        top = middle - height * (1 if (rated.score or 0) > 0 else 0 if rated.score else 0.5)
        place = f'x="{ply * step:.2f}" width="{step:.2f}"'
        bars.append(
            f'<rect {place} y="{top:.1f}" height="{height:.1f}" '
            f'class="{"estimate" if rated.value is None else "proof"}"/>'
            f'<rect {place} height="{_HEIGHT}" class="ply" data-frame="{frame}">'
            f"<title>ply {ply}: {text_of(value_words(game, rated) or 'not known')}</title></rect>"
        )
    above, below = "can be won", "lost"
    if game.kind.has_opponents:
        above = f"{game.seat_name(1)} wins"
        below = f"{game.seat_name(2)} wins" if game.players == 2 else "others win"
    return (
        f'<figure class="graph"><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'aria-label="The value after each ply"><path d="M0 {middle:g}H{_WIDTH}"/>'
        f"{''.join(bars)}</svg>"
        f"<figcaption>Up: {text_of(above)}. Down: {text_of(below)}. Solid bars are proved, and "
        "pale ones estimated.</figcaption></figure>"
    )
