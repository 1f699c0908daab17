"""The seats of `passgo mcp`. The model has a handle for each, and the token stays in a file."""

import re
import secrets
from pathlib import Path

import msgspec
from mcp.server.mcpserver.exceptions import ToolError
from platformdirs import user_data_path


class Seat(msgspec.Struct):
    server: str
    game: str
    player: str
    token: str


class Seats:
    """Each has a file of its own, so several programs can use the folder at once."""

    def __init__(self, server: str) -> None:
        self._server, self._folder = server, user_data_path("passgo", False) / "mcp-seats"

    def new_handle(self) -> str:
        """Call it before taking the seat, so that none is taken which could not be kept."""
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file(handle := secrets.token_hex(4)).touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise ToolError(f"No seat can be kept in {self._folder}: {error}") from None
        return handle

    def keep(self, handle: str, seat: Seat) -> None:
        self._file(handle).write_bytes(msgspec.json.encode(seat))

    def forget(self, handle: str) -> None:
        self._file(handle).unlink()

    def find(self, text: str) -> Seat:
        handle = re.search(r"\b[0-9a-f]{8}\b", text.lower())
        try:
            seat = msgspec.json.decode(
                self._file(handle[0] if handle else "").read_bytes(), type=Seat
            )
        except (OSError, msgspec.DecodeError):
            raise ToolError(
                "There is no such seat. Give what new_game or join_game answered after 'seat:'."
            ) from None
        if seat.server != self._server:
            raise ToolError(f"That seat is at {seat.server}, and this is {self._server}.")
        return seat

    def _file(self, handle: str) -> Path:
        return self._folder / f"{handle}.json"
