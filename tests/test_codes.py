"""Causes are codes: each has one sentence, and a sentence is in one language."""

import pkgutil
import re
import threading
from contextvars import Context
from importlib import import_module
from pathlib import Path

import pytest

import skatnet
from harness.cheats import Due, after_moves
from harness.processes import Processes
from skatnet.base.errors import Code, Failure, Remark
from skatnet.language.i18n import Reader, set_language
from skatnet.language.without_commands import WITHOUT_COMMANDS
from skatnet.present.wording.sentences import tell_left
from skatnet.rules import Card, Rule
from skatnet.table import events
from skatnet.table.codes import Denial, Dismissal
from skatnet.wire.entries import Join, Say
from skatnet.wire.messages import Refusal

for module in pkgutil.walk_packages(skatnet.__path__, "skatnet."):
    if not module.name.endswith("__main__"):
        import_module(module.name)
CODES = [code for kind in Code.__subclasses__() for code in kind]


@pytest.fixture
def german():
    set_language("de")


def test_every_code_has_one_word_and_one_sentence():
    words = [code.word for code in CODES]
    assert sorted(words) == sorted(set(words))
    assert all(len(kind) == len(kind.__members__) for kind in Code.__subclasses__())
    assert all(isinstance(code.value, str) for code in CODES)
    assert Refusal.__members__.keys() <= Dismissal.__members__.keys()


NEVER_FROM_THE_MENU = {
    *("cannot_listen", "port_forbidden", "port_in_use", "port_reserved", "ranked_needs_person"),
    *("needs_tor", "proxy_refuses", "bad_proxy", "undecodable_name", "no_home"),
}
"""The menu takes another port by itself, asks for the name, and has neither --auto nor a proxy.
Without a data folder there is no menu."""


def test_the_menu_advises_no_flag_and_no_command():
    sentences = {code.word: code.value for code in CODES}
    commands = (
        r"--\w|same command|the command again|skatnet (host|join|play|learn|doctor|i[a-z]{3,})"
    )
    for_a_shell = {word for word, text in sentences.items() if re.search(commands, text)}
    assert for_a_shell == WITHOUT_COMMANDS.keys() | NEVER_FROM_THE_MENU
    for word, text in WITHOUT_COMMANDS.items():
        assert not re.search(commands, text)
        assert set(re.findall("{.*?}", text)) <= set(re.findall("{.*?}", sentences[word]))


def test_the_manual_names_only_codes_that_exist():
    page = (Path(__file__).parents[1] / "docs" / "json.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`([a-z_]+)`", page.partition("## Codes")[2].partition("\n## ")[0]))
    assert len(named) > 30
    assert named - {"code", "error", "notice"} <= {code.word for code in CODES}


@pytest.mark.parametrize(
    ("action", "detail"),
    [(Join(bytes(32), "Bruno", 0), "ein Zug ist an der Reihe"), (Say("y"), "Bruno muss")],
)
def test_a_german_sentence_has_no_english_part(german, action, detail):
    _entry, others = Due(after_moves())._submit(action)
    assert f"({detail}" in tell_left(others[0].last(events.Left))


def test_the_language_belongs_to_one_thread(german):
    remark, heard = Remark(Denial.NO_MATCH), []
    thread = threading.Thread(target=lambda: heard.append(remark.text))
    thread.start()
    thread.join()
    assert heard == ["no match is being played"] != [remark.text]


def test_a_failure_reads_well_to_a_program_that_has_chosen_no_language():
    failures = [
        Failure(Denial.CHAT_LENGTH, most=200),
        Failure(Rule.NOT_HELD, card=Card.SA),
        Failure(Rule.NOT_HELD, card=Card.SA, player="Bruno"),
    ]
    assert [Context().run(str, failure) for failure in failures] == [
        "a chat line has 1 to 200 characters",
        "you do not hold SA",
        "Bruno does not hold SA",
    ]
    assert Reader().sentence(failures[1].remark) == "you do not hold the ace of spades"


def test_json_errors_and_notices_carry_their_code(tmp_path):
    with Processes(tmp_path) as processes:
        anna = processes.host()
        anna.expect("lobby")
        requests = {
            b"{": "not_json",
            b'{"move": "ace"}': "not_a_move",
            b'{"move": "18"}': "no_match",
            b'{"command": "start"}': "too_few_players",
            b'{"command": "settings", "clock": "soon"}': "bad_clock",
        }
        for line in requests:
            anna.refused(line)
        assert [error["code"] for error in anna.all("error")] == list(requests.values())
        anna.close_input()
        assert anna.expect("notice")["code"] == "input_ended"
