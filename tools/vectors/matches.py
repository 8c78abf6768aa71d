"""Whole matches as signed messages, and messages that must not move them on."""

from dataclasses import replace

from skatnet.bots import choose
from skatnet.ledger.editions import CURRENT, EDITIONS
from skatnet.ledger.signing import Signer, head_after_entry, stub_of
from skatnet.rules import Bury, Claim, Game, Play
from skatnet.wire import entries
from skatnet.wire.codec import encode
from skatnet.wire.statements import FINISH, REDEAL, STOP, Feature, Kind, Statement

from .common import NAMES, Json, fixed, identity
from .scripted_table import ScriptedTable

FIELDS = {
    "secret_keys": "the Ed25519 secret of each seat, the same in every match",
    "root": "the encoded Root",
    "id": "the match id",
    "messages": "every encoded Statement, Reveal, Stand and End, in a possible order of arrival",
    "deals": "the scored deals: attempt, seats from forehand, cards by slot, moves "
    "(without a pass that answers a Kontra), value (with Kontra and Bock; 0 in a Ramsch)",
    "head": "the head at the end; after a fork, the parent of the two decisions",
    "ending": "'complete' or 'forfeit'",
    "totals": "the score of each seat",
    "places": "the place of each seat, from 1",
    "result": "the digest that an End signs",
    "confirmed_by": "the seats that confirm the result",
    "refused": "other messages that arrive after the first 'after' messages of that match; "
    "the head must stay as it is",
    "stage": "'signature': the first one is not authentic; 'entry': it is an invalid entry, "
    "however many ack it; 'votes': they make no decision final",
    "reason": "what is wrong",
    "error": "part of skatnet's own wording of why an entry is invalid; informative",
}


_HOUSE_GRACE_MS = 60_000
"""One with which the cards allow all that the script for the house rules does."""


def _refusal(table: ScriptedTable, reason: str, stage: str, statements: list[Statement]) -> Json:
    messages = [encode(each).hex() for each in statements]
    return {"reason": reason, "after": len(table.messages), "stage": stage, "messages": messages}


def _invalid(table: ScriptedTable, reason: str, action: entries.Action, error: str) -> Json:
    return {**_refusal(table, reason, "entry", table.acked(action)), "error": error}


def _refused_at_first_join(table: ScriptedTable) -> list[Json]:
    match, offer = table.ledger.state.id, table.root.roster[0].nonce
    join = table.joining(0)
    body = encode(entries.Entry(0, join))
    older = Signer(EDITIONS[2], identity(0), match, 0).statement(0, match, Kind.ENTRY, body)
    return [
        _refusal(table, "signed in an older edition's domain", "signature", [older]),
        _invalid(table, "another seat's nonce", table.joining(1), "nonce"),
        _invalid(table, "the offer in place of the nonce", replace(join, nonce=offer), "nonce"),
        _invalid(table, "a name with an escape character", replace(join, name="An\x1bna"), "name"),
    ]


def _refused_at_first_bid(table: ScriptedTable) -> list[Json]:
    entry, ack, _ = table.acked(entries.Say("18"))
    due, voter, head = entry.signer, ack.signer, head_after_entry(CURRENT, entry)
    elsewhere = table.signers[voter].statement(ack.height, fixed("other"), Kind.ACK, head)
    intruder = table.statement(voter, Kind.ENTRY, entry.body)
    acked = table.statement(due, Kind.ACK, head_after_entry(CURRENT, intruder))
    later_leave = table.leave_at(due, entry.height + 1)
    not_final = {
        "an entry without a vote": [entry],
        "an ack of another entry": [entry, table.statement(voter, Kind.ACK, fixed("other"))],
        "an ack with another parent": [entry, elsewhere],
        "an entry by a seat that is not due": [intruder, acked],
        "only one of two voters says late": [table.statement(voter, Kind.LATE)],
        "a leave that covers only later heights": [later_leave],
    }
    forged = {
        "a body changed after signing": replace(entry, body=entry.body + b"\x00"),
        "another seat's signature": replace(entry, signer=voter),
        "another match": replace(entry, match=fixed("other")),
    }
    invalid = (
        ("a bid that no game is worth", entries.Say("19"), "no game is worth"),
        ("a bid with a leading zero", entries.Say("018"), "misspelt"),
        ("a second join", table.joining(due), "a move is due"),
        (
            "a call whose evidence is one ack",
            entries.Call((stub_of(CURRENT, ack),)),
            "shows neither",
        ),
        (
            "a call with one statement twice",
            entries.Call((stub_of(CURRENT, ack),) * 2),
            "shows neither",
        ),
    )
    return [
        *(_refusal(table, reason, "signature", [each]) for reason, each in forged.items()),
        *(_refusal(table, reason, "votes", each) for reason, each in not_final.items()),
        *(_invalid(table, *each) for each in invalid),
    ]


