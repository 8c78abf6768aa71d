"""Small servers on loopback that stand between a dialler and his goal."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue


def _in_background(work, *arguments):
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


class Server:
    """Runs `serve(connection)` in a thread for each caller, and hangs up afterwards."""

    def __init__(self, serve):
        self.callers = []
        self._serve = serve
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"

    def __enter__(self):
        _in_background(self._accept)
        return self

    def __exit__(self, *_exception):
        for each in (self._listener, *self.callers):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                self.callers.append(self._listener.accept()[0])
                _in_background(self._answer, self.callers[-1])

    def _answer(self, caller):
        with caller, suppress(OSError):
            self._serve(caller)


def saying(words):
    """Something that answers so, whatever it is asked."""

    def serve(caller):
        caller.sendall(words)
        caller.shutdown(socket.SHUT_WR)
        while caller.recv(4096):
            pass

    return Server(serve)


class Tap(Server):
    """Forwards to a port, `delay` seconds late each way. `heard` has each direction's bytes."""

    def __init__(self, goal, delay=0.0):
        super().__init__(self._forward)
        self.heard = []
        self._goal, self._delay = goal, delay

    def _forward(self, caller):
        with socket.create_connection(("127.0.0.1", self._goal)) as goal:
            for end in (caller, goal):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            back = _in_background(self._copy, goal, caller)
            self._copy(caller, goal)
            back.join()

    def _copy(self, source, sink):
        heard, on_the_way = bytearray(), SimpleQueue()
        self.heard.append(heard)

        def deliver():
            with suppress(OSError):
                for due, data in iter(on_the_way.get, None):
                    time.sleep(max(0.0, due - time.monotonic()))
                    sink.sendall(data)
                sink.shutdown(socket.SHUT_WR)

        delivery = _in_background(deliver)
        with suppress(OSError):
            while data := source.recv(65536):
                heard += data
                on_the_way.put((time.monotonic() + self._delay, data))
        on_the_way.put(None)
        delivery.join()


class Socks(Tap):
    """A SOCKS5 server that knows one name. For any other it answers with the code `failure`."""

    def __init__(self, name, goal, failure=4):
        super().__init__(goal)
        self.url = f"socks5://{self.address}"
        self.asked = []
        self._name, self._failure = name, failure

    def _forward(self, caller):
        with caller.makefile("rb") as request:
            request.read(request.read(2)[1])
            caller.sendall(b"\5\0")
            is_name = request.read(4) == b"\5\1\0\3"
            name = request.read(request.read(1)[0]).decode() if is_name else None
            self.asked.append((name, int.from_bytes(request.read(2))))
        is_known = name == self._name
        caller.sendall(bytes([5, 0 if is_known else self._failure, 0, 1]) + bytes(6))
        if is_known:
            super()._forward(caller)
