"""The bots use one of numpy's threads, and leave the caller's setting as it was."""

import random

import pytest
from threadpoolctl import ThreadpoolController

import skatnet
from skatnet.bots.learned import network


def test_one_thread_inside_the_network_and_the_callers_number_afterwards(monkeypatch):
    blas, seen, forward = ThreadpoolController().select(user_api="blas"), set(), network.forward
    if not blas.info():
        pytest.skip("this numpy has no pool of threads to limit")

    def threads():
        return {each["num_threads"] for each in blas.info()}

    def watched(*arguments):
        seen.update(threads())
        return forward(*arguments)

    monkeypatch.setattr(network, "forward", watched)
    with blas.limit(limits=2):
        skatnet.advise(skatnet.OpenDeal.shuffled(random.Random(0)).view(1))
        assert (seen, threads()) == ({1}, {2})
