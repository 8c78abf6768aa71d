import pytest


@pytest.fixture(params=[(0, 1, 2, 3), ()], ids=["protocol 1", "protocol 2"])
def older(request):
    """The seats that speak protocol 1, for a test that holds in both versions."""
    return request.param
