"""`skatnet relay --site`: what it serves, what it never does, and how much."""

import asyncio
import gzip
import os
import time
from email import message_from_bytes
from typing import NamedTuple

import pytest

from harness.relays import running, still_carries
from harness.strangers import connect, until_closed
from skatnet.net.relay import downloads, tcp
from skatnet.net.relay.downloads import Downloads
from skatnet.net.relay.site import Site

PAGE, PROGRAM = b"<!doctype html><title>Skat</title>", os.urandom(100_000)
LARGE = 40_000_000
"""More than the system's buffers take."""
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


@pytest.fixture
def folder(tmp_path):
    (site := tmp_path / "site").joinpath("python").mkdir(parents=True)
    (site / "index.html").write_bytes(PAGE)
    (site / "python" / "core.wasm").write_bytes(PROGRAM)
    (site / "python" / "core.wasm.gz").write_bytes(gzip.compress(PROGRAM))
    for secret in ("secret.txt", "secret.txt.gz", "site/.secret", "site-secret.txt"):
        (tmp_path / secret).write_text("a secret")
    return site


def request(path, method="GET", **headers):
    lines = (f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    return f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n{''.join(lines)}\r\n".encode()


async def ask(port, data):
    stream = await connect(port)
    stream.writer.write(data)
    head, _gap, body = (await until_closed(stream)).partition(b"\r\n\r\n")
    first, _break, headers = head.partition(b"\r\n")
    return Answer(int(first.split()[1]), dict(message_from_bytes(headers)), body)


async def get(client, *arguments, **headers):
    return await ask(client.port, request(*arguments, **headers))


async def test_it_serves_each_file_with_its_type(folder):
    async with running(site=Site(folder)) as client:
        page, program = await get(client, "/?from=home"), await get(client, "/python/core.wasm")
        assert (page.status, page.body, program.body) == (200, PAGE, PROGRAM)
        assert page.headers["Content-Type"] == "text/html; charset=utf-8"
        assert page.headers["Content-Security-Policy"] == "frame-ancestors 'none'"
        assert program.headers["Content-Type"] == "application/wasm"
        head = await get(client, "/python/core.wasm", "HEAD")
        assert (head.body, head.headers["Content-Length"]) == (b"", "100000")


@pytest.mark.parametrize(
    ("accepted", "is_gzipped"),
    [("gzip, deflate, br", True), ("br, GZIP;q=0.5", True), ("gzip;q=0", False), ("br", False)],
)
async def test_a_gzipped_file_goes_to_those_who_take_it(folder, accepted, is_gzipped):
    async with running(site=Site(folder)) as client:
        _status, headers, body = await get(client, "/python/core.wasm", Accept_Encoding=accepted)
        assert (gzip.decompress(body) if is_gzipped else body) == PROGRAM
        assert ("Content-Encoding" in headers) == is_gzipped
        assert (headers["Content-Type"], headers["Vary"]) == ("application/wasm", "Accept-Encoding")
        assert int(headers["Content-Length"]) == len(body)
        assert (await get(client, "/", Accept_Encoding=accepted)).body == PAGE


async def test_a_file_is_sent_again_only_if_it_has_changed(folder):
    async with running(site=Site(folder)) as client:
        tag = (await get(client, "/")).headers["ETag"]
        again = await get(client, "/", If_None_Match=f'"other", W/{tag}')
        assert (again.status, again.body) == (304, b"")
        # A reproducible build may give the new file the old one's size and date.
        old, new = (folder / "index.html").stat(), folder / "new"
        new.write_bytes(PAGE.upper())
        os.utime(new, ns=(old.st_atime_ns, old.st_mtime_ns))
        new.replace(folder / "index.html")
        assert (await get(client, "/", If_None_Match=tag)).body == PAGE.upper()


async def test_no_path_leads_out_of_the_site(folder):
    outside = (folder.parent / "secret.txt").as_posix()
    paths = [
        *("/../secret.txt", "/python/../../secret.txt", "/%2e%2e/secret.txt", "/..%2fsecret.txt"),
        *("/%252e%252e/secret.txt", "/..\\secret.txt", "/..%5csecret.txt", "/../site-secret.txt"),
        *(f"/{outside}", f"//{outside}", "/" + outside.replace("/", "%2f"), "/.secret"),
        *("/index.html%00", "/index.html.", "/index.html::$DATA", "/INDEX~1.HTM", "/nul", "/%ff"),
        *("/python", "/python/", "/index.html/x", "/" + "a" * 5000, "/missing.js"),
    ]
    async with running(site=Site(folder)) as client:
        statuses = {path: (await get(client, path, Accept_Encoding="gzip"))[0] for path in paths}
    assert statuses == dict.fromkeys(paths, 404)


@needs_posix
async def test_links_and_pipes_in_the_site_are_not_opened(folder):
    (folder / "link.txt").symlink_to(folder.parent / "secret.txt")
    (folder / "up").symlink_to(folder.parent)
    (folder / "index.html.gz").symlink_to(folder.parent / "secret.txt.gz")
    os.mkfifo(folder / "pipe")
    async with running(site=Site(folder)) as client:
        for path in ("/link.txt", "/up/secret.txt", "/pipe"):
            assert (await get(client, path)).status == 404
        assert (await get(client, "/", Accept_Encoding="gzip")).body == PAGE


@needs_posix
async def test_the_site_can_be_swapped_while_tables_play(folder, tmp_path):
    (tmp_path / "current").symlink_to(folder)
    (tmp_path / "second").mkdir()
    (tmp_path / "second" / "index.html").write_bytes(b"new")
    async with running(site=Site(tmp_path / "current")) as client:
        pair = await client.pair()
        assert (await get(client, "/")).body == PAGE
        (tmp_path / "next").symlink_to(tmp_path / "second")
        (tmp_path / "next").replace(tmp_path / "current")
        assert (await get(client, "/")).body == b"new"
        await still_carries(*pair)


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (request("/", "POST"), 405),
        (request("/", "POST", Content_Length=5), 400),
        (request("/", Transfer_Encoding="chunked"), 400),
        (request("/ä"), 400),
        (b"GET / HTTP/9\r\n\r\n", 400),
        (b"GET /\n\n", 400),
        (b"GET / HTTP/1.1\r\nno colon\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 500 + b"\r\n", 400),
        (b"GET /".ljust(tcp.MAX_HEAD + 1, b"a"), 431),
        (request("/relay"), 426),
        (request("/relay", Connection="Upgrade", Upgrade="websocket"), 400),
    ],
    ids=lambda each: str(each)[:40],
)
async def test_a_bad_request_is_refused_without_a_word_in_the_log(folder, caplog, data, status):
    async with running(site=Site(folder)) as client:
        assert (await ask(client.port, data)).status == status
        assert not client.board.callers
    assert not caplog.records


