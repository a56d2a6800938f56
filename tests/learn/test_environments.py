"""The batch, the encoders, and the environments for PettingZoo and Gymnasium."""

import copy
import pickle
import subprocess
import sys
import warnings
from types import SimpleNamespace

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import lattjo_cli as lattjo
from lattjo_cli.learn import batch
from tests.plugins.games import Heap, Pig
from tests.support import ROOT, RULE_SETS, at, game_of, read_one

ARRAYS = "observation legal_action_mask current_player rewards terminated truncated".split()  # noqa: SIM905
SMALL = {
    "morris": {"pieces": 4},
    "halma": {"size": 1, "pieces": 1, "players": 3},
    "solitaire": {"board": "triangle5"},
    "race": {"zones": [5, 4], "players": 3},
}


class LearnablePig(Pig):
    name, action_count = "learnablepig", 2

    def encode_move(self, state, move):
        return ["toss", "bank"].index(move)

    def encode_state(self, state, seat):
        own, other, risked, mover, tosses = state
        return [own, other, risked, tosses] if seat == mover else [other, own, -risked, tosses]

    def decode_state(self, observation, seat):
        own, other, risked, tosses = map(int, observation)
        return own, other, risked, seat, tosses


def random_actions(env, lots):
    return (lots.random(env.legal_action_mask.shape) * env.legal_action_mask).argmax(axis=1)


def assert_valid(record):
    checked = read_one(lattjo.write_record(record))
    assert checked.problems == [] and checked.record.result == record.result


@pytest.mark.parametrize(("name", "rules"), RULE_SETS)
def test_the_kernel_plays_the_games_of_the_readable_rules(name, rules, monkeypatch):
    game, lots = game_of(name, rules), np.random.default_rng(1)
    limit = 120 if name == "morris" else 30
    fast = lattjo.batch_env(game, 3, seed=5, max_plies=limit)
    monkeypatch.setattr(batch, "registry", SimpleNamespace(playouts_for=lambda game: None))
    slow = lattjo.batch_env(game, 3, seed=5, max_plies=limit)
    assert (type(fast._games), type(slow._games)) == (batch._KernelGames, batch._EngineGames)
    ended = 0
    for _ in range(limit + 40):
        for array in ARRAYS:
            assert np.array_equal(getattr(fast, array), getattr(slow, array)), array
        for index in np.flatnonzero(fast.terminated | fast.truncated)[:1]:
            assert fast.record(index).line == slow.record(index).line
            assert fast.state(index) == game.start()
            ended += 1
            if ended < 3:
                assert_valid(fast.record(index))
        actions = random_actions(fast, lots)
        fast.step(actions), slow.step(actions)
    assert ended and fast.state(0) == slow.state(0)


def whole_moves(encoder, state, begun=()):
    """Every move that the masks lead to."""
    for action in np.flatnonzero(encoder.mask(state, begun)):
        move = encoder.move(state, (*begun, action))
        yield from whole_moves(encoder, state, (*begun, action)) if move is None else [move]


@pytest.mark.parametrize(("name", "rules"), [it for it in RULE_SETS if it[0] != "race"])
def test_masks_are_the_legal_moves_and_all_reads_back_and_mirrors(name, rules):
    game, lots = game_of(name, rules), np.random.default_rng(2)
    env = lattjo.batch_env(game, 1, seed=1)
    encoder, begun = env.encoder, ()
    for step in range(12 if name == "halma" else 40):
        state, player = env.state(0), env.current_player[0]
        assert encoder.state(env.observation[0], player) == game.without_history(state)
        if step % 20 == 10 and len(moves := game.legal_moves(state)) < 30:
            assert set(whole_moves(encoder, state)) == set(moves)
        images = list(game.symmetries(state))
        assert len(images) == encoder.mirrors
        mirror, action = step % len(images), random_actions(env, lots)[0]
        image, mirrored = images[mirror], encoder.mirror_action(np.array(begun, int), mirror)
        seen = encoder.mirror_observation(env.observation, mirror)[0]
        assert np.array_equal(seen, encoder.observation(image, mirrored))
        mask = encoder.mirror_mask(env.legal_action_mask, mirror)[0]
        assert np.array_equal(mask, encoder.mask(image, mirrored))
        assert mask[encoder.mirror_action(action, mirror)]
        move = encoder.move(state, begun := (*begun, action))
        if move is not None:
            assert encoder.move(state, encoder.actions(state, move)) == move
            begun = ()
        env.step([action])


