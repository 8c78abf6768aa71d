"""The recipe of docs/tablet-server.md, taken from that page, with Caddy and verified TLS."""

import asyncio
import hashlib
import os
import re
import ssl
import subprocess
from pathlib import Path

import pytest
from websockets.asyncio.client import connect as connect_by_library

from harness.namespaces import Network
from harness.processes import PATIENCE, until
from harness.relays import DIAL, WAIT
from harness.routes import needs
from harness.strangers import connect
from skatnet.app.links import TabletSite
from skatnet.cli.parser import build_parser
from skatnet.net.link.ports import open_port
from skatnet.net.relay.requests import PAIRED
from skatnet.net.relay.server import serve
from skatnet.net.relay.site import Site
from skatnet.net.relay.switchboard import Switchboard

pytestmark = [pytest.mark.slow, needs("caddy", "curl")]
RECIPE = (Path(__file__).parents[2] / "docs" / "tablet-server.md").read_text("utf-8")
NAME = "skat.example"
OWN_AUTHORITY = "{\n\tlocal_certs\n\tskip_install_trust\n\tadmin off\n}\n"


def block(having, folder):
    """With the server's folder moved into the test's."""
    (found,) = [each for each in re.findall(r"```\w+\n(.*?)```", RECIPE, re.S) if having in each]
    return found.replace("/srv/", f"{folder}/srv/")


def build_and_place(folder, page):
    """Returns the list of hashes."""
    (site := folder / "dist" / "site").joinpath("packs").mkdir(parents=True, exist_ok=True)
    files = {"index.html": page, "packs/large.zip": bytes(range(256)) * 4000}
    for path, content in files.items():
        (site / path).write_bytes(content)
    subprocess.run(["sh", "-ec", block("mv -T", folder)], cwd=folder, check=True)
    return "".join(f"{hashlib.sha256(files[path]).hexdigest()}  {path}\n" for path in files)


def start_caddy(server, folder):
    """Returns the file of its root certificate."""
    (folder / "Caddyfile").write_text(OWN_AUTHORITY + block("reverse_proxy", folder))
    homes = (f"{name}={folder}" for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"))
    server.serve("env", *homes, "caddy", "run", "--config", folder / "Caddyfile")
    until(lambda: list(folder.glob(f"caddy/certificates/local/{NAME}/*.json")), "a certificate")
    return folder / "caddy/pki/authorities/local/root.crt"


async def test_the_recipe_serves_the_page_and_pairs_wss_with_tcp(tmp_path):
    arguments = re.search(r"ExecStart=\S+ (.*)", block("ExecStart", tmp_path))[1].split()
    relay, board = build_parser(arguments).parse_args(arguments), Switchboard()
    sums = build_and_place(tmp_path, b"first")
    with Network() as network:
        server, tablet, laptop = network.public(), network.home(), network.home()
        with server:
            port = open_port(relay.bind, relay.port)
        serving = asyncio.create_task(serve(port, board, Site(Path(relay.site))))
        authority = start_caddy(server, tmp_path)
        (check := tmp_path / "check").mkdir()
        (check / "SHA256SUMS").write_text(sums)
        (check / ".curlrc").write_text(
            f"cacert = {authority}\nresolve = {NAME}:443:{server.address}\n"
            "retry = 5\nretry-all-errors\n"  # until Caddy has loaded its certificate
        )

        async def site_is_that_build():
            with tablet:
                checking = subprocess.Popen(
                    ["sh", "-ec", block("sha256sum", tmp_path)],
                    cwd=check,
                    env={"PATH": os.environ["PATH"], "CURL_HOME": str(check)},
                )
            return await asyncio.to_thread(checking.wait) == 0

        try:
            async with asyncio.timeout(PATIENCE):
                assert await site_is_that_build()
                with laptop:
                    host = await connect(TabletSite.read(NAME).relay.port, server.address)
                host.writer.write(WAIT)
                with tablet:
                    tab = await connect_by_library(
                        f"wss://{NAME}/relay",
                        host=server.address,
                        ssl=ssl.create_default_context(cafile=authority),
                        additional_headers={"X-Forwarded-For": "192.0.2.1"},
                        proxy=None,
                    )
                await tab.send(DIAL)
                assert await tab.recv() == await host.reader.readexactly(3) == PAIRED
                homes = {each.router.provider.address for each in (tablet, laptop)}
                assert {caller.origin for caller in board.callers} == homes

                build_and_place(tmp_path, b"second")
                assert not await site_is_that_build()
                assert (check / "index.html").read_bytes() == b"second"
                host.writer.write(b"18?")
                assert await tab.recv() == b"18?"
                await tab.send(b"yes")
                await tab.close()
                assert await host.reader.read() == b"yes"
                host.abort()
        finally:
            serving.cancel()
            await asyncio.wait([serving])
