"""What must hold after every match.

- Honest peers reach the same decisions and result, or all hold proof of a fork. Its culprit is
  last, and no scored deal is lost.
- No honest player is dropped or blamed unless they left or vanished.
- Whoever is dropped after the bidding is charged, and a false time does not date the match.
- The match ends once the faults stop, apart from the endings listed in docs/simulator.md.

During the run, no honest seat may sign twice or send a seed while its deal can go on. Beyond
their clock a cheat gets the grace, but only the slack while they are heard, and a restart gives
back about a second. Without a clock, people are asked about a heard seat that does not move, and
programs never drop it.
"""

from itertools import combinations, permutations

from skatnet.ledger import evidence
from skatnet.ledger.audit import ALL_HEIGHTS
from skatnet.ledger.ledger import Cause, Reason
from skatnet.ledger.round import says_the_same
from skatnet.table import events
from skatnet.wire.statements import Certificate

from .bookings import check_bookings
from .consents import NAMING_NOTICES
from .stage import FIRST_DATE
from .violation import require

END_WAIT = 5


def judge(world):
    """Returns how the run ended."""
    stayers = world.stayers
    require(all(each.session for each in stayers), "stall", "a player never got the root")
    _check_blame(world)
    _check_agreement(world)
    _check_forks_are_real(world)
    _check_confirmation(world)
    for machine in stayers:
        _check_date(world, machine)
        check_bookings(machine)
    waiting = [each for each in stayers if not each.session.ended]
    if waiting:
        stalls = {_documented_stall(world, each) for each in waiting}
        return "stall: " + " and ".join(sorted(stalls))
    ledger = stayers[0].session.ledger
    outcome = ledger.outcome()
    require(outcome.reason is not Reason.UNFINISHED or outcome.cancelled, "stall", "given up")
    if outcome.cancelled:
        return "cancelled"
    if not ledger.log.fork and len({each.session.ledger.log.head for each in stayers}) > 1:
        return "closed at two heights"
    if ledger.log.fork:
        return "fork"
    is_short = outcome.reason is Reason.COMPLETE and outcome.match.left
    ending = "complete after a drop" if is_short else outcome.reason.value
    return f"{ending}, booked" if outcome.abandoned else ending


def _check_date(world, machine):
    if (state := machine.session.ledger.state).all_joined:
        require(FIRST_DATE <= state.started <= world.date(), "date", state.started)


def _check_blame(world):
    by_name = {machine.name: machine for machine in world.machines}
    for machine in world.honest:
        for event in machine.events:
            if isinstance(event, events.Left) and by_name[event.player] in world.honest:
                dropped = by_name[event.player]
                allowed = {Cause.LEFT: dropped.has_left, Cause.LATE: dropped.gone}
                require(allowed.get(event.cause), "dropped", f"{machine.name} shows {event}")
            if isinstance(event, events.Notice) and event.code not in NAMING_NOTICES:
                named = [each for each in world.honest if each.name in event.text]
                require(not named, "blamed", f"{machine.name} shows {event}")
        if machine.session:
            accused = set(machine.session.ledger.log.double_signed) - {world.plan.cheat}
            require(not accused, "blamed", f"{machine.name} holds evidence against {accused}")


def _check_agreement(world):
    ledgers = [each.session.ledger for each in world.stayers]
    if any(ledger.log.fork for ledger in ledgers):
        for ledger in ledgers:
            _check_fork(world, ledger)
    else:
        unaware = [
            each for each in world.honest if each.session and not each.session.ledger.log.fork
        ]
        for one, other in combinations(unaware, 2):
            _check_same_decisions(world, one, other)
    ended = [each for each in world.stayers if each.session.ledger.over]
    ended.sort(key=lambda each: each.session.ledger.log.height)
    if not any(each.session.ledger.outcome().cancelled for each in ended):
        for behind, ahead in combinations(ended, 2):
            if _has_closed_without(behind.session.ledger, ahead):
                _check_files_agree(behind, ahead)
            else:
                _check_outcomes(behind.session.ledger, ahead.session.ledger)


def _has_closed_without(ledger, due):
    """After a leave nobody waits long for the due seat, which may come back and write its entry."""
    is_ahead = due.session.ledger.log.height > ledger.log.height
    return is_ahead and bool(ledger.uncalled) and ledger.state.due == due.seat


def _check_files_agree(behind, ahead):
    """Together they give the longer log's result, and both count as having seen the end."""
    found, longer = _judged_together(behind, ahead), ahead.session.snapshot()
    require(found.outcome == longer.outcome, "disagreement", "the files of two heights")
    witnesses = found.outcome.witnesses(found.transcript.items)
    have_seen = all(witnesses.get(each.seat) for each in (behind, ahead))
    require(have_seen, "unconfirmed", "a match that was closed at two heights")


def _check_outcomes(one, other):
    """A fork stops each peer where it stands, so one may be ahead of another."""
    first, second = one.outcome(), other.outcome()
    if not one.log.fork or one.log.head == other.log.head:
        require(first == second, "disagreement", "the outcomes")
    shared = min(len(first.match.rows), len(second.match.rows))
    alike = [(each.reason, each.head, each.match.rows[:shared]) for each in (first, second)]
    require(alike[0] == alike[1], "disagreement", "the outcomes of a fork")


