"""An evening of matches that follow each other, and roots that do not say so properly."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from skatnet.crypto.identity import Identity
from skatnet.ledger.audit import audit
from skatnet.ledger.takeover import label_of
from skatnet.ledger.transcript import Transcript, seal, unseal
from skatnet.wire.codec import encode
from skatnet.wire.statements import STOP, Feature, Label, Root, Settings, Takeover

from .common import NAMES, Json, as_json, identity, root_for
from .scripted_table import ScriptedTable
from .verdicts import VERDICT_FIELDS, verdict

FIELDS = {
    "evening": "sealed transcripts, each of which follows the one before",
    "hex": "the whole file",
    **VERDICT_FIELDS,
    "leaves": "the takeover that the match leaves, encoded, or null",
    "takeover": "the same, decoded",
    "refused": "files whose root is unsound",
}
_RULES = frozenset({Feature.EARLY_END, "kontra", "bock", "ramsch_round"})
_CONCEDED = "18 p p GH * RE"
_Player = tuple[str, Identity]
ANNA, BRUNO, CLARA, DORA, EMIL = ((name, identity(seat)) for seat, name in enumerate(NAMES))


def _following(
    name: str, last: Takeover, players: list[_Player], *more: str, **settings: Any
) -> ScriptedTable:
    features = _RULES.union({Feature.FOLLOWS}, more)
    context = (label_of(last),)
    table = ScriptedTable(name, len(players), context, players, features=features, **settings)
    table.join()
    return table


def _stop_after(table: ScriptedTable, script: str) -> ScriptedTable:
    table.take_steps()
    table.write(table.agreed(STOP, range(len(table.signers))))
    table.play(script)
    return table


def _left_by(table: ScriptedTable) -> Takeover:
    takeover = table.ledger.outcome().takeover(table.root)
    assert takeover is not None
    return takeover


def _evening() -> Iterator[ScriptedTable]:
    table = ScriptedTable(
        "four stop after one deal, which causes Bock", 4, features=_RULES, cycles=2
    )
    table.join()
    yield _stop_after(table, "18 p p GH X p * RE")

    name = "Bruno has gone home, and Emil has come"
    table = _following(name, _left_by(table), [ANNA, CLARA, DORA, EMIL])
    yield _stop_after(table, _CONCEDED)

    name, laptop = "Clara hosts from a new computer, and leaves", ("Clara", Identity(bytes(32)))
    table = _following(name, _left_by(table), [laptop, EMIL, ANNA])
    table.play("p p p  p p p")
    table.leave(0)
    yield table

    name, everyone = "Bruno is back, at a table of five", [ANNA, BRUNO, laptop, DORA, EMIL]
    table = _following(name, _left_by(table), everyone, Feature.FIVE_SEATS, scoring=1)
    table.play("p p p  p GH * RE  p p p p p p")
    table.play_out()
    yield _stop_after(table, "GH RE")

    name = "a Bierlachs is lost, which leaves nothing"
    table = _following(name, _left_by(table), [ANNA, BRUNO, DORA], "bierlachs=301")
    table.play("GH RE")
    yield table


def _case(table: ScriptedTable) -> Json:
    outcome = table.ledger.outcome()
    table.confirm(*outcome.match.seated)
    data, left = table.sealed(table.ledger.transcript_items()), outcome.takeover(table.root)
    leaves = {"leaves": left and encode(left).hex(), "takeover": as_json(left)}
    return {"name": table.name, **verdict(audit(unseal(data))), **leaves, "hex": data.hex()}


def _refused(true: Takeover) -> Iterator[tuple[str, Root]]:
    def root(*context: Label) -> Root:
        return root_for("takeovers", 3, Settings(frozenset({Feature.FOLLOWS})), context)

    first, *others = true.columns
    yield "no label", root()
    yield "two labels", root(label_of(true), label_of(true))
    yield "a value that does not decode", root(Label("follows", b"?"))
    for reason, false in {
        "a dealer without a column": replace(true, dealers=bytes([len(true.columns)])),
        "an unknown letter": replace(true, owed="BX"),
        "a key twice": replace(true, columns=(first, *others, first)),
        "an unsafe name": replace(true, columns=(replace(first, name="An\x1bna"), *others)),
    }.items():
        yield reason, root(label_of(false))
    yield "five players without five_seats", root_for("takeovers", 5, Settings())


def build() -> Json:
    tables = list(_evening())
    refused = [
        {"reason": reason, "hex": seal(Transcript(root, ()), identity(0)).hex()}
        for reason, root in _refused(_left_by(tables[0]))
    ]
    about = "Matches that follow each other (18-agreements.md). All bytes are hex."
    return {"about": about, "fields": FIELDS, "evening": [*map(_case, tables)], "refused": refused}
