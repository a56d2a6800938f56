"""Learns Morris by self-play with NumPy alone, and rates the result against greedy.

This is Q-learning: a small network learns what each action is worth to the player who takes it.
The two optional arguments are the steps of training, and the games of each match.
"""

import sys

import numpy as np

import lattjo_cli as lattjo

STEPS, MATCH = map(int, sys.argv[1:] + [12000, 200][len(sys.argv) - 1 :])
GAMES, HIDDEN, POINTS = 256, 256, 24
DISCOUNT, CAPTURE, EXPLORING = 0.85, 0.3, 0.2
env = lattjo.batch_env("morris", GAMES, seed=1, max_plies=150)
encoder, lots, games = env.encoder, np.random.default_rng(1), np.arange(GAMES)

# An action is worth the position's value plus those of its parts: place, take, leave and enter.
one = np.eye(4 * POINTS, dtype=np.float32).reshape(4, POINTS, -1)
parts = np.concatenate([one[0], one[1], (one[2][:, None] + one[3]).reshape(POINTS**2, -1)])
parts = np.column_stack([parts, np.ones(len(parts), np.float32)])
shapes = (encoder.observation_size, HIDDEN), (HIDDEN,), (HIDDEN, parts.shape[1])
weights = [lots.normal(0, 0.1 / 3**at, it).astype(np.float32) for at, it in enumerate(shapes)]
means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))


def forward(observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """It gives the hidden layer, and each action's worth."""
    hidden = np.maximum(observations.astype(np.float32) @ weights[0] + weights[1], 0)
    return hidden, np.where(masks, hidden @ weights[2] @ parts.T, -np.inf)


hidden, worth = forward(env.observation, env.legal_action_mask)
for step in range(STEPS):
    seen, mover, actions = env.observation, env.current_player, worth.argmax(axis=1)
    for game in np.flatnonzero(lots.random(GAMES) < EXPLORING):
        legal = np.flatnonzero(env.legal_action_mask[game])
        actions[game] = legal[lots.integers(len(legal))]
    env.step(actions)
    before, guess = hidden, worth[games, actions]
    hidden, worth = forward(env.observation, env.legal_action_mask)

    # Only a capture lets a player go on. It earns a little at once, as wins are far off.
    later = DISCOUNT * worth.max(axis=1)
    target = np.where(env.current_player == mover, CAPTURE + later, -later)
    target = np.where(env.terminated, env.rewards[games, mover], target)
    errors = ((target - guess) * ~env.truncated).astype(np.float32)[:, None] * parts[actions]
    back = errors @ weights[2].T * (before > 0)
    for at, gradient in enumerate([seen.T @ back, back.sum(axis=0), before.T @ errors]):
        means[at] += 0.1 * (gradient - means[at])
        squares[at] += max(0.01, 1 / (step + 1)) * (gradient**2 - squares[at])
        weights[at] += 2e-3 * (1 - step / STEPS) * means[at] / (np.sqrt(squares[at]) + 1e-6)


def learner(game: lattjo.Game, state: object) -> object:
    """It looks one move ahead, to what the opponent's best reply would be worth."""
    moves = game.legal_moves(state)
    following = [game.play(state, move) for move in moves]
    arrays = ([encode(it) for it in following] for encode in (encoder.observation, encoder.mask))
    replies = forward(*map(np.stack, arrays))[1].max(axis=1)
    captures = np.array([len(game.events(state, move)) for move in moves])
    return moves[np.argmax(CAPTURE * captures - DISCOUNT * replies)]


bots = [learner, "greedy", "random"]
result = lattjo.tournament("morris", bot=bots, n=MATCH, seed=1)
for row in result["standings"]:
    print(f"{row['name']:8} {row['elo']:+5.0f} Elo")
print(f"it won {result['pairings'][0]['wins'][0]} of {MATCH} games against greedy")
