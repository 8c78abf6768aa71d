"""What must hold during and after an evening."""

from collections import defaultdict

from skatnet.ledger.ledger import Cause, Reason
from skatnet.table import events
from skatnet.table.codes import Alert, Dismissal
from skatnet.wire.messages import Refusal, Refuse
from skatnet.wire.statements import Certificate, Root, Statement

from ..checks import check_signed_once
from ..doubles import decode
from ..violation import require


class Witness:
    """Sees all traffic and every screen, and remembers what the journals forget."""

    def __init__(self, world):
        self.world = world
        self.seen = set()
        """What has happened, as evidence that the faults strike."""
        self.forsaken = set()
        """Nonces whose owners went away, and so may be dropped from that match."""
        self.removed = {}
        """For a guest's key, the table that it was removed from."""
        self.authors = {}
        self.host_has_cheated = False
        self.lobby_of = {}
        """The host's roots in order, each with the lobby before it."""
        self._players, self._watchers = defaultdict(set), set()
        self._endings = defaultdict(dict)
        self._resumed = set()
        """The matches in which the host has restarted."""
        self._beyond_recall = set()
        """Ended matches that the host no longer holds, since it has restarted."""
        self._root_of, self._sent_at, self._signed = {}, {}, {}
        self._overheard, self._dropped = set(), set()

    def boots(self, machine):
        if machine is self.world.host and machine.disk:
            self.seen.add("host restarted")
            self._beyond_recall |= {root for root, ends in self._endings.items() if machine in ends}

    def overhear(self, sender, data):
        if data in self._overheard:
            return
        message = decode(data)
        if isinstance(message, Root):
            self._check_nonces(message)
            if self._sent_at.setdefault(message, self.world.now) < self.world.now:
                self.seen.add("root sent again")
        elif message == Refuse(Refusal.TABLE_FULL):
            is_full = len(sender.lobby.players) == sender.lobby.seats
            require(is_full, "turned away", "from a table with a free seat")
        elif isinstance(message, Certificate | Statement):
            self._overheard.add(data)
            check_signed_once(self._signed, message)

    def sees(self, machine, event):
        match event:
            case events.LobbyChanged():
                self._check_lobby(machine, event.lobby)
            case events.MatchStarted() if event.seat is None:
                require(event.root in self.lobby_of, "root", f"{machine.name} watches another")
                self._watchers.add(machine)
            case events.MatchStarted():
                self._check_start(machine, event)
            case events.MatchEnded():
                self._note_end(machine, event)
            case events.Left():
                player = next(each for each in machine.root.roster if each.name == event.player)
                is_fair = event.cause is Cause.LATE and player.nonce in self.forsaken
                require(is_fair, "dropped", f"{machine.name} shows {event}")
                self._dropped.add(player.key)
            case events.Notice() if event.code is Alert.BAD_MESSAGE:
                is_fair = self.host_has_cheated and self.world.host.name in event.text
                require(is_fair, "blamed", f"{machine.name} shows {event}")
                self.seen.add("old root refused")
            case events.TurnedAway():
                self._check_dismissal(machine, event.code)
            case events.Said():
                is_true = self.authors.get(event.text) == event.player
                require(is_true and event.text not in machine.heard, "chat", event)
                machine.heard.append(event.text)

    def check_calm(self):
        """Whoever was told why there is no seat has gone home. All others must have one."""
        lobby = self.world.host.lobby
        present = [each for each in self.world.machines if not each.is_at_home]
        for each in present:
            require(not each.peer.live, "stall", f"{each.name} is still in a match")
            require(each.lobby == lobby, "unseated", f"{each.name} does not show the host's lobby")
        listed = {(player.key, player.nonce) for player in lobby.players}
        is_full, keys = len(listed) == lobby.seats, {player.key for player in lobby.players}
        standing = [m for m in present if is_full and m.would_watch and m.key not in keys]
        self.seen.update("watches with no free seat" for _each in standing)
        offered = {(each.key, each.nonce) for each in present if each not in standing}
        require(listed == offered, "unseated", "the lobby does not list those who are there")

    def check_heard(self, text):
        deaf = [m.name for m in self.world.machines if not m.is_at_home and text not in m.heard]
        require(not deaf, "chat", f"{deaf} did not get a line")

    def judge(self):
        """Returns how each match ended."""
        return ", ".join(self._judge_match(root) for root in self.lobby_of)

    def _judge_match(self, root):
        ends = self._endings[root]
        missing = [each.name for each in self._players[root] if each not in ends]
        require(not missing, "stall", f"{missing} never saw the end of a match")
        if ends[self.world.host].forgotten:
            return "abandoned"
        outcomes = [end.outcome for end in ends.values() if not end.forgotten]
        if all(outcome.cancelled for outcome in outcomes):
            return "cancelled"
        require(all(each == outcomes[0] for each in outcomes), "disagreement", "the outcomes")
        require(outcomes[0].reason is not Reason.UNFINISHED, "stall", "given up")
        return outcomes[0].reason.value

    def _check_lobby(self, machine, lobby):
        require(len(lobby.players) <= lobby.seats, "overfull", f"{machine.name} shows {lobby}")
        if machine is self.world.host:
            back = [
                each.name for each in lobby.players if self.removed.get(each.key) == lobby.table
            ]
            require(not back, "removed", f"{back} sits at the table again")
            if lobby.settings.scoring:
                self.seen.add("settings changed")

    def _check_nonces(self, root):
        for player in root.roster:
            is_new = self._root_of.setdefault(player.nonce, root) == root
            require(is_new, "nonce", f"{player.name}'s is in two roots")

    def _check_start(self, machine, started):
        root, lobby = started.root, machine.lobby
        self.world.trace(machine.name, "is in match", started.id.hex()[:6])
        is_shown = lobby and (root.settings, root.roster) == (lobby.settings, lobby.players)
        require(is_shown, "root", f"it is not the lobby that {machine.name} showed")
        self._check_nonces(root)
        is_own = root.roster[started.seat].nonce == machine.nonce
        is_first = started.resumed or machine not in self._players[root]
        require(is_own and is_first, "nonce", f"{machine.name} plays with an old one")
        if machine is self.world.host:
            self.lobby_of.setdefault(root, lobby)
            self._resumed.update([root] if started.resumed else [])
        require(root in self.lobby_of, "root", f"{machine.name} has one that the host has not")
        if not started.resumed and next(iter(self.lobby_of)) != root:
            if not any(machine in players for players in self._players.values()):
                self.seen.add("newcomer plays")
            if machine in self._watchers:
                self.seen.add("watcher plays")
            if machine.key in self._dropped:
                self.seen.add("dropped player plays again")
        self._players[root].add(machine)

    def _note_end(self, machine, end):
        root, host = end.transcript.root, self.world.host
        self.world.trace(machine.name, "ends it:", end.outcome.reason, "forgotten" * end.forgotten)
        accused = machine.session.ledger.log.double_signed
        require(not accused, "blamed", f"{machine.name} holds evidence against {set(accused)}")
        later_roots = list(self.lobby_of)[::-1].index(root)
        if end.forgotten:
            deserters = sum(player.nonce in self.forsaken for player in root.roster)
            is_lost = deserters >= 2 or root in self._beyond_recall or later_roots >= 2
            # A host's journal does not say who was watching.
            is_lost |= end.watched and root in self._resumed
            require(is_lost, "forgotten", f"{machine.name} gives up a match that the host holds")
            self.seen.add("forgotten")
        elif later_roots and machine is not host:
            self.seen.add("ended during the next match")
        self._endings[root][machine] = end

    def _check_dismissal(self, machine, code):
        self.world.trace(machine.name, "is turned away:", code.name)
        self.seen.add(code.name)
        has_lost_a_match = any(
            player.key == machine.key and (player.nonce in self.forsaken or machine in ends)
            for root, ends in ((root, self._endings[root]) for root in self.lobby_of)
            for player in root.roster
        )
        is_true = {
            Dismissal.TABLE_FULL: True,  # checked when it is sent
            Dismissal.MATCH_UNDER_WAY: bool(self.lobby_of) and machine.nonce not in self._root_of,
            Dismissal.REMOVED: machine.key in self.removed,
            Dismissal.SEAT_NOT_RESUMED: has_lost_a_match,
        }
        require(is_true.get(code), "turned away", f"{machine.name} with {code.name}")
