"""What a newer release stored is never read in part, as the next write would lose the rest."""

import msgspec
import pytest
from msgspec.inspect import StructType, type_info

from service.games.library import Posted
from service.games.log import Write
from service.games.model import Game
from service.users.model import User


def structs_in(kind, found):
    if isinstance(kind, StructType):
        if kind.cls in found:
            return found
        found[kind.cls] = kind
    if isinstance(kind, msgspec.Struct):
        kind = msgspec.structs.astuple(kind)
    for inner in kind if isinstance(kind, tuple) else ():
        structs_in(inner, found)
    return found


@pytest.mark.parametrize("stored", [Game, Write, User, Posted])
def test_every_stored_struct_refuses_a_field_that_it_does_not_know(stored):
    found = structs_in(type_info(stored), {})
    assert stored in found
    assert [cls for cls, kind in found.items() if not kind.forbid_unknown_fields] == []
