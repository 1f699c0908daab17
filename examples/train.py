"""Trains an agent with MaskablePPO for some minutes, and then measures it on fresh seeds.

pip install '.[learn]' sb3-contrib
python examples/train.py [MINUTES]
"""

import sys
import time

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from passgo import learn

MINUTES = float(sys.argv[1]) if len(sys.argv) > 1 else 10
GAMES = 200


def against(opponent):
    # Short games with no offers of its own are enough for a first agent, and learnt far sooner.
    return learn.solo(opponents=[opponent], options={"max_rounds": 40}, offers_per_turn=0)


class RewardForWealth(gymnasium.Wrapper):
    """A win comes hundreds of moves late, so each gain in the lead is rewarded too."""

    def lead_in(self, observation):
        mine, theirs = observation[self.unwrapped.observation_fields["net_worth"]]
        return float(mine - theirs)

    def reset(self, **named):
        observation, info = self.env.reset(**named)
        self.lead = self.lead_in(observation)
        return observation, info

    def step(self, action):
        observation, reward, *rest = self.env.step(action)
        before, self.lead = self.lead, self.lead_in(observation)
        return observation, reward + 20 * (self.lead - before), *rest


def wins(agent, opponent):
    env, won = against(opponent), 0
    for seed in range(10**6, 10**6 + GAMES):
        (observation, _), is_over = env.reset(seed=seed), False
        while not is_over:
            action, _ = agent.predict(observation, action_masks=env.action_masks())
            observation, reward, is_over, _, _ = env.step(action)
        won += reward > 0
    return won


torch.set_num_threads(1)
tables = DummyVecEnv([lambda: RewardForWealth(against("steady"))] * 16)
agent = MaskablePPO("MlpPolicy", tables, n_steps=256, batch_size=512, n_epochs=3, seed=1)
deadline = time.monotonic() + 60 * MINUTES
agent.learn(10**9, callback=lambda *_: time.monotonic() < deadline)
print(f"Trained for {agent.num_timesteps:,} steps.")
for name in "random", "steady":
    print(f"Against {name}, it won {wins(agent, name)} of {GAMES} games.")
