"""A module for each resource."""

from . import (
    actions,
    advice,
    apps,
    chat,
    events,
    games,
    health,
    meeting,
    pictures,
    players,
    rulesets,
    sessions,
    users,
)

IN_ORDER = (
    rulesets,
    games,
    players,
    actions,
    events,
    meeting,
    chat,
    advice,
    pictures,
    sessions,
    users,
    apps,
    health,
)