def test_the_layout_is_that_of_the_manual():
    def ones(array):
        return np.flatnonzero(array).tolist()

    game, state = at("morris", "d5,e5/d6,f6 1 7,6")
    encoder, (move,) = lattjo.encoder(game), game.parse_token(state, "c5xf6")
    assert (encoder.observation_size, encoder.action_count) == (91, 624)
    assert encoder.actions(state, move) == (7, 24 + 9)
    hands = [*range(72, 78), *range(81, 87)]
    assert ones(encoder.observation(state, [7])) == [0, 1, 7, 32, 33, 48 + 7, *hands, 90]
    game, state = at("morris", "d5,e5,g1,a1/d6,f6,b2 1 0,0")
    assert lattjo.encoder(game).actions(state, *game.parse_token(state, "e5-e4")) == (48 + 24 + 2,)

    game = game_of("halma", "players: 3, pieces: 10")
    encoder, start = lattjo.encoder(game), game.start()
    views = [encoder.observation(start, player=player) for player in range(3)]
    assert ones(views[0])[:10] == list(range(10)) and (views[0] == views[1:]).all()
    assert (encoder.observation_size, encoder.action_count) == (4 * 121, 243)
    assert encoder.actions(start, *game.parse_token(start, "d5-e5")) == (6, 121 + 14)

    game = game_of("solitaire")
    # The pegs on d2, b4, f4 and d6 jump down, right, left and up.
    assert ones(lattjo.encoder(game).mask(game.start())) == [
        4 * 4 + 2,
        4 * 14,
        4 * 18 + 1,
        4 * 28 + 3,
    ]

    game, state = at("race", "a1/b2 2", "zones: [5, 4]")
    assert ones(lattjo.encoder(game).observation(state)) == [7, 10 + 1]
    assert lattjo.encoder(game).state(lattjo.encoder(game).observation(state), 1) == state


@pytest.mark.parametrize(
    ("name", "options", "actions", "rewards"),
    [
        ("morris", {"position": "d5,e5,g1/d6,f4,b2 1 0,0"}, [48 + 24 * 19 + 7, 24 + 8], [1, -1]),
        ("morris", {"position": "d5,e5,g1/d6,f4,b2 1 0,0", "quiet_limit": 1}, [48 + 2], [0, 0]),
        ("solitaire", {"position": "d2,d3"}, [4 * 4 + 2], [1]),
        ("solitaire", {"position": "d2,d3"}, [4 * 9 + 3], [-1]),
        ("race", {"position": "a0/a0/a0 2", "zones": [1], "gates": "stop"}, [0], [-1, 1, -1]),
    ],
)
def test_a_game_that_ends_gives_rewards_and_begins_anew(name, options, actions, rewards):
    env = lattjo.batch_env(name, 1, **options)
    first = env.observation
    for action in actions:
        assert not (env.terminated.any() or env.rewards.any())
        env.step([action])
    assert env.rewards.tolist() == [rewards] and env.terminated[0] and not env.truncated[0]
    assert env.observation is not first and (env.observation == first).all()
    assert env.game.outcome(env.record(0).end())


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([1, 0], "action 0 is not legal in game 1"),
        ([1, -624 + 1], "action -623"),
        ([1, 624], "action 624"),
        (np.array([1, 2**63 + 1], np.uint64), "not legal in game 1"),
        ([1], "2 whole numbers"),
        ([1.0, 2.0], "2 whole numbers"),
    ],
)
def test_an_illegal_action_changes_nothing(actions, words):
    env = lattjo.batch_env("morris", 2)
    env.step([0, 0])
    before = env.observation.copy()
    env.legal_action_mask[:] = True
    with pytest.raises(lattjo.MoveError, match=words):
        env.step(actions)
    assert (env.observation == before).all() and len(env.record(0).line.moves) == 1
    env.step(np.array([1, 1], np.int8))
    assert repr(env.state(-1)) == "d5/e5 1 8,8"


def test_a_race_is_that_of_simulate_with_the_same_seed(tmp_path):
    lattjo.simulate("race", n=2, seed=9, records=tmp_path / "races", die="2d6")
    env = lattjo.batch_env("race", 2, seed=9, die="2d6")
    while not env.terminated[1]:
        env.step([0, 0])
    assert env.record(1).line == list(lattjo.read_records(tmp_path / "races"))[1].line


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: lattjo.batch_env("morris", 0), "^n: must be from 1"),
        (lambda: lattjo.batch_env("morris", 1, seed=-1), "^seed: "),
        (lambda: lattjo.batch_env("morris", 1, peices=3), "pieces"),
        (lambda: lattjo.batch_env("solitaire", 1, position="d4"), "over there already"),
        (lambda: lattjo.batch_env(Heap(), 1), "doesn't say how to encode itself"),
        (lambda: lattjo.gymnasium_env("morris", "gredy"), "^opponent: .*greedy"),
        (lambda: lattjo.gymnasium_env("morris", ["random"] * 2), "2 bots for 1 other seat"),
        (lambda: lattjo.gymnasium_env("morris", player=2), "from 0 to 1"),
        (lambda: lattjo.gymnasium_env("morris").step(0), "reset"),
        (lambda: lattjo.pettingzoo_env("race", render_mode="rgb_array"), "ansi or human"),
        (lambda: copy.copy(lattjo.batch_env("race", 1)), "can't be copied"),
        (lambda: lattjo.encoder("morris").mirror_mask([0] * 91, 1), r"shape \(624,\)"),
        (lambda: lattjo.encoder("morris").state([1] * 91), "listed twice"),
        (lambda: lattjo.encoder("morris").state([0] * 9), r"shape \(91,\)"),
    ],
)
def test_a_bad_call_says_why(call, words, own_registry):
    with pytest.raises(lattjo.LattjoError, match=words):
        call()


