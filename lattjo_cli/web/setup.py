"""What comes before a board: the choice of game, rules and players, and a position set by hand."""

from collections.abc import Sequence
from contextlib import suppress

from lattjo_cli.bots.kinds import HUMAN
from lattjo_cli.bots.spec import LEVEL, NEAREST_LEVELS, TOP_LEVEL, BotSpec
from lattjo_cli.core import registry
from lattjo_cli.core.diagram import Diagram
from lattjo_cli.core.editor import FINISH, HOLE, PEG
from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.messages import Listing, Message, Wording, term
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.options.fields import Option
from lattjo_cli.core.options.rules_tag import plain_value
from lattjo_cli.core.options.values import Choice, Switch, Whole
from lattjo_cli.play.arrangement import Arrangement
from lattjo_cli.play.draft import Draft, Problem
from lattjo_cli.play.seats import opponent
from lattjo_cli.render.faults import error_words
from lattjo_cli.render.titles import option_label, spoken_value, title_of
from lattjo_cli.web.diagrams import diagram_view
from lattjo_cli.web.guests import OWNER
from lattjo_cli.web.request import Request, View
from lattjo_cli.web.tables import missing_tables, tables_for
from lattjo_cli.web.views import start_view

_USUAL_LEVEL, _ELSEWHERE = "3", "elsewhere"
_MARKS = {PEG: Message("peg"), HOLE: Message("empty hole"), FINISH: Message("finish")}


def games() -> list[View]:
    found = []
    for entry in registry.entries():
        with suppress(LattjoError):
            game = entry.rules().from_options({})
            has_puzzles = bool(entry.puzzles.fitting(game))
            own: View = {"name": entry.name, "title": title_of(game), "has_puzzles": has_puzzles}
            found.append(own | diagram_view(game, registry.diagram_of(game, game.board_to_show())))
    return found


def changed(request: Request, is_shared: bool) -> View:
    """The page sends back the draft that it was last given, with one change to make."""
    before, change = Problem(_draft(request.part("draft"))), request.part("change")
    kind, name, text = (change.one(key, str, "") for key in ("kind", "name", "text"))
    after = _after(before, kind, name, text) if kind else before
    notices: list[Wording] = []
    others = after.side_effects(before, name if kind == "rule" else "")
    if others and kind != "canvas" and not _lattice(after):
        changes = [
            Message(
                "{option}: {value}",
                option=option_label(it),
                value=spoken_value(after.game.options[it]),
            )
            for it in others
        ]
        notices.append(Message("This also changes {options}.", options=Listing(changes)))
    if kind == "rule" and before.draft[2:] != after.draft[2:]:
        notices.append(Message("The pieces are back at the start."))
    return _view(after, is_shared, request.device) | {"notices": notices}


def _draft(request: Request) -> Draft:
    placed, arrangement = request.part("arrangement"), None
    if request.one("arrangement", dict, {}):
        pieces = {at: placed.part("pieces").many(at, int) for at in placed.one("pieces", dict)}
        hands = placed.many("hands", int), placed.many("from_hands", int)
        drawing = placed.one("lattice", str), placed.many("finish", str)
        arrangement = Arrangement(pieces, placed.one("turn", int), *hands, *drawing)
    return Draft(request.one("game", str), request.rules, request.position or "", arrangement)


def _lattice(problem: Problem) -> str:
    return problem.draft.arrangement.lattice if problem.draft.arrangement else ""


def _after(problem: Problem, kind: str, name: str, text: str) -> Problem:
    if kind == "rule":
        return problem.with_rule(name, text)
    if kind == "position":
        return problem.with_position(text)
    if kind == "canvas":
        return problem.with_canvas(text)
    placed, seats = problem.arrangement, Whole(1, problem.game.players)
    if kind == "pick" and placed.lattice:
        placed = placed.with_mark(name, text)
    elif kind == "pick" and problem.editor:
        placed = placed.with_piece(name, seats.parse(text), problem.editor.one_piece_each)
    elif kind == "turn":
        placed = placed._replace(turn=seats.parse(text))
    elif kind == "hand":
        count, seat = Whole(0, 99).parse(text), seats.parse(name)
        placed = placed.with_hands(
            [count if at == seat else it for at, it in enumerate(placed.hands, 1)]
        )
    elif kind == "placed":
        placed = placed.with_hands([0] * len(placed.hands))
    else:
        placed = placed.without(list(placed.pieces))
    return problem.with_arrangement(placed)


