"""A module for each resource."""

from . import actions, advice, apps, events, games, health, meeting, pictures, players, rulesets

IN_ORDER = rulesets, games, players, actions, events, meeting, advice, pictures, apps, health
