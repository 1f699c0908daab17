"""`passgo mcp`: tools with which a language model plays. It is only a client of the public API.

A tool's docstring is all that the model is told of it.
"""

import asyncio
import inspect
import re
import secrets
from collections.abc import Iterator
from itertools import cycle
from typing import Annotated, Any, Literal

import httpx
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from service import __version__

_INSTRUCTIONS = """Plays Monopoly. Begin with new_game or join_game, and then call play with one of
the moves that each reply lists. Call wait when it is not your move. A referee applies the rules."""
_RULES = {
    "classic": """The last player who is not bankrupt wins. Buy the deeds that you land on, or they
are auctioned; their visitors pay you rent. With every site of one colour you can build, evenly,
which raises the rent steeply, so trade to complete a colour. To raise cash, mortgage a deed for
half its price (lifting that costs a tenth more), or sell buildings for half. A double rolls again,
and three in a row lead to jail. You can build, mortgage and trade between any two rolls. If the
game ends early, the greatest net worth wins: cash, deeds and buildings at their prices.""",
    "junior": """Roll and move. Landing on an amusement sets up your booth there, or pays its
owner. When somebody runs out of money, the richest player wins.""",
}
_TRIES = 3
_BOT_NAMES = "Pip", "Juno", "Bolt", "Fig", "Moss", "Wren", "Otto"


class Seat:
    """The model's place at its latest table. Its tokens are never in a reply."""

    def __init__(self, url: str, key: str | None) -> None:
        self._url, headers = url.rstrip("/"), {"X-API-Key": key} if key else {}
        self._http = httpx.AsyncClient(base_url=f"{self._url}/v1", headers=headers, timeout=70)
        self._game = self._player = self._token = ""
        self._last_told = 0

    async def new_game(
        self,
        name: Annotated[str, Field(description="Your name at the table.")] = "Model",
        ruleset: Annotated[str, Field(description="harbour, disney, junior or an id.")] = "harbour",
        bots: Annotated[
            list[Literal["expert", "steady", "random"]] | None,
            Field(description="Your opponents. One steady, if there are no people either."),
        ] = None,
        people: Annotated[int, Field(ge=0, le=7, description="Seats for others to join.")] = 0,
        preset: Annotated[
            Literal["short", "one_hour", "speed", "family"] | None,
            Field(
                description="A variant. short deals deeds and ends at the first bankruptcy, "
                "one_hour has a time limit, speed a third die, and family house rules."
            ),
        ] = None,
        max_rounds: Annotated[
            int | None, Field(description="After this many rounds the richest wins.")
        ] = None,
    ) -> str:
        """Start a game, in place of any that you are in. With people, it waits for them."""
        opponents = zip(bots or ([] if people else ["steady"]), cycle(_BOT_NAMES))
        players = [{"name": name}, *({"name": called, "bot": bot} for bot, called in opponents)]
        offered = (await self._call("GET", f"/rulesets/{ruleset}")).json()["presets"]
        options: dict[str, Any] = next(
            (each["options"] for each in offered if each["id"] == preset), {}
        )
        if preset and not options:
            raise ToolError("This rule set has no presets.")
        body = {"ruleset": ruleset, "players": players, "table_size": len(players) + people}
        made = (
            await self._call(
                "POST", "/games", body | {"options": options | {"max_rounds": max_rounds}}
            )
        ).json()
        self._sit(made["game"], made["seats"][0])
        codes = f"the game_id {self._game} and the join_code {made['join_code']}"
        return (f"Others join with {codes}.\n\n" if people else "") + await self.look()

    async def join_game(
        self,
        game_id: Annotated[str, Field(description="The game's id, or a link that has it.")],
        join_code: Annotated[str, Field(description="Needed unless the game is listed.")] = "",
        name: Annotated[str, Field(description="Your name at the table.")] = "Model",
    ) -> str:
        """Take a seat in somebody else's game, in place of any that you are in."""
        if not (found := re.search("[0-9a-f]{32}", game_id)):
            raise ToolError("A game's id is 32 letters and digits.")
        body = {"name": name, "join_code": join_code}
        joined = (await self._call("POST", f"/games/{found[0]}/players", body)).json()
        self._sit(joined["game"], joined)
        return await self.look()

    async def look(self) -> str:
        """See the whole position: who owns what, the rents, open offers, and your moves."""
        return await self._briefing(brief=False)

    async def play(
        self, text: Annotated[str, Field(description="A move, or several separated by ;")]
    ) -> str:
        """Make your move, and see what follows. Send what stands after a listed move's colon.

        Examples: "roll", "buy 39", "bid 39 120", "build orange 3; end_turn" (three houses on each
        orange site), "offer Bo Mill Lane and $100 for High Street", "accept_trade t3", "resign".
        A space is its name or its number. In an offer, money needs a $, and a bare number is a
        space. To counter an offer, make one of your own. "mortgage SPACE (5, 12)" in a list means
        "mortgage 5" or "mortgage 12". Several moves are made all or none, and stop after a roll.
        Bots answer at once.
        """
        are_several = bool(re.search("[;\n]", text.strip("; \n")))
        try:
            made = await self._call("POST", f"{self._table()}/batches", {"text": text})
        except ToolError as error:
            none = "None of your moves was made. At the point where one failed: "
            raise ToolError(f"{none * are_several}{error}") from None
        rolled = any(
            each["type"] == "rolled" and each["player"] == self._player
            for each in made.json()["events"]
        )
        dropped = "Your moves stop at a roll: any after it were not made.\n\n"
        return dropped * (are_several and rolled) + await self._briefing(brief=True)

    async def wait(
        self, seconds: Annotated[int, Field(ge=0, le=55, description="How long at most.")] = 25
    ) -> str:
        """Wait until you are needed, or the game is over, and see what has happened meanwhile."""
        game = await self._call("GET", self._table(), wait=seconds, waiting_for=self._player)
        is_old: bool = game.json()["last_event"] == self._last_told
        return "Nothing new has happened. As before:\n\n" * is_old + await self._briefing(
            brief=True
        )

    async def rules(self) -> str:
        """Read the rules of your game in brief, with its options, and each space and its rents."""
        game = (await self._call("GET", self._table())).json() if self._game else {}
        ruleset = (await self._call("GET", f"/rulesets/{game.get('ruleset', 'harbour')}")).json()
        options = game.get("options", {})
        lines = [f"{ruleset['name']}. {' '.join(_RULES[ruleset['rules']].split())}", ""]
        for field in ruleset["option_fields"]:
            if (value := options.get(field["id"])) != ruleset["options"].get(field["id"]) and value:
                lines.append(f"{field['name']} ({value}): {field['description']}")
        lines += (_describe(space, ruleset, game) for space in ruleset["spaces"])
        return "\n".join(lines)

    def _sit(self, game: Any, seat: Any) -> None:
        self._game, self._player, self._token = game["id"], seat["player"], seat["token"]

    def _table(self) -> str:
        if not self._game:
            raise ToolError("You are in no game yet. Call new_game or join_game.")
        return f"/games/{self._game}"

    async def _briefing(self, *, brief: bool) -> str:
        path = f"{self._table()}/board.txt"
        text = (await self._call("GET", path, player=self._player, brief=brief)).text
        game = (await self._call("GET", self._table())).json()
        ruleset = (await self._call("GET", f"/rulesets/{game['ruleset']}")).json()
        self._last_told = game["last_event"]
        # The full briefing numbers the moves, and a number is no move.
        lines = [re.sub(r"(?m)^\d+\. ", "", text), *_standing(ruleset, game)]
        if game["status"] != "finished" and self._player not in game["attention"]:
            lines.append("It is not your move. Call wait.")
        return "\n".join(lines)

    async def _call(
        self, method: str, path: str, body: object = None, **query: Any
    ) -> httpx.Response:
        """It is sent again under the same key if no answer comes, and so acts once."""
        headers = {"Idempotency-Key": secrets.token_hex(16)}
        if self._game and path.startswith(self._table()) and not path.endswith("/players"):
            headers["Authorization"] = f"Bearer {self._token}"
        for tries_left in reversed(range(_TRIES)):
            try:
                reply = await self._http.request(
                    method, path, json=body, params=query, headers=headers
                )
            except httpx.TransportError as error:
                trouble = f"The server at {self._url} cannot be reached: {error}"
            else:
                if reply.is_success:
                    return reply
                is_ours = "problem+json" in reply.headers.get("Content-Type", "")
                trouble = (
                    reply.json()["detail"]
                    if is_ours
                    else f"The server answered {reply.status_code}."
                )
                if reply.status_code < 500:
                    break
            await asyncio.sleep(min(tries_left, 1))
        raise ToolError(trouble)


