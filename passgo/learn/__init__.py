"""Environments for reinforcement learning. They need the extra `learn`.

from passgo import learn

env = learn.solo("harbour", opponents=["steady"] * 3)
observation, info = env.reset(seed=7)
action = env.action_space.sample(env.action_masks().astype("int8"))
observation, reward, terminated, truncated, info = env.step(action)

docs/library.md has the observation and the actions, field by field.
"""

try:
    from passgo.learn._environments import Env, Solo, env, solo
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"passgo.learn needs {error.name}: install passgo with the extra, as '.[learn]'."
    ) from error

__all__ = ["Env", "Solo", "env", "solo"]
