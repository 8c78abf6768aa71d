import json

import pytest

from skatnet.base.decoding import decode_text

WESTERN = ["", "p", "Jörg", "Grüße", "pik ass", "Zoë", "Ä", "€5", "„Fuß“", "x" * 99_999 + "é"]
WESTERN += ["Müller", "Voß", "José"]
TEXTS = [*WESTERN, "♠A", "李", "Łukasz", "😀"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize("encoding", UNICODE)
def test_short_unicode_is_never_misread(encoding):
    assert [decode_text(text.encode(encoding)) for text in TEXTS] == TEXTS


def test_windows_latin_1_comes_out_right():
    assert [decode_text(text.encode("cp1252")) for text in WESTERN] == WESTERN


@pytest.mark.parametrize("encoding", [*UNICODE, "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_json_needs_no_byte_order_mark(encoding):
    for name in TEXTS:
        text = json.dumps({"name": name}, ensure_ascii=False)
        assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*UNICODE, "utf-16-le", "cp1252"])
def test_keywords_survive_whatever_stands_beside_them(encoding):
    data = '{"name": "Voß", "lang": "de"}'.encode(encoding)
    assert json.loads(decode_text(data))["lang"] == "de"


def test_bytes_of_no_encoding_are_replaced():
    assert decode_text(b"a\x81") == "a\ufffd"
