"""Whether long work holds up moves and streams, and how much memory it takes."""

import asyncio
from collections.abc import AsyncIterator, Awaitable

import msgspec

from benchmarks.client import Connection, Table, WatchedTable, download
from benchmarks.rig import Row, megabytes, memory_cap, ms, service

_MEMORY_CAP_MB = 60


async def _longest_wait(port: int, *work: Awaitable[object]) -> float:
    """For a reply or a stream, at a table that plays on meanwhile."""
    bystander, times = await WatchedTable(port).create(), []
    running = asyncio.gather(*work)
    while not running.done():
        times.append(await bystander.move())
        await asyncio.sleep(0.01)  # Moves come first, so with no pause the work would hardly go on.
    running.result()
    await bystander.caught_up()
    return max(*times, *(delay for _, delay in bystander.delays))


async def _played_by_bots(
    port: int, bot: str = "steady", seats: int = 6, **fields: object
) -> Table:
    table = await Table(port).create(seats, bot, **fields)
    await table.finish()
    return table


async def _longest_game(port: int) -> Table:
    """Eight players who cannot afford a deed, so that every landing is an auction."""
    deeds = msgspec.json.decode(await Connection(port).send("/v1/rulesets/harbour"))["spaces"]
    dear = [{"space": each["space"], "price": 1_000_000} for each in deeds if "price" in each]
    definition = msgspec.json.encode({"base": "harbour", "spaces": dear})
    ruleset = msgspec.json.decode(await Connection(port).send("/v1/rulesets", definition))["id"]
    table = await Table(port).create(8, ruleset=ruleset, options={"starting_cash": 100_000})
    while table.game.turn:
        await table.move()
    assert table.game.last_action == 50_000
    return table


async def stalls() -> AsyncIterator[Row]:
    with service() as (maker, _):
        rich = {"options": {"starting_cash": 100_000}, "setup": {"seed": "long"}}
        long = await _played_by_bots(maker.port, "random", **rich)
        longest = await _longest_game(maker.port)
        sizes = [
            await download(maker.port, f"{each.path}/record") / 1e6 for each in (long, longest)
        ]

        with maker.twin() as server, memory_cap(server, _MEMORY_CAP_MB) as is_capped:
            port, before = server.port, megabytes(server)
            readers = [download(port, f"{each.path}/record") for each in (*[long] * 50, longest)]
            bots = [_played_by_bots(port) for _ in range(20)]
            waited = await _longest_wait(port, *readers, *bots)
            grown = megabytes(server, "VmHWM") - before
        readers_of = f"50 readers of a {sizes[0]:.1f} MB record, one of {sizes[1]:.1f} MB"
        measure = f"{readers_of}, and 20 tables of six bots"
        yield Row(
            measure,
            f"{grown:.0f} MB more at the peak" + is_capped * f", under a cap of {_MEMORY_CAP_MB}",
        )
        yield Row("The longest move or stream delay beside them", ms(waited))

        waited = await _longest_wait(maker.port, *(_played_by_bots(maker.port) for _ in range(20)))
        yield Row("The same, beside the bots alone", ms(waited))

        experts = (_played_by_bots(maker.port, "expert") for _ in range(20))
        yield Row(
            "The same, beside 20 tables of six `expert`",
            ms(await _longest_wait(maker.port, *experts)),
        )

        async def look_back() -> None:
            connection = Connection(maker.port)
            for back in range(1, 400, 20):
                body = b'{"at_action": %d}' % (longest.game.last_action - back)
                await connection.send(f"{longest.path}/forks", body)
            await download(maker.port, f"{longest.path}/record")

        waited = await _longest_wait(maker.port, look_back())
        yield Row("The same, while a 50,000-action game is forked and its record read", ms(waited))
