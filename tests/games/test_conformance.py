"""What every game promises, under every option."""

import pytest

from lattjo_cli.core import registry
from lattjo_cli.core.errors import MoveError, PositionError
from lattjo_cli.core.options import format_rules
from lattjo_cli.notation.record import played
from lattjo_cli.render.board import board_text
from tests.support import RULE_SETS, game_of, random_record


@pytest.fixture(scope="module", params=RULE_SETS, ids=lambda each: " ".join(each)[:60])
def game(request):
    return game_of(*request.param)


@pytest.fixture(scope="module")
def plies(game):
    return [ply for seed in range(3) for ply in random_record(game, seed).plies()]


def test_there_are_moves_exactly_while_the_game_goes_on(game, plies):
    for _, _, state in plies:
        assert bool(game.legal_moves(state)) == (game.outcome(state) is None)
        assert 1 <= game.turn(state) <= game.players


def test_every_legal_move_is_distinct_and_reads_back(game, plies):
    for state, _, _ in plies[::5]:
        moves = game.legal_moves(state)
        assert len(set(moves)) == len(moves)
        for move in moves:
            assert game.parse_token(state, game.format_move(state, move)) == (move,)


def test_a_token_from_elsewhere_is_refused_or_legal(game, plies):
    tokens = {game.format_move(state, move) for state, move, _ in plies} | {"", "-", "z99", "0"}
    for state, _, _ in plies[::15]:
        for token in tokens:
            try:
                (move,) = game.parse_token(state, token)
            except MoveError as error:
                assert str(error)
            else:
                assert move in game.legal_moves(state)


def test_grouped_tokens_read_back(game):
    record = random_record(game, 5)
    state = record.start
    for moves in record.line.tokens:
        assert game.parse_token(state, game.format_token(state, moves)) == moves
        state = played(game, state, moves)


def test_positions_read_back(game, plies):
    for _, _, state in plies:
        assert game.parse_position(game.format_position(state)) == game.without_history(state)


def test_states_are_values(game, plies):
    for before, move, after in plies:
        again = game.play(before, move)
        assert (again, hash(again)) == (after, hash(after))


def test_symmetric_states_play_alike(game, plies):
    for _, _, state in plies[::20]:
        images = list(game.symmetries(state))
        assert state in images
        assert len({len(game.legal_moves(image)) for image in images}) == 1
        assert len({(game.outcome(image) or (0,))[0] for image in images}) == 1


def test_events_are_the_named_ones(game, plies):
    seen = {event for before, move, _ in plies for event in game.events(before, move)}
    assert seen <= set(game.event_names)


def test_options_read_back_from_the_tag(game):
    for options in (game.changed_options, {k: v for k, v in game.options.items() if v is not None}):
        assert game_of(game.name, format_rules(options)).options == game.options


def test_the_diagram_tells_positions_apart(game, plies):
    boards = {}
    for before, move, state in plies[::3]:
        diagram = registry.diagram_of(game, state, (before, move))
        names = {point.name for point in diagram.layout.points}
        assert {*diagram.pieces, *diagram.path, *diagram.removed} <= names
        pieces = game.format_position(state).split()[0]
        assert boards.setdefault(board_text(registry.diagram_of(game, state)), pieces) == pieces


@pytest.mark.parametrize("text", ["", "?", "a1 b2 c3 d4 e5 zz", "-/- 9", "\0", "a1/a1 1 0,0"])
def test_nonsense_is_no_position(game, text):
    with pytest.raises(PositionError):
        game.parse_position(text)