def _refused_at_first_card(table: ScriptedTable) -> list[Json]:
    card = min(table.view().hand)
    play = table.action(Play(card))
    assert isinstance(play, entries.Play)
    invalid = (
        ("a card without its proof", entries.Say(str(card)), "lacks its proof"),
        ("showing cards without their proof", entries.Say("SC"), "lacks its proof"),
        ("a buried slot", replace(play, slot=30), "not in the player's hand"),
        ("another card than the slot holds", replace(play, card=card + 1), "proof fails"),
        ("a void proof with a lead", replace(play, void_proof=play.proof), "void proof goes"),
    )
    return [_invalid(table, *each) for each in invalid]


def _refused_revoke(table: ScriptedTable) -> list[Json]:
    while not (barred := (view := table.view()).hand - set(view.deal.playable(view.hand))):
        table.play("*")
    revoke = table.action(Play(min(barred)))
    assert isinstance(revoke, entries.Play)
    bare = replace(revoke, void_proof=None)
    return [
        _invalid(table, "a revoke", revoke, "void proof fails"),
        _invalid(table, "a revoke without a void proof", bare, "void proof goes"),
    ]


def _three() -> Json:
    table = ScriptedTable("three: a pick-up, a deal passed in, a Hand game", 3)
    refused = _refused_at_first_join(table)
    table.join()
    refused += [_invalid(table, "a bid before the deal", entries.Say("18"), "commit is due")]
    table.take_steps()
    refused += _refused_at_first_bid(table)
    table.play("18 y p p s * G")
    refused += _refused_at_first_card(table)
    refused += _refused_revoke(table)
    table.play_out()
    table.play("p p p  18 p 20 p HH")
    table.play_out()
    return _match(table, refused)


def _four() -> Json:
    table = ScriptedTable("four: Ouvert, concessions, shown cards, a leaver", 4, scoring=1)
    table.join()
    table.play("18 p p GO * * *")
    table.play_until_due(0)
    table.play("RE  p p 18 s * S * * *")
    for steps_from_declarer, move in enumerate(("SC", "RE", "RE")):
        table.play_until_due(steps_from_declarer)
        table.play(move)
    table.leave(0)
    table.play("p 18 p s * NO")
    table.play_out()
    table.play("p p p")
    return _match(table, [])


def _asides() -> Json:
    table = ScriptedTable(
        "asides: cards shown, two concessions, a last cycle",
        3,
        cycles=2,
        features=frozenset({Feature.NO_HINTS}),
    )
    table.join()
    table.play("18 p p GH * * *")
    table.play_until_due(1)
    declarer, other = 1, 3 - 1 - table.due
    shown, wishes = table.aside(declarer, "SC"), [table.aside(seat, FINISH) for seat in range(3)]
    assert shown.hand is not None
    signer, misplaced, unagreed = table.signers[declarer], "does not belong", "not everyone"
    false_hand = replace(shown.hand, cards=bytes(range(10)))
    invalid = (
        (
            "an aside in another's name",
            [replace(table.aside(other, "RE"), signer=1)],
            "did not sign",
        ),
        ("an aside for another attempt", [signer.aside("RE", 2)], misplaced),
        ("an aside that is a card", [signer.aside("CJ", 1)], misplaced),
        ("cards shown without the hand", [signer.aside("SC", 1)], misplaced),
        ("a false hand", [signer.aside("SC", 1, false_hand)], "proof fails"),
        ("two moves at once", [shown, table.aside(other, "RE")], misplaced),
        ("a last cycle that one has not wished for", wishes[:2], unagreed),
        ("a wish for another attempt", [*wishes[:2], table.signers[2].aside(FINISH, 2)], unagreed),
    )
    refused = [
        _invalid(table, why, entries.Cite(tuple(cited)), error) for why, cited, error in invalid
    ]
    for cited in (shown, table.aside(other, "RE"), table.aside(table.due, "RE")):
        table.write(entries.Cite((cited,)))
    table.take_steps()
    lapsed = entries.Cite(tuple(wishes))
    refused.append(_invalid(table, "wishes that have lapsed with their deal", lapsed, unagreed))
    table.write(entries.Cite(tuple(table.aside(seat, FINISH) for seat in range(3))))
    table.play("p p p  p p p")
    return _match(table, refused)


