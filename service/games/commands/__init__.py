"""Commands: all the ways in which a game can change. The log stores them, and replay reruns them.

A command has been authorised and checked by the time that it is made: `requests` does that.
"""

from service.games.commands.orders import SetOrders
from service.games.commands.play import Act, Start
from service.games.commands.seats import ChangeSeat, GetUp, ReplaceToken, SitDown
from service.games.commands.table import (
    ChangeTable,
    GoIdle,
    LinkRematch,
    OpenTable,
    Pause,
    Resume,
    Say,
)

AnyCommand = (
    (Act | Start)
    | (SitDown | ChangeSeat | GetUp | ReplaceToken | SetOrders)
    | (OpenTable | ChangeTable | GoIdle | Pause | Resume | Say | LinkRematch)
)