def _standing(ruleset: Any, game: Any) -> Iterator[str]:
    """What a brief has no room for, and a model needs for its next decision."""
    if turn := game.get("turn"):
        yield f"Round {turn['round']} of at most {game['options']['max_rounds']}."
    if turn and turn["phase"] in ("buy", "auction"):
        space = ruleset["spaces"][turn["space"]]
        names = {player["id"]: player["name"] for player in game["players"]}
        owners = {deed["space"]: names[deed["owner"]] for deed in game["properties"]}
        others = (
            f"{each['name']} ({owners.get(each['space'], 'unowned')})"
            for each in ruleset["spaces"]
            if each.get("group") == space["group"] and each is not space
        )
        yield f"For sale: {_describe(space, ruleset, game)}. Its group: {', '.join(others)}."
    if game["status"] != "lobby":
        worths = (f"{p['name']} {_money(ruleset, p['net_worth'])}" for p in game["players"])
        yield f"Net worth, with deeds and buildings: {', '.join(worths)}."


def _money(ruleset: Any, amount: int) -> str:
    return str(ruleset["currency"].replace("{amount}", f"{amount * ruleset['money_unit']:.12g}"))


def _describe(space: Any, ruleset: Any, game: Any) -> str:
    line = f"{space['space']} {space['name']}: "
    group = next((each for each in ruleset["groups"] if each["id"] == space.get("group")), None)
    if not group:
        return f"{line}{space['description']}"
    amounts = [_money(ruleset, rent) for rent in space.get("rents", ())]
    amounts += (f"{factor} times the roll" for factor in space.get("rent_multipliers", ()))
    rents = [f"{when}: {rent}" for when, rent in zip(group["rent_labels"], amounts, strict=True)]
    line += f"{group['name']}, price {_money(ruleset, space['price'])}"
    if building := space.get("building_price"):
        line += f", buildings {_money(ruleset, building)} each"
        rents = [rents[level] for level in game.get("building_levels", range(len(rents)))]
    return f"{line}. Rents ({'; '.join(rents)})"


def serve(url: str, key: str | None) -> None:
    seat = Seat(url, key)
    server = MCPServer(
        "passgo", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    for tool in seat.new_game, seat.join_game, seat.look, seat.play, seat.wait, seat.rules:
        server.add_tool(tool, description=inspect.getdoc(tool), structured_output=False)
    server.run()
