"""What the worker's JavaScript (page/worker.js) does for Python. It answers by `Tab.take`."""

from typing import Protocol


class StorageFile(Protocol):
    """One of the browser's private files. Only one tab at a time can have it open.

    Instead of raising, `write`, `truncate` and `flush` give the name of the browser's error.
    """

    def size(self) -> int: ...

    def read(self, at: int, size: int) -> memoryview: ...

    def write(self, at: int, data: bytes) -> str: ...

    def truncate(self, size: int) -> str: ...

    def flush(self) -> str: ...


class Sockets(Protocol):
    """WebSockets to the relay. The events are "opened", "received" and "closed"."""

    def dial(self, number: int) -> None: ...

    def send(self, number: int, data: bytes) -> None: ...

    def unsent(self, number: int) -> int: ...

    def close(self, number: int) -> None: ...


class Outside(Protocol):
    sockets: Sockets
    relay: str
    """Its address, as wss://HOST/PATH."""
    site: str
    """The name of the machine that serves the page."""
    fragment: str
    """Of the link that was opened."""
    languages: str
    """The browser's, as in "de-AT en"."""
    is_installed: bool
    """On the home screen."""

    def storage(self, number: int) -> StorageFile:
        """There are three."""

    def measure_room(self) -> None:
        """The event "answered" has the number of bytes that the browser would still store."""

    def think(self, number: int, job: bytes) -> None:
        """In the second worker. The event is "thought", with no data if that worker has failed."""

    def show(self, frame: str) -> None:
        """The page's answers are the event "chosen"."""

    def download(self, name: str, content: bytes, is_asked_for: bool) -> None:
        """With `is_asked_for`, only when the page's button is pressed."""

    def forget(self) -> None:
        """Take the fragment out of the address, so that a reload does not follow it again."""

    def update(self) -> None:
        """No match is under way. The event "answered" comes unless the page changes its release."""
