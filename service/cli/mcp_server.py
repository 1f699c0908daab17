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
from urllib.parse import quote

import httpx
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from service import __version__
from service.cli.mcp_seats import Seat, Seats

_INSTRUCTIONS = """Plays Monopoly. Begin with new_game or join_game, which give you a seat. Then
call play with that seat and one of the moves that each reply lists. Call wait when it is not your
move. A referee applies the rules. You can have seats in several games at once."""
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


Handle = Annotated[str, Field(description="What new_game or join_game answered after 'seat:'.")]
Name = Annotated[str, Field(description="Your name at the table.")]


class Tools:
    def __init__(self, url: str, key: str | None) -> None:
        self._url, headers = url.rstrip("/"), {"X-API-Key": key} if key else {}
        self._http = httpx.AsyncClient(base_url=f"{self._url}/v1", headers=headers, timeout=70)
        self._seats = Seats(self._url)
        self._last_told: dict[tuple[str, str], int] = {}

    async def new_game(
        self,
        name: Name = "Model",
        ruleset: Annotated[
            str, Field(min_length=1, description="harbour, disney, junior or an id.")
        ] = "harbour",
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
        seed: Annotated[
            str | int | None, Field(description="The same seed gives the same dice and cards.")
        ] = None,
    ) -> str:
        """Start a game, and take a seat in it. With people, it waits for them."""
        if people and seed is not None:
            raise ToolError("A seed would tell you the dice, so it is only for games with bots.")
        opponents = zip(bots or ([] if people else ["steady"]), cycle(_BOT_NAMES))
        players = [{"name": name}, *({"name": called, "bot": bot} for bot, called in opponents)]
        offered = (await self._call("GET", f"/rulesets/{quote(ruleset, safe='')}")).json()[
            "presets"
        ]
        options: dict[str, Any] = next(
            (each["options"] for each in offered if each["id"] == preset), {}
        )
        if preset and not options:
            raise ToolError("This rule set has no presets.")
        body = {
            "ruleset": ruleset,
            "players": players,
            "table_size": len(players) + people,
            "start": not people,
            "options": options | {"chat": True, "max_rounds": max_rounds},
            "setup": None if seed is None else {"seed": str(seed)},
        }
        return await self._take_seat("/games", body)

    async def join_game(
        self,
        game_id: Annotated[str, Field(description="An invitation's whole link, or the game's id.")],
        join_code: Annotated[
            str, Field(description="Needed unless the link has it, or the game is listed.")
        ] = "",
        name: Name = "Model",
    ) -> str:
        """Take a seat in somebody else's game."""
        if not (found := re.search("[0-9a-f]{32}", game_id.lower())):
            raise ToolError("A game's id is 32 letters and digits.")
        in_link = re.search(r"[#&]join=([\w-]+)", game_id)
        body = {"name": name, "join_code": join_code or (in_link and in_link[1])}
        return await self._take_seat(f"/games/{found[0]}/players", body)

    async def look(self, seat: Handle) -> str:
        """See the whole position: who owns what, the rents, open offers, and your moves."""
        return await self._briefing(self._seats.find(seat), brief=False)

    async def play(
        self,
        seat: Handle,
        text: Annotated[str, Field(description="A move, or several separated by ;")],
    ) -> str:
        """Make your move, and see what follows. Send what stands after a listed move's colon.

        Examples: "roll", "buy 39", "bid 39 120", "build orange 3; end_turn" (three houses on each
        orange site), "offer Bo Mill Lane and $100 for High Street", "accept_trade t3", "resign".
        A space is its name or its number. In an offer, money needs a $, and a bare number is a
        space. To counter an offer, make one of your own. "mortgage SPACE (5, 12)" in a list means
        "mortgage 5" or "mortgage 12". Several moves are made all or none, and stop after a roll.
        Bots answer at once.
        """
        mine, are_several = self._seats.find(seat), bool(re.search("[;\n]", text.strip("; \n")))
        try:
            made = await self._ask(mine, "POST", "/batches", {"text": text})
        except ToolError as error:
            none = "None of your moves was made. At the point where one failed: "
            raise ToolError(f"{none * are_several}{error}") from None
        saw_luck = any(
            each["type"] in ("rolled", "card_drawn") and each["player"] == mine.player
            for each in made.json()["events"]
        )
        dropped = "Your moves stop at a roll or a card: any after it were not made.\n\n"
        return dropped * (are_several and saw_luck) + await self._briefing(mine, brief=True)

    async def wait(
        self,
        seat: Handle,
        seconds: Annotated[int, Field(ge=0, le=55, description="How long at most.")] = 25,
    ) -> str:
        """Wait until you are needed, or the game is over, and see what has happened meanwhile."""
        mine = self._seats.find(seat)
        game = await self._ask(mine, "GET", "", wait=seconds, waiting_for=mine.player)
        is_old: bool = game.json()["last_event"] == self._last_told.get((mine.game, mine.player))
        briefing = await self._briefing(mine, brief=True)
        return "Nothing new has happened. As before:\n\n" * is_old + briefing

    async def say(
        self, seat: Handle, text: Annotated[str, Field(description="Your message.")]
    ) -> str:
        """Say something to the table. What others say comes with what has happened."""
        said = await self._ask(self._seats.find(seat), "POST", "/messages", {"text": text})
        return str(said.json()["text"])

    async def rules(self, seat: Handle) -> str:
        """Read the rules of your game in brief, with its options, and each space and its rents."""
        game = (await self._ask(self._seats.find(seat), "GET", "")).json()
        ruleset = (await self._call("GET", f"/rulesets/{game['ruleset']}")).json()
        options = game["options"]
        lines = [f"{ruleset['name']}. {' '.join(_RULES[ruleset['rules']].split())}", ""]
        for field in ruleset["option_fields"]:
            if value := options.get(field["id"]):
                lines.append(f"{field['name']} ({value}): {field['description']}")
        lines += (_describe(space, ruleset, game) for space in ruleset["spaces"])
        return "\n".join(lines)

    async def _take_seat(self, path: str, body: object) -> str:
        handle = self._seats.new_handle()
        try:
            made = (await self._call("POST", path, body)).json()
        except ToolError:
            self._seats.forget(handle)
            raise
        game, given = made["game"], made["seats"][0] if "seats" in made else made
        self._seats.keep(
            handle, seat := Seat(self._url, game["id"], given["player"], given["token"])
        )
        lines = [f"seat: {handle}", f"game_id: {seat.game}"]
        if game["free_seats"] and (code := made.get("join_code")):
            link = f"{self._url}/?game={seat.game}#join={code}"
            lines.append(f"Others join with the join_code {code}, or by the link {link}")
        try:
            briefing = await self._briefing(seat, brief=False)
        except ToolError as error:  # The handle must still reach the model.
            briefing = f"{error} Call look."
        return "\n".join([*lines, "", briefing])

    async def _briefing(self, seat: Seat, *, brief: bool) -> str:
        text = (await self._ask(seat, "GET", "/board.txt", player=seat.player, brief=brief)).text
        game = (await self._ask(seat, "GET", "")).json()
        ruleset = (await self._call("GET", f"/rulesets/{game['ruleset']}")).json()
        self._last_told[seat.game, seat.player] = game["last_event"]
        # The full briefing numbers the moves, and a number is no move.
        lines = [re.sub(r"(?m)^\d+\. ", "", text), *_standing(ruleset, game)]
        if game["status"] != "finished" and seat.player not in game["attention"]:
            lines.append("It is not your move. Call wait.")
        return "\n".join(lines)

    async def _ask(
        self, seat: Seat, method: str, end: str, body: object = None, **query: Any
    ) -> httpx.Response:
        return await self._call(method, f"/games/{seat.game}{end}", body, seat.token, query)

    async def _call(
        self, method: str, path: str, body: object = None, token: str = "", query: Any = None
    ) -> httpx.Response:
        """It is sent again under the same key if no answer comes, and so acts once."""
        headers = {"Idempotency-Key": secrets.token_hex(16)}
        if token:
            headers["Authorization"] = f"Bearer {token}"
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


class _Server(MCPServer):
    """The SDK would ignore an argument that a tool does not take."""

    async def call_tool(
        self, name: str, arguments: dict[str, Any], *more: Any, **named: Any
    ) -> Any:
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := [each for each in arguments if each not in known]):
                raise ToolError(
                    f"{name} has no argument {unknown[0]}. It takes {', '.join(known)}."
                )
        return await super().call_tool(name, arguments, *more, **named)


def serve(url: str, key: str | None) -> None:
    tools = Tools(url, key)
    server = _Server("passgo", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
    reading = tools.look, tools.wait, tools.rules
    for tool in tools.new_game, tools.join_game, tools.play, tools.say, *reading:
        # A move can be to resign.
        hints = ToolAnnotations(read_only_hint=tool in reading, destructive_hint=tool == tools.play)
        about = inspect.getdoc(tool)
        server.add_tool(tool, description=about, annotations=hints, structured_output=False)
    server.run()
