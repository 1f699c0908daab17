"""Monopoly in your own process, for bots, searches and learning. It needs no server.

import passgo

game = passgo.Game("harbour", players=4, seed="7", options={"max_rounds": 100})
expert = passgo.bot("expert")
while not game.finished:
    player = game.attention[0]
    game.apply(player, expert(game, player))
print(game.winners)

`passgo.learn` has environments for reinforcement learning.
"""

from passgo._facts import Action, Event, Refused
from passgo._game import Bot, Game, bot
from service import __version__

__all__ = ["Action", "Bot", "Event", "Game", "Refused", "__version__", "bot"]
