import signal

from skatnet.base.ctrl_c import once_per_press


def test_a_forwarded_signal_is_no_second_press(monkeypatch):
    presses = []
    handler = once_per_press(lambda *_args: presses.append(now))
    for now in (5.0, 5.01, 6.0, 6.2):
        monkeypatch.setattr("skatnet.base.ctrl_c.monotonic", lambda now=now: now)
        handler(signal.SIGINT, None)
    assert presses == [5.0, 6.0]
