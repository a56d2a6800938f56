"""Legal moves against an outside referee, ply by ply.

OpenSpiel makes a capture, and each hop, an action of its own, so its turns are gathered up first.
"""

import random

import pyspiel
import pytest

from tests.support import game_of

MORRIS_POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split()  # noqa: SIM905


def morris_turns(state):
    turns = {}
    for action in state.legal_actions():
        origin, target = divmod(action - 24, 24)
        token = (
            MORRIS_POINTS[action]
            if action < 24
            else f"{MORRIS_POINTS[origin]}-{MORRIS_POINTS[target]}"
        )
        child = state.child(action)
        if child.current_player() != state.current_player():
            turns[token] = child
        else:
            turns |= {f"{token}x{MORRIS_POINTS[a]}": child.child(a) for a in child.legal_actions()}
    return turns


@pytest.mark.parametrize("seed", range(40))
def test_morris(seed):
    game, chance = game_of("morris"), random.Random(seed)
    ours, theirs = game.start(), pyspiel.load_game("nine_mens_morris").new_initial_state()
    # OpenSpiel calls a draw at 200 turns.
    for _ in range(190):
        if theirs.is_terminal():
            assert theirs.returns()[game.outcome(ours).winner - 1] == 1
            return
        moves = {game.format_move(ours, move): move for move in game.legal_moves(ours)}
        turns = morris_turns(theirs)
        assert moves.keys() == turns.keys()
        token = chance.choice(sorted(moves))
        ours, theirs = game.play(ours, moves[token]), turns[token]


def halma_board(state, players):
    """Each seat's holes as bits, from the picture, whose holes are in reading order."""
    marks = [mark for line in str(state).splitlines() for mark in line.split() if len(mark) == 1]
    assert len(marks) >= 121
    return tuple(
        sum(1 << hole for hole, mark in enumerate(marks[:121]) if mark == str(seat + 1))
        for seat in range(players)
    )


def halma_turns(state, players):
    before, turns, seen = halma_board(state, players), {}, set()
    pending = [state]
    for part_way in pending:
        for action in part_way.legal_actions():
            child = part_way.child(action)
            board = halma_board(child, players)
            if child.current_player() != state.current_player():
                turns[board] = child
            elif board not in seen:
                seen.add(board)
                pending.append(child)
    turns.pop(before, None)
    return turns


@pytest.mark.parametrize("seed", range(4))
def test_halma_of_ten_pieces(seed):
    game, chance = game_of("halma", "pieces: 10, blocking: none"), random.Random(seed)
    ours, theirs = game.start(), pyspiel.load_game("chinese_checkers").new_initial_state()
    for _ in range(100):
        states = {(state := game.play(ours, move)).pieces: state for move in game.legal_moves(ours)}
        turns = halma_turns(theirs, 2)
        assert states.keys() == turns.keys()
        # Leaning forward brings the two sides among each other.
        forward = sorted(states, key=lambda board: game.standings(states[board])[ours.turn - 1])
        board = chance.choice(forward[-12:])
        ours, theirs = states[board], turns[board]