def _house_rules() -> Json:
    name = "house rules: Kontra, Re, a Schieberamsch in a Bock round, a claim"
    features = frozenset({"kontra", "ramsch", "schieberamsch", "bock"})
    table = ScriptedTable(name, 3, features=features, grace_ms=_HOUSE_GRACE_MS)
    table.join()
    table.play("p p 18 GH")
    refused = [
        _invalid(table, "a false claim", table.action(Claim()), "cannot lose a trick"),
        _invalid(table, "Kontra by the declarer", entries.Say("X"), "only a defender"),
    ]
    table.write(entries.Cite((table.aside(2, "X"),)))
    table.play("XX RE  p p p s")
    hand, push = table.view().hand, table.action(table.view().legal_moves()[0])
    assert isinstance(push, entries.Push)
    bare = entries.Bury(push.cards, push.proof)
    jack = Bury(frozenset((Game.GRAND.sort(hand)[0], Game.GRAND.sort(hand)[-1])))
    refused += [
        _invalid(table, "a pushed jack", table.action(jack), "may not push a jack"),
        _invalid(table, "a push without its proof", bare, "lacks its proof"),
    ]
    table.play("* p")
    table.write(entries.Say("s"))
    step = table.step()
    assert isinstance(step, entries.HandOver)
    half = len(step.cards) // 2
    swapped = replace(step, cards=step.cards[half:] + step.cards[:half])
    refused.append(_invalid(table, "other cards handed over", swapped, "not the one"))
    table.play_out()
    table.play("p p 18 s")
    while Claim() not in table.view().asides():
        table.play(str(choose(table.view())))
    table.play("CL")
    return _match(table, refused)


def _kontra() -> Json:
    name = "a Kontra answered with a pass, and concessions out of turn"
    table = ScriptedTable(name, 3, features=frozenset({"kontra"}))
    table.join()
    table.play("p p 18 GH *")

    def cited(seat: int, word: str) -> entries.Cite:
        return entries.Cite((table.aside(seat, word),))

    early, unanswered = "both defenders", "first answer the Kontra"
    refused = [
        _invalid(table, "the declarer concedes too early", cited(0, "RE"), early),
        _invalid(table, "a defender concedes too early", cited(2, "RE"), early),
        _invalid(table, "a claim too early", cited(0, "CL"), early),
    ]
    table.play("X")
    card = table.action(Play(min(table.view().hand)))
    refused += [
        _invalid(table, "a card in place of the answer", card, unanswered),
        _invalid(table, "a concession in place of the answer", entries.Say("RE"), unanswered),
    ]
    table.play("p *")
    refused += [
        _invalid(table, "Re after the pass", cited(0, "XX"), "right after the Kontra"),
        _invalid(table, "a concession when one defender has played", cited(0, "RE"), early),
    ]
    table.play("*")
    table.write(cited(0, "RE"))
    while table.ledger.state.scored is None:
        table.take_step()
    table.leave(table.due)
    return _match(table, refused)