async def test_a_relay_without_a_site_says_so():
    async with running() as client:
        status, _headers, body = await get(client, "/")
        assert status == 404 and b"--site" in body


@pytest.fixture
def large(folder):
    with open(folder / "large", "wb") as file:
        file.truncate(LARGE)
    return Site(folder)


async def stall(client, visitor):
    stream = await client.open()
    stream.writer.write(request("/large", X_Forwarded_For=visitor))
    await stream.reader.readuntil(b"\r\n\r\n")
    return stream


async def is_cut_off(stream):
    return len(await stream.reader.read()) < LARGE


@pytest.mark.parametrize("limit", ["MAX_DOWNLOADS_PER_ORIGIN", "REQUEST_BURST"])
async def test_one_visitor_has_a_limited_number_of_downloads(large, monkeypatch, limit):
    monkeypatch.setattr(downloads, limit, 2)
    monkeypatch.setattr(downloads, "REQUESTS_PER_SECOND", 0.001)
    async with running(site=large) as client:
        for _download in range(2):
            await stall(client, "192.0.2.1")
        assert (await get(client, "/", X_Forwarded_For="192.0.2.1")).status == 429
        assert (await get(client, "/", X_Forwarded_For="192.0.2.2")).status == 200


async def test_slow_readers_lock_nobody_out_and_take_no_streams(large):
    async with running(site=large, downloads=(all := Downloads(3)), max_streams=3) as client:
        pair = await client.pair()
        modest, *greedy = [await stall(client, f"192.0.2.{n}") for n in (1, 2, 2)]
        assert (await get(client, "/")).body == PAGE
        assert await is_cut_off(greedy[0])
        assert len(all.running) == 2
        all.sweep(time.monotonic() + downloads.STALL_TIME + 1)
        assert await is_cut_off(modest) and await is_cut_off(greedy[1])
        await still_carries(*pair)


async def test_one_visitor_is_slowed_to_the_rate(large, monkeypatch):
    monkeypatch.setattr(downloads, "BYTE_BURST", 50_000)
    monkeypatch.setattr(downloads, "BYTES_PER_SECOND", 1_000)
    async with running(site=large) as client:
        stream = await stall(client, "192.0.2.1")
        await stream.reader.readexactly(50_000)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(stream.reader.readexactly(50_000), 0.2)


async def test_the_command_serves_the_site(processes, folder):
    relay = processes.run("relay", "--bind", "127.0.0.1", "--port", 0, "--site", folder)
    assert (await ask(relay.expect("listening")["port"], request("/"))).body == PAGE


@pytest.mark.parametrize(
    ("name", "code"), [("missing", "no_site_folder"), ("python", "no_site_index")]
)
def test_the_command_refuses_a_folder_that_is_no_site(processes, folder, name, code):
    relay = processes.run("relay", "--bind", "127.0.0.1", "--port", 0, "--site", folder / name)
    assert (relay.status(), relay.expect("error")["code"]) == (1, code)
