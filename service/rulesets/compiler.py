"""From a definition to a board, and to the id that its content gives it."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import msgspec

from service.rulesets import validation
from service.rulesets.board import Board
from service.rulesets.definition import MAX_BYTES, RulesetDefinition
from service.rulesets.faults import DefinitionError, Fault, refuse_any
from service.rulesets.merge import as_json, merge
from service.shapes import message
from service.shapes.errors import InvalidError, raise_any, suggest

BUILT_IN = ("disney", "junior", "harbour")
POSTED_ID = re.compile("rs_[0-9a-f]{32}")

FindBoard = Callable[[str], Board | None]

_encode = msgspec.json.Encoder(order="sorted").encode
_decode = msgspec.json.Decoder(RulesetDefinition).decode


def canonical(board: Board) -> bytes:
    """The whole definition as JSON, with sorted keys and no spaces."""
    return _encode(board.definition)


def id_of(text: bytes) -> str:
    return f"rs_{hashlib.sha256(text).hexdigest()[:32]}"


def from_canonical(text: bytes) -> Board:
    """For a definition that was checked when it was posted. Its id vouches for it."""
    return Board(id_of(text), _decode(text), len(text))


@cache
def _built_in(ruleset_id: str) -> Board:
    text = (files(__package__) / "builtin" / f"{ruleset_id}.json").read_bytes()
    return Board(ruleset_id, merge(_decode(text), None), len(text))


def built_in(ruleset_id: str) -> Board | None:
    return _built_in(ruleset_id) if ruleset_id in BUILT_IN else None


def require(find: FindBoard, ruleset_id: str, field: str) -> Board:
    """The board that a field of a request names."""
    if board := find(ruleset_id):
        return board
    if POSTED_ID.fullmatch(ruleset_id):
        raise InvalidError(field, "There is no such rule set here. Post its definition first.")
    raise unknown(ruleset_id, field)


def unknown(ruleset_id: str, field: str) -> InvalidError:
    known = f"{', '.join(BUILT_IN)}, or the id of a posted rule set"
    return InvalidError(field, f"Must be one of {known}.{suggest(ruleset_id, BUILT_IN)}")


def compile_definition(posted: RulesetDefinition, find: FindBoard = built_in) -> Board:
    """Raises `InvalidError`, with each field that is at fault."""
    base = require(find, posted.base, "base") if posted.base else None
    tree = as_json(posted)
    if base is None and posted.rules is None:
        why = message("give the rules, classic or junior, or else a base to start from.")
        raise DefinitionError([Fault(("rules",), why)], tree)
    if base and posted.rules not in (None, base.rules):
        why = message("the rules must be those of the base, which are {rules}.")
        raise DefinitionError([Fault(("rules",), why, {"rules": base.rules})], tree)
    raise_any(validation.repeated_keys(tree))
    whole = merge(posted, base.definition if base else None)
    refuse_any(validation.faults_in(whole), tree)
    text = _encode(whole)
    if len(text) > MAX_BYTES:
        why = message("with its base and its defaults, the definition is over 256 KiB.")
        raise DefinitionError([Fault(("body",), why)], tree)
    board = from_canonical(text)
    refuse_any(validation.endless_chains(board), tree)
    return board


def is_id(word: str) -> bool:
    """Whether it has the form of a rule set's id."""
    return word in BUILT_IN or bool(POSTED_ID.fullmatch(word))
