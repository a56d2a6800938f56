"""A game for PettingZoo, in which every seat is an agent."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from lattjo_cli.core.generator import Generator
from lattjo_cli.learn.episode import Episode, Task
from lattjo_cli.learn.single import RENDERING, SingleGame
from lattjo_cli.storage.machine import draw_seed


class PettingZooEnv(SingleGame, AECEnv):  # type: ignore[misc]
    def __init__(self, task: Task, render_mode: str | None) -> None:
        super().__init__(task, render_mode)
        self.metadata = {**RENDERING, "name": f"{task.game.name}_v0", "is_parallelizable": False}
        self.possible_agents = [f"player_{player}" for player in range(task.game.players)]
        self.observation_spaces = {agent: self._view() for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete[np.int64](task.encoder.action_count)
            for agent in self.possible_agents
        }
        self._seed, self._games_begun = draw_seed(), 0

    def _view(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (self.encoder.action_count,), np.int8)
        return spaces.Dict({"observation": self._observations(), "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._seed, self._games_begun = int(seed), 0
        self._current = Episode(self._task, Generator(self._seed, self._games_begun))
        self._games_begun += 1
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._moved()

    def step(self, action: Any) -> None:
        if self._episode.is_over and self.agents:
            self._was_dead_step(action)
        else:
            self._episode.act(action)
            self._moved()

    def _moved(self) -> None:
        episode = self._episode
        self.agent_selection = self.agents[episode.player]
        self.rewards = dict(zip(self.agents, episode.rewards().tolist(), strict=True))
        self.terminations = dict.fromkeys(self.agents, episode.terminated)
        self.truncations = dict.fromkeys(self.agents, episode.truncated)
        self._accumulate_rewards()
        super()._moved()

    def observe(self, agent: str) -> dict[str, Any]:
        player, episode = self.possible_agents.index(agent), self._episode
        mask = episode.mask(player).astype(np.int8)
        return {"observation": episode.observation(player), "action_mask": mask}

    def close(self) -> None: ...
