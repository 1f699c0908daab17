"""The one table that names the games."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any

from service.engine.classic.rulebook import DISNEY
from service.engine.core.position import Position
from service.engine.core.rulebook import AnyRulebook
from service.engine.junior.rulebook import JUNIOR

_RULEBOOKS: tuple[AnyRulebook, ...] = (DISNEY, JUNIOR)

RULESETS = {rules.edition.id: rules for rules in _RULEBOOKS}

if TYPE_CHECKING:
    AnyPosition = Position[Any, Any]
else:
    # The tagged union by which a stored position is decoded.
    AnyPosition = reduce(or_, (rules.position_type for rules in _RULEBOOKS))
