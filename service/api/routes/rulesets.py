"""/v1/rulesets"""

from flask import Response
from msgspec.structs import asdict

from service.api.http.operations import versioned
from service.api.http.problems import ApiError, HttpErrorCode
from service.api.http.responses import json_reply
from service.api.routes.replies import Choice, OptionField, OptionType, Ruleset, RulesetList
from service.engine.facts.vocabulary import Bot
from service.engine.rulebooks import RULESETS
from service.rulesets.board import Edition
from service.rulesets.options import GameOptions
from service.shapes import Term
from service.shapes.schemas import Annotation, annotations_of

resource = versioned("Rulesets", "The games that can be played: boards, decks, movers and options.")


def _choices(terms: type[Term]) -> list[Choice]:
    return [Choice(term, term.meaning) for term in terms]


def _option(name: str, option: Annotation) -> OptionField:
    kinds = {int: OptionType.INTEGER, bool: OptionType.BOOLEAN}
    return OptionField(
        name,
        option.meta("title"),
        option.description,
        kinds.get(option.kind, OptionType.CHOICE),
        option.meta("ge"),
        option.meta("le"),
        _choices(option.kind) if option.words else None,
    )


def _describe(edition: Edition) -> Ruleset:
    options = annotations_of(GameOptions).items()
    fields = [_option(name, option) for name, option in options if edition.options.offers(name)]
    return Ruleset(**asdict(edition), option_fields=fields, bots=_choices(Bot))


DESCRIBED = {name: _describe(rules.edition) for name, rules in RULESETS.items()}


@resource.operation("GET", "/rulesets", "listRulesets", reply=RulesetList)
def list_rulesets() -> Response:
    """List the rule sets

    Each is given in full, with its board and its decks.
    """
    return json_reply(RulesetList(list(DESCRIBED.values())))


@resource.operation("GET", "/rulesets/<ruleset_id>", "getRuleset", reply=Ruleset)
def get_ruleset(ruleset_id: str) -> Response:
    """Get a rule set

    All that a front end needs to draw the board and the deeds, and to offer the options.
    """
    if ruleset_id.lower() not in DESCRIBED:
        raise ApiError(
            HttpErrorCode.RULESET_NOT_FOUND, f"The rule sets are {', '.join(DESCRIBED)}."
        )
    return json_reply(DESCRIBED[ruleset_id.lower()])
