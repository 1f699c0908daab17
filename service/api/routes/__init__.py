"""A module for each resource. The application serves the blueprint `blp` of every one."""

import importlib
import pkgutil

from service.api.http.blueprint import Blueprint

_FIRST = "rulesets games players actions events table chat advice pictures sessions users".split()


def blueprints() -> list[Blueprint]:
    """In the order in which the spec shows them."""
    names = dict.fromkeys([*_FIRST, *(each.name for each in pkgutil.iter_modules(__path__))])
    return [importlib.import_module(f"{__name__}.{name}").blp for name in names]