def _view(problem: Problem, is_shared: bool, device: str) -> View:
    game, editor, draft, lattice = problem.game, problem.editor, problem.draft, _lattice(problem)
    diagram = registry.diagram_of(game, problem.state)
    placed = problem.arrangement if editor else Arrangement(diagram.pieces)
    layout = editor.canvas(lattice) if editor and lattice else diagram.layout
    names, seats = [point.name for point in layout.points], range(1, game.players + 1)
    pieces = {
        at: [it for it in own if it in seats] for at, own in placed.pieces.items() if at in names
    }
    tools = {
        str(seat): game.seat_field(seat).called if len(seats) > 1 else _MARKS[PEG] for seat in seats
    }
    players = _players(game, is_shared, device)
    return diagram_view(game, Diagram(layout, {at: own for at, own in pieces.items() if own})) | {
        "draft": draft._asdict()
        | {"arrangement": draft.arrangement._asdict() if draft.arrangement else {}},
        "start": start_view(game, problem.position),
        "title": title_of(game),
        "fault": problem.fault and error_words(problem.fault),
        "options": [_option_view(problem, it) for it in registry.find(game.name).options.values()],
        "players": list(players.items()),
        "usual_player": _USUAL_LEVEL if _USUAL_LEVEL in players else list(players)[-1],
        "has_clock": game.can_be_resigned,
        "tables": missing_tables(game),
        "tools": [
            {"key": key, "name": it} for key, it in (_MARKS if lattice else tools).items() if editor
        ],
        "can_clear": bool(editor and not editor.one_piece_each),
        "absent": [name for name in names if lattice and name not in pieces],
        "finish": [name for name in placed.finish if name in names],
        "position": "" if problem.fault else game.format_position(problem.state),
        "turn": placed.turn,
        "hands": placed.hands[: len(seats)],
        "pictures": list(editor.pictures().items()) if editor and not lattice else [],
        "lattice": lattice,
        "lattices": [("", Message("the board of the rules")), *editor.lattices.items()]
        if editor and editor.lattices
        else [],
    }


def _option_view(problem: Problem, option: Option) -> View:
    game, editor = problem.game, problem.editor
    choices: Sequence[str] = option.value.completions
    if isinstance(option.value, Switch) or option.name == "players":
        choices = (
            ("true", "false")
            if isinstance(option.value, Switch)
            else [*map(str, game.player_counts)]
        )
    is_idle = editor and option.name in editor.start_options and (problem.position or problem.fault)
    value = "" if is_idle else plain_value(game.options[option.name])
    unset = [""] if game.default_options()[option.name] is None else []
    titles = registry.find(game.name).variants() if option.name == "variant" else {}
    return {
        "name": option.name,
        "label": option_label(option.name),
        "help": term(option.help),
        "is_main": option.name in problem.main_options,
        "value": value,
        "choices": [
            (it, term(titles[it]) if it in titles else spoken_value(it))
            for it in dict.fromkeys([*unset, *choices, value] if choices else ())
        ],
    }


def _players(game: AnyGame, is_shared: bool, device: str) -> dict[str, Wording]:
    """Who can take a seat. No other bot can be asked for."""
    players: dict[str, Wording] = {HUMAN: Message("Person")}
    if not game.kind.has_opponents:
        return players
    players |= {_ELSEWHERE: Message("On another device")} if is_shared else {}
    if not game.kind.has_choices:
        return players | {"1": Message("Computer")}
    notes = {level: term(name) for name, level in NEAREST_LEVELS.items()}
    notes[1] = Message("for a child")
    for level in range(1, TOP_LEVEL + 1):
        name = Message("Level {n}", n=level)
        players[str(level)] = (
            Message("{name} ({seat})", name=name, seat=notes[level]) if level in notes else name
        )
    # Only the owner can build what is missing.
    has_perfect = tables_for(game, Monitor()) and (device == OWNER or not missing_tables(game))
    return players | ({"perfect": Message("Perfect")} if has_perfect else {})


def players_of(
    game: AnyGame, request: Request, is_shared: bool
) -> tuple[tuple[BotSpec, ...], tuple[str, ...], list[int]]:
    """It gives each seat's bot, the people's names, and the seats left free for other devices."""
    seats = [Request(each) for each in request.many("seats", dict)]
    if len(seats) != game.players:
        raise LattjoError(f"the request needs {game.players} seats")
    offered, bots, names, free = Choice(*_players(game, is_shared, request.device)), [], [], []
    for seat, chosen in enumerate(seats, 1):
        player = offered.parse(chosen.one("player", str))
        if player in (HUMAN, _ELSEWHERE):
            bots.append(BotSpec(HUMAN))
            names.append(chosen.name or game.seat_name(seat))
            free += [seat] if player == _ELSEWHERE else []
        else:
            name = f"Level {player}" if player.isdigit() else "Perfect"
            name = name if game.kind.has_choices else "Computer"
            bots.append(opponent(game, LEVEL.parse(player)).with_settings({"name": name}))
    if not names and request.device != OWNER:
        raise LattjoError(Message("a guest's game needs at least one person"))
    return tuple(bots), tuple(names), free
