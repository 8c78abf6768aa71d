"""These tests use no module of skatnet but its public names, so that they outlive any rewrite."""

import pytest

pytest.register_assert_rewrite("tests.release.installations", "tests.release.tables")

from harness.releases import CHECKOUT, NoHistory, extract_release  # noqa: E402
from tests.release.installations import package_file  # noqa: E402


@pytest.fixture(scope="session")
def old(tmp_path_factory):
    """Release 2. Each xdist worker has a copy of its own."""
    folder = tmp_path_factory.mktemp("release-2").resolve()
    try:
        extract_release(2, folder)
    except NoHistory as missing:
        pytest.skip(str(missing))
    assert package_file(folder) == folder / "skatnet" / "__init__.py"
    return folder


@pytest.fixture(scope="session")
def new():
    assert package_file(CHECKOUT).is_relative_to(CHECKOUT)
    return CHECKOUT
