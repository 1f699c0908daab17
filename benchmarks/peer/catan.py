"""catanatron's side of `benchmarks/players/library.py`. It prints its three rates."""

import json
import random
import sys
import time

import gymnasium
from catanatron import Color, Game, RandomPlayer

environment = gymnasium.make("catanatron_gym:catanatron-v1").unwrapped


def rate(work):
    began, count = time.process_time(), 0
    while (spent := time.process_time() - began) < float(sys.argv[1]):
        count += work()
    return count / spent


def new_game():
    return Game([RandomPlayer(color) for color in Color])


def random_steps(game, most):
    for count in range(most):
        if game.winning_color():
            return count
        game.execute(random.choice(game.state.playable_actions))
    return most


def episode():
    environment.reset()
    for count in range(1, 1_000):
        if any(environment.step(random.choice(environment.get_valid_actions()))[2:4]):
            return count
    return count


random_steps(middle := new_game(), 300)
rates = {
    "steps": rate(lambda: random_steps(new_game(), 1_000)),
    "copies": rate(lambda: sum(1 for _ in range(100) if middle.copy())),
    "solo": rate(episode),
}
print(json.dumps(rates))
