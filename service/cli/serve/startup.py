"""What `passgo serve` checks and prepares before any worker starts.

It runs in a process of its own. The process that minds the workers must not load the store or
the application, because each worker has to load them after gevent has patched it.
"""

import multiprocessing
from contextlib import closing
from multiprocessing.connection import Connection

from service import logs
from service.settings import SettingError, Settings


def prepare(settings: Settings) -> list[str | bytes]:
    """The rule sets to list: the id of a built-in one, or the whole definition of another."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_report, args=(settings, sender))
    process.start()
    sender.close()
    try:
        answer: list[str | bytes] | SettingError = receiver.recv()
    except EOFError:
        answer = SettingError("The checks at start-up failed.")
    process.join()
    if isinstance(answer, SettingError):
        raise answer
    return answer


def _report(settings: Settings, sender: Connection) -> None:
    from service.store.ports import StoreError
    from service.text.languages import CatalogueError, Languages

    try:
        Languages(settings.locales)
        sender.send(_prepare_store(settings))
    except CatalogueError as error:
        sender.send(SettingError(f"PASSGO_LOCALES: {error}"))
    except (SettingError, StoreError) as error:
        sender.send(SettingError(str(error)))


def _prepare_store(settings: Settings) -> list[str | bytes]:
    from service.games.storage.library import Library, is_posted
    from service.rulesets.compiler import canonical
    from service.rulesets.files import board_named
    from service.store import open_store

    with closing(open_store(settings.redis_url, settings.database)) as store:
        warnings = store.inspect()
        library, boards = Library(store.documents), {}
        for name in settings.rulesets:
            board = board_named(name, library.find, "PASSGO_RULESETS")
            library.keep(board, until=None)
            boards[board.id] = canonical(board) if is_posted(board) else board.id
    for warning in warnings:
        logs.write("warning", warning, {})
    return list(boards.values())
