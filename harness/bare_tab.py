"""What a browser's tab does to `skatnet web`, with no browser: requests, frames and choices."""

import base64
import json
import re
import socket
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from websockets.sync.client import connect

from .processes import PATIENCE, until


def fetch(address, path="", method="GET", **headers):
    """The response, with its `body`. A path without a leading slash is below the token.

    It is sent as it is written. A header may be a list of values, even an empty one.
    """
    parts = urlsplit(address)
    with closing(HTTPConnection("127.0.0.1", parts.port, timeout=PATIENCE)) as link:
        link.putrequest(method, path if path[:1] == "/" else parts.path + path, skip_host=True)
        for name, values in ({"Host": parts.netloc} | headers).items():
            for value in [values] if isinstance(values, str) else values:
                link.putheader(name, value)
        link.endheaders()
        response = link.getresponse()
        response.body = response.read()
    return response


def allows(page, offer):
    return any(each["id"] == offer and each["enabled"] for each in page["offers"])


def texts(page, *parts):
    return " ".join(line["text"] for part in parts for line in page[part])


class StandIn:
    """A browser that only notes what it was asked to open."""

    def __init__(self, folder):
        self.program, self._note = folder / "browser", folder / "opened"
        script = f'echo "$@" > "{self._note}.part"; mv "{self._note}.part" "{self._note}"'
        self.program.write_text(f"#!/bin/sh\n{script}\n")
        self.program.chmod(0o700)

    @property
    def file(self):
        until(self._note.exists, "the browser")
        given = urlsplit(self._note.read_text().strip())
        assert given.scheme == "file"
        return Path(url2pathname(given.path))

    @property
    def address(self):
        return re.search(r'content="0;url=([^"]+)"', self.file.read_text())[1]


class BareTab:
    """A context. `frames` are those that it has read so far."""

    def __init__(self, address):
        parts = urlsplit(address)
        self.address, self.frames = address, []
        self.socket = connect(
            f"ws://{parts.netloc}{parts.path}socket",
            sock=socket.create_connection(("127.0.0.1", parts.port)),
            origin=f"http://{parts.netloc}",
            max_queue=None,
            open_timeout=PATIENCE,
        ).__enter__()
        self.read()

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        self.close()

    def close(self):
        self.socket.close()

    @property
    def page(self):
        return self.frames[-1]["page"]

    @property
    def step(self):
        return self.frames[-1]["step"]

    def read(self):
        try:
            self.frames.append(json.loads(self.socket.recv(PATIENCE)))
        except TimeoutError:
            last = json.dumps(self.frames and self.page)[:2000]
            raise AssertionError(f"waited in vain, at {last}") from None

    def until(self, condition):
        while not (found := condition(self.page)):
            self.read()
        return found

    def at(self, *stages):
        self.until(lambda page: page["stage"] in stages)
        return self

    def message(self, offer, value="", files=(), step=None):
        encoded = [[name, base64.b64encode(content).decode()] for name, content in files]
        step = self.step if step is None else step
        return json.dumps({"step": step, "offer": offer, "value": value, "files": encoded})

    def attempt(self, offer, value="", files=()):
        """Waits for the answer, and says whether skatnet has taken the choice."""
        step = self.step
        self.socket.send(self.message(offer, value, files))
        self.until(lambda _page: self.step > step)
        return self.frames[-1]["taken"] == step

    def choose(self, offer, value="", files=()):
        """Once it is offered, and again if the page has moved on meanwhile."""

        def is_offered(page):
            answers = page["question"]["answers"] if page["question"] else []
            return allows(page, offer) or any(each["id"] == offer for each in answers)

        while not (self.until(is_offered) and self.attempt(offer, value, files)):
            pass
        return self

    def enter(self, text):
        return self.choose(self.until(lambda page: page["entry"])["offer"], text)