@pytest.mark.parametrize("name", [*SMALL, "pig"])
def test_the_libraries_accept_the_environments(name, own_registry):
    game = LearnablePig() if name == "pig" else lattjo.load_game(name, **SMALL[name])
    with warnings.catch_warnings():
        # It also warns of PettingZoo's own board games, but for a list of their names.
        warnings.filterwarnings("ignore", ".*(Observation|probably should be).*")
        api_test(lattjo.pettingzoo_env(game, max_plies=40), num_cycles=60)
        seed_test(lambda: lattjo.pettingzoo_env(game, max_plies=40), num_cycles=20)
    with warnings.catch_warnings(action="error"):
        check_env(lattjo.gymnasium_env(game, "random", render_mode="ansi"))


@pytest.mark.parametrize("name", [*SMALL, "pig"])
def test_random_agents_leave_valid_records(name, own_registry):
    game = LearnablePig() if name == "pig" else lattjo.load_game(name, **SMALL[name])
    lots, zoo, totals = np.random.default_rng(3), lattjo.pettingzoo_env(game), {}
    zoo.reset(seed=1)
    for agent in zoo.agent_iter():
        seen, totals[agent], terminated, truncated, _ = zoo.last()
        is_over = terminated or truncated
        zoo.step(None if is_over else lots.choice(np.flatnonzero(seen["action_mask"])))
    assert_valid(zoo.record())
    winner = game.outcome(zoo.record().end()).winner
    assert totals == {f"player_{at}": 1 if at + 1 == winner else -1 for at in range(game.players)}

    gym, players = lattjo.gymnasium_env(game), set()
    for seed in range(12):
        _, info = gym.reset(seed=seed)
        is_over, copied = False, copy.deepcopy(gym._episode)
        while not is_over:
            _, reward, *ends, info = gym.step(lots.choice(np.flatnonzero(info["action_mask"])))
            is_over = any(ends)
        record = gym.record()
        assert_valid(record)
        assert record.player(info["player"] + 1) == "agent" and not copied.is_over
        assert reward == (1 if game.outcome(record.end()).winner == info["player"] + 1 else -1)
        players.add(info["player"])
    assert len(players) == game.players


def test_the_opponent_is_any_bot_and_an_illegal_action_loses():
    def last(game, state):
        return game.legal_moves(state)[-1]

    for opponent, first in (last, "a7"), ("search:depth=1", None):
        with lattjo.gymnasium_env("morris", opponent, player=1) as env:
            env.reset(seed=1)
            (move,) = env.record().line.moves
            assert first in (None, repr(move))
            taken = env.encoder.actions(env.game.start(), move)[0]
            assert env.step(taken)[1:4] == (-1, True, False)
            assert env.record().result == "1-0"
            assert env.record().tags["Termination"] == "forfeit: illegal move"


def test_a_function_opponent_sees_new_weights_and_its_fault_ends_the_game():
    weights = [0]
    env = lattjo.gymnasium_env("morris", lambda game, state: game.legal_moves(state)[weights[0]])
    for weights[0], second in (0, "e5"), (1, "e4"):
        while env.reset()[1]["player"]:
            pass
        env.step(np.array([0]))
        assert repr(env.record().line.moves[1]) == second
    weights[0] = 99
    with pytest.raises(IndexError):
        env.step(5)
    with pytest.raises(lattjo.LattjoError, match="reset"):
        env.step(6)


def test_a_copy_plays_on_by_itself():
    env = lattjo.gymnasium_env("morris", "level:2", player=0)
    env.reset(seed=1)
    copied = pickle.loads(pickle.dumps(env))
    copied.step(0)
    assert not env.record().line.moves
    env.step(0)
    assert env.record().line == copied.record().line


def test_a_plug_in_is_batched_and_checked(own_registry):
    lattjo.check_game(LearnablePig)
    env, lots, wins = lattjo.batch_env(LearnablePig(), 4, seed=1), np.random.default_rng(1), 0
    for _ in range(60):
        assert env.encoder.state(env.observation[0], env.current_player[0]) == env.state(0)
        env.step(random_actions(env, lots))
        wins += (env.rewards == 1).sum()
    assert wins > 4

    class Muddled(LearnablePig):
        def encode_move(self, state, move):
            return 0

    with pytest.raises(lattjo.PluginError, match="its own action"):
        lattjo.check_game(Muddled)
    with pytest.raises(lattjo.PluginError, match="the same action"):
        lattjo.batch_env(Muddled(), 1, position="0 0 1 1 0")


def test_the_example_is_short_and_runs():
    example = ROOT / "examples/learn_morris.py"
    assert len(example.read_text().splitlines()) < 80
    done = subprocess.run([sys.executable, example, "5", "2"], capture_output=True, text=True)
    assert "of 2 games against greedy" in done.stdout, done.stderr