def _take_backs() -> Json:
    name = "five seats: take-backs, a redeal, and an end after this deal"
    features = {Feature.FIVE_SEATS, Feature.TAKE_BACKS, Feature.EARLY_END, "kontra"}
    table = ScriptedTable(name, 5, features=frozenset(features), scoring=1)
    players, everyone = (0, 1, 3), range(5)
    table.join()
    early = _invalid(table, "a redeal while dealing", table.agreed(REDEAL, everyone), "to move")
    table.play("18")
    saved, stale, short = table.agreed("undo1", players), "another position", "not all who"
    table.play("p")
    fresh = table.agreed("undo1", players).asides
    forged = entries.Cite((fresh[0], replace(fresh[2], signer=1), fresh[2]))
    moved = table.signers[3].aside("undo1", fresh[0].scope, head=saved.asides[0].head)
    refused = [
        early,
        _invalid(table, "consent that was saved up", saved, stale),
        _invalid(table, "consent for another head", entries.Cite((*fresh[:2], moved)), stale),
        _invalid(table, "forged consent", forged, "did not sign"),
        _invalid(table, "two of the three", entries.Cite(fresh[:2]), short),
        _invalid(table, "one who rests for a player", table.agreed("undo1", (0, 1, 2)), short),
        _invalid(table, "a redeal without those who rest", table.agreed(REDEAL, players), short),
        _invalid(table, "no move yet", table.agreed("undo3", players), "no move"),
        _invalid(table, "the move of one who rests", table.agreed("undo2", players), "plays in"),
    ]
    table.write(entries.Cite(fresh))
    table.write(table.agreed(REDEAL, everyone))
    table.play("18 p p s * C")
    kontra = table.agreed("X", [3])
    table.write(kontra)
    across = "before the skat"
    refused.append(_invalid(table, "across a pick-up", table.agreed("undo0", players), across))
    table.write(table.agreed("undo1", players))
    table.play("G")
    refused.append(_invalid(table, "a Kontra from before a take-back", kontra, "not belong"))
    table.play("* * * *")
    table.write(table.agreed("undo3", players))
    last = "this deal is the last"
    refused.append(_invalid(table, "four of five stop", table.agreed(STOP, range(4)), last))
    table.write(table.agreed(STOP, everyone))
    refused.append(_invalid(table, "a second stop", table.agreed(STOP, everyone), last))
    table.play_out()
    return _match(table, refused)


def _without_agreements() -> Json:
    table = ScriptedTable("a match without the features for agreements", 3)
    table.join()
    table.play("p")
    refused = [
        _invalid(table, "a take-back", table.agreed("undo1", range(3)), "begun without"),
        _invalid(table, "an early end", table.agreed(STOP, range(3)), "is the last"),
    ]
    table.leave(table.due)
    return _match(table, refused)


def _due_seat_leaves() -> Json:
    table = ScriptedTable("the due seat leaves", 3)
    table.join()
    table.leave(table.due)
    return _match(table, [])


def _late() -> Json:
    table = ScriptedTable("the due seat is late", 3)
    table.join()
    table.send(table.lates())
    return _match(table, [])


def _fork() -> Json:
    table = ScriptedTable("a fork: a voter both acks and says late", 3)
    table.join()
    table.take_steps()
    entry, ack, _ = table.acked(entries.Say("p"))
    lates = table.lates()
    table.send([entry, ack])
    table.fork(lates, ack.signer)
    return _match(table, [])


def _match(table: ScriptedTable, refused: list[Json]) -> Json:
    outcome = table.ledger.outcome()
    table.confirm(*outcome.match.seated)
    return {
        "name": table.name,
        "root": encode(table.root).hex(),
        "id": table.ledger.state.id.hex(),
        "deals": table.deals,
        "head": outcome.head.hex(),
        "ending": outcome.reason.value,
        "totals": outcome.match.totals,
        "places": outcome.match.places,
        "messages": [encode(each).hex() for each in table.messages],
        "refused": refused,
        "result": outcome.result(CURRENT).hex(),
        "confirmed_by": sorted(outcome.confirmers(CURRENT, table.ledger.ends)),
    }


def build() -> Json:
    scripts = _three, _four, _asides, _house_rules, _kontra, _due_seat_leaves, _late, _fork
    agreements = _take_backs, _without_agreements
    return {
        "about": "Matches from the root to the last message (04-log.md). All bytes are hex.",
        "fields": FIELDS,
        "secret_keys": [fixed(name).hex() for name in NAMES],
        "matches": [each() for each in (*scripts, *agreements)],
    }
