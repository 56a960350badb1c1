"""Puts the network's and the disk's failures into the player's words."""

from collections.abc import Iterator
from contextlib import contextmanager

from dog_net.protocol.listen import ListenError
from dog_net.storage.files import FileError
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.session.table_handle import LaunchError
from dog_tui.story.words.refusals import refusal

_NOBODY = Seating((), (), None)


def file_problem(catalog: Catalog, error: FileError) -> str:
    place = catalog("launch.line", path=error.path, line=error.line) if error.line else error.path
    detail = error.detail
    if error.reason is not None:
        detail = refusal(catalog, _NOBODY, error.reason)
    return catalog(f"launch.file.{error.problem}", place=place, detail=detail).rstrip(": ")


@contextmanager
def wording_file_errors(catalog: Catalog) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        raise LaunchError(file_problem(catalog, error)) from error


@contextmanager
def wording_listen_errors(catalog: Catalog) -> Iterator[None]:
    try:
        yield
    except ListenError as error:
        host, port = error.address
        raise LaunchError(
            catalog(f"launch.listen.{error.problem}", host=host, port=port)
        ) from error
