"""Our Noise against the `noiseprotocol` package, over a loopback socket."""

import random
import socket

import pytest
from noise.connection import NoiseConnection

from skatnet.crypto.noise import PROTOCOL, Noise, NoiseError

PSK, PROLOGUE = bytes(range(32)), b"what was said before"


def our_end(initiator, psk=PSK, prologue=PROLOGUE):
    return Noise(initiator, psk, prologue, random.Random(initiator).randbytes(32))


def their_end(initiator):
    end = NoiseConnection.from_name(PROTOCOL)
    end.set_as_initiator() if initiator else end.set_as_responder()
    end.set_psks(PSK)
    end.set_prologue(PROLOGUE)
    end.start_handshake()
    return end


@pytest.fixture
def carried():
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_connection(server.getsockname()) as near,
        server.accept()[0] as far,
        far.makefile("rb") as arriving,
    ):

        def carry(data):
            near.sendall(data)
            return arriving.read(len(data))

        yield carry


@pytest.mark.parametrize("initiator", [True, False])
def test_both_roles_interoperate(carried, initiator):
    ours, theirs = our_end(initiator), their_end(not initiator)
    if initiator:
        theirs.read_message(carried(ours.write()))
    ours.read(carried(theirs.write_message()))
    if not initiator:
        theirs.read_message(carried(ours.write()))
    assert theirs.handshake_finished
    assert ours.hash == theirs.get_handshake_hash()
    sending, receiving = ours.split()
    for size in range(300):  # beyond 255, where the nonce's byte order shows
        text = random.Random(size).randbytes(size)
        assert theirs.decrypt(carried(sending.encrypt(text))) == text
        assert receiving.decrypt(carried(theirs.encrypt(text))) == text


@pytest.mark.parametrize("other", [{"psk": bytes(32)}, {"prologue": b"something else"}])
def test_another_key_or_prologue_is_refused(other):
    with pytest.raises(NoiseError):
        our_end(False, **other).read(bytes(their_end(True).write_message()))


def test_every_byte_of_a_handshake_message_counts():
    message = our_end(True).write()
    for index in range(len(message)):
        altered = bytearray(message)
        altered[index] ^= 0x80
        with pytest.raises(NoiseError):
            our_end(False).read(bytes(altered))