def _check_same_decisions(world, one, other):
    """A leaver may be gone before a stand reaches them. The two files must then prove the fork."""
    logs = [each.session.ledger.log for each in (one, other)]
    for rounds in zip(*(log.rounds for log in logs), strict=False):
        if len({each.decision.head for each in rounds if each.decision}) > 1:
            where = f"at height {rounds[0].height}"
            require(one not in world.stayers or other not in world.stayers, "disagreement", where)
            ours, theirs = (each.decision.certificate.statements for each in rounds)
            is_twice = (
                a.signer == b.signer and not says_the_same(a, b) for a in ours for b in theirs
            )
            require(any(is_twice), "disagreement", where + ", and nobody has signed twice")
            found = _judged_together(one, other)
            named = [left.player for left in found.left if left.cause is Cause.FORK]
            cheats = [each.name for each in world.machines if each not in world.honest]
            require(named and named == cheats, "disagreement", where)
            return


def _judged_together(*machines):
    files = ((each.session.snapshot().transcript, each.key) for each in machines)
    return evidence.judge([evidence.Exhibit(*file, ALL_HEIGHTS) for file in files])[1]


def _check_fork(world, ledger):
    fork, state = ledger.log.fork, ledger.state
    require(fork, "disagreement", "only some hold the proof of the fork")
    require(fork.culprit == world.plan.cheat, "blamed", f"seat {fork.culprit} for a fork")
    one, other = map(ledger.log.rounds[fork.height].certified, fork.certificates)
    signed = (each for certificate in fork.certificates for each in certificate.statements)
    genuine = all(state.is_authentic(each) for each in signed)
    require(genuine and one and other and one.head != other.head, "disagreement", "a false proof")
    match = ledger.outcome().match
    require(match.rows == state.match.rows, "wiped", "a scored deal")
    require(match.places[fork.culprit] == len(match.places), "place", "the culprit is not last")


def _check_forks_are_real(world):
    """The converse is part of the agreement: without a fork, all have the same decisions."""
    logs = [each.session.ledger.log for each in world.honest if each.session]
    for height in {log.fork.height for log in logs if log.fork}:
        applied = {log.rounds[height].decision.head for log in logs if log.height > height}
        require(len(applied) > 1, "needless fork", f"all applied the same at height {height}")


def _check_confirmation(world):
    present = [each for each in world.honest if each.session and not each.gone]
    for machine, other in permutations(present, 2):
        end = machine.last_end
        if end is None or end.outcome.reason is Reason.UNFINISHED:
            continue
        times = [world.witness.results[each.seat].get(end.outcome) for each in (machine, other)]
        if None not in times and _were_in_touch(world, *sorted(times)):
            signers = end.outcome.signers(end.transcript.edition, end.transcript.items)
            require(len(signers) > 1, "unconfirmed", f"{machine.name} lacks {other.name}'s End")


def _were_in_touch(world, first, last):
    plan, arrival = world.plan, last + 2 * world.latency
    has_way = plan.mesh or not (plan.cheat == 0 or world.machines[0].gone)
    is_calm = all(end < first or arrival < start for start, end in world.outages)
    return has_way and is_calm and arrival < first + END_WAIT


def _documented_stall(world, machine):
    """Why this peer may wait for ever. It must have done all that the rules ask of it."""
    plan, log, signed = world.plan, machine.session.ledger.log, world.witness.signed
    round = log.current
    require(round and not log.fork, "stall", f"{machine.name} does not close a finished match")
    where = f"{machine.name} waits at height {round.height} for seat {round.due}"
    silent = {each.seat for each in world.machines if each.gone}
    if plan.scenario == "silent":
        silent.add(plan.cheat)
    said = {each.kind for each in round.said_by(machine.seat)}
    # With no link left, a seat cannot know whether a copy of it has taken over.
    if (round.due == machine.seat or round.entries) and machine.node.links:
        require(said, "stall", where + ", and has not signed")

    if 0 in silent and not plan.mesh:
        _require_shown_missing(world, machine, set(round.seated) - {machine.seat})
        return "cut off"
    heights = {each.session.ledger.log.height for each in world.stayers}
    require(heights == {round.height}, "stall", where + ", behind the others")
    left = {seat for seat, height in world.witness.leaves.items() if height <= round.height}
    stayers = {each.seat for each in world.stayers}
    if leavers := left & set(round.seated):
        # The match is still open only if three remain, and then the voters can drop anyone.
        is_open = len(set(round.seated) - leavers) >= 3
        require(is_open and set(round.voters) & silent - left, "stall", where + ", despite a leave")
    undecided = {s for s in stayers & set(round.voters) if round.height not in signed[s]}
    if round.due in stayers:
        require(set(round.voters) <= silent - left, "stall", where)
    elif round.due == plan.cheat and round.due not in silent and not plan.clock and undecided:
        require(not round.entries and round.due not in log.double_signed, "stall", where)
        require(machine.session.timers.hears(round.due), "stall", where)
        require(undecided.isdisjoint(plan.people), "stall", where + ", and a person was not asked")
        is_unpaid = machine.session.ledger.state.abandoned_by(round.due)
        return "limit (c), no drop and no booking" if is_unpaid else "thinking without a clock"
    else:
        # No drop without a late from every voter, and one of them will never sign again.
        require(round.due not in left - {plan.cheat}, "stall", where + ", who has left")
        require(set(round.voters) & (silent | left), "stall", where)
    _require_shown_missing(world, machine, silent & set(round.seated))
    return "two seats silent"


def _require_shown_missing(world, machine, seats):
    shown = [event for event in machine.events if isinstance(event, events.Absences)]
    names = {absence.player for absence in shown[-1].away} if shown else set()
    missing = {world.machines[seat].name for seat in seats}
    require(missing <= names, "stall", f"{machine.name} does not say that {missing} are missing")


def check_signed_once(signed, message):
    """`signed` collects the first statement that was overheard from each seat at each height."""
    for said in message.statements if isinstance(message, Certificate) else [message]:
        first = signed.setdefault((said.match, said.signer, said.height), said)
        where = f"seat {said.signer} at height {said.height}"
        require(says_the_same(first, said), "signed twice", where)
