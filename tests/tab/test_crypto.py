"""The browser's crypto back end, in Pyodide under Node. It must agree with the native one."""

import json
import os
import shutil
import subprocess
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.tab.odd_inputs import answers
from tools.site import crypto, pinned

ROOT = Path(__file__).parents[2]
SEED = 1
SHARED_TESTS = (
    *("crypto/test_group.py", "crypto/test_proofs.py", "crypto/test_refusals.py"),
    *("test_vectors.py", "test_vectors_links.py", "test_vectors_log.py"),
    *("test_vectors_circles.py", "test_vectors_takeovers.py"),
)
# Some generators of vectors call the native libraries, and most have nothing to do with crypto.
CHOSEN = "not page_gives_the_points and (not fresh_generation or proofs or points or meetings)"


@pytest.fixture(scope="module")
def in_pyodide(tmp_path_factory):
    """Runs code with the checkout on its path, and returns what it prints."""
    if not (shutil.which("node") and shutil.which("npm")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Pyodide needs Node")
    site = tmp_path_factory.mktemp("site")
    for path, content in (crypto.files() | crypto.python_files()).items():
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        (site / path).write_bytes(content)
    shutil.copy(ROOT / "skatnet/tab/page/crypto.js", site / "crypto.mjs")
    wheels = (ROOT / "tools/site/wheels.txt").read_text("ascii").splitlines()
    (pin,) = (line.split()[1:] for line in wheels if " msgpack " in line)
    with zipfile.ZipFile(pinned.wheel(*pin)) as msgpack:
        msgpack.extractall(site)
    (bytecode := pinned.CACHE / "test-bytecode").mkdir(exist_ok=True)
    # pytest is pure Python, so the one that is installed here serves there too.
    mounts = {"/site": site, "/checkout": ROOT, "/installed": Path(pytest.__file__).parents[1]}
    start = (
        f"import os, sys; sys.path += {list(mounts)}; os.chdir('/checkout')\n"
        "sys.pycache_prefix, sys.dont_write_bytecode = '/bytecode', False\n"
    )
    job = {"pyodide": pinned.pyodide(), "site": site, "mounts": mounts | {"/bytecode": bytecode}}

    def run(code):
        argument = json.dumps(job | {"code": start + code}, default=str)
        command = ["node", Path(__file__).with_name("pyodide.mjs"), argument]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-2000:]
        return done.stdout

    return run


@pytest.mark.slow
def test_the_vectors_and_the_proofs_tests_pass(in_pyodide):
    options = ["-q", "--tb=short", "--capture=sys", "--assert=plain", "--noconftest"]
    options += ["--disable-plugin-autoload", "-pno:cacheprovider", "-pno:faulthandler"]
    options += ["--disable-warnings", "-k", CHOSEN]
    options += [f"tests/{each}" for each in SHARED_TESTS]
    printed = in_pyodide(f"import pytest; assert pytest.main({options}) == 0")
    assert " passed" in printed and " skipped" not in printed


@pytest.mark.slow
def test_both_back_ends_give_the_same_answers_to_odd_input(in_pyodide):
    code = f"import json, tests.tab.odd_inputs as odd; print(json.dumps(odd.answers({SEED})))"
    native = answers(SEED)
    for here, there in zip(native, json.loads(in_pyodide(code)), strict=True):
        assert here == there
    for name in "is_signed", "edwards_is_point", "is_secp_point":
        assert {result for function, _, result in native if function == name} == {"True", "False"}


def test_the_libraries_sources_are_those_of_the_native_wheel():
    assert version("btclib-secp256k1") == crypto.BTCLIB[0]
