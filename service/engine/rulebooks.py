"""The rulebook of each kind of rules."""

from service.engine.classic.rulebook import CLASSIC
from service.engine.core.rulebook import AnyRulebook
from service.engine.junior.rulebook import JUNIOR
from service.rulesets.types import Rules

RULEBOOKS: dict[Rules, AnyRulebook] = {Rules.CLASSIC: CLASSIC, Rules.JUNIOR: JUNIOR}
