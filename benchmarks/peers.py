"""What lattjo is measured against. Each runs as a process of its own, and prints a figure."""

import random
import sys
import time


def write_chess(path: str, games: str) -> int:
    import chess.pgn

    chance, plies = random.Random(1), 0
    with open(path, "w") as file:
        for _ in range(int(games)):
            board = chess.Board()
            while len(board.move_stack) < 80 and (moves := list(board.legal_moves)):
                board.push(chance.choice(moves))
            plies += len(board.move_stack)
            print(chess.pgn.Game.from_board(board), file=file, end="\n\n")
    return plies


def play_openspiel(name: str, games: str) -> int:
    """Random games. A turn may be several actions, and is counted once."""
    import pyspiel

    game, choose, turns = pyspiel.load_game(name), random.Random(1).choice, 0
    for _ in range(int(games)):
        state, mover = game.new_initial_state(), 0
        while mover >= 0:
            state.apply_action(choose(state.legal_actions()))
            previous, mover = mover, state.current_player()
            turns += mover != previous
    return turns


def step_openspiel(name: str, steps: str) -> float:
    """It counts steps a second over 1,024 games, leaving out the time to choose actions."""
    import pyspiel

    game, choose, spent = pyspiel.load_game(name), random.Random(1).choice, 0.0
    states = [game.new_initial_state() for _ in range(1024)]
    for _ in range(int(steps)):
        actions = [choose(state.legal_actions()) for state in states]
        began = time.process_time()
        for at, state in enumerate(states):
            state.apply_action(actions[at])
            if state.is_terminal():
                state = states[at] = game.new_initial_state()
            state.observation_tensor(), state.legal_actions_mask()
        spent += time.process_time() - began
    return 1024 * int(steps) / spent


def step_batch(name: str, steps: str, rules: str) -> float:
    """It does the same with `batch_env`."""
    import numpy as np

    import lattjo_cli

    env, lots = lattjo_cli.batch_env(name, 1024, seed=1, rules=rules), np.random.default_rng(1)
    spent = 0.0
    for _ in range(int(steps)):
        mask = env.legal_action_mask
        actions = (lots.integers(1, 256, mask.shape, np.uint8) * mask).argmax(axis=1)
        began = time.process_time()
        env.step(actions)
        spent += time.process_time() - began
    return 1024 * int(steps) / spent


if __name__ == "__main__":
    print(globals()[sys.argv[1]](*sys.argv[2:]))
