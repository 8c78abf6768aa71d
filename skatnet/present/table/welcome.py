"""Getting people to a table: finding it, its door, its lobby, and the next match."""

from functools import partial
from itertools import count

from ...app import commands
from ...app.commands import Sender
from ...app.internet import Internet
from ...app.news import Found, Knocks, Looking, News, TableOpen, Told
from ...app.setting_rows import IN_THE_LOBBY, setting_rows
from ...app.settings import SETTINGS
from ...base.errors import Failure, Remark
from ...language.i18n import _
from ...table.codes import Denial
from ...wire.codec import MAX_SEATS
from ...wire.messages import Lobby
from ..model import TableModel
from ..page import Line, Offer, Page, SeatShown, SettingShown, Stage, TextField, Tone
from ..presenter import Ask, Offers, Presenter
from ..qr import qr_code
from ..wording import connecting
from ..wording.sentences import tell_waiting_for_start
from .starting import length_told, offer_start, settings_told, sheet_notes

KNOCK_LOCK = 0.7
"""A key that was meant for one caller must not let in the next."""
START_LOCK = 1.0
"""The key that dismissed the last result must not also lead into the next match."""
_DIGITS = range(1, 10)


class Welcome:
    def __init__(self, model: TableModel, asker: Presenter, send: Sender) -> None:
        self.start_locked_until = self.knock_locked_until = 0.0
        self.numbers: dict[bytes, int] = {}
        """A table keeps its number, so that a list that changes sends nobody to another table."""
        self._model = model
        self._asker = asker
        self._send = send

    def take(self, news: News) -> None:
        if isinstance(news, Knocks) and self._model.ended_knocks:
            self.knock_locked_until = self._model.now() + KNOCK_LOCK
        elif isinstance(news, Looking):
            self._number(news.tables)

    def add_offers(self, offers: Offers) -> None:
        model = self._model
        if (looking := model.looking) is not None and not looking.needs_answer:
            offers.add_with_value("join", _("join"), self._join)
            if looking.has_stopped:
                offers.add("look", _("look again"), partial(self._send, commands.NameTable("")))
        self._offer_internet(offers)
        self._offer_site(offers)
        if model.looking is not None:
            return
        is_guest = model.lobby is not None and not model.is_host
        only_host = Remark(Told.HOST_ONLY).text if is_guest else None
        no_lobby = only_host or (Remark(Denial.ALREADY_STARTED).text if model.in_match else None)
        too_soon = _("one moment") if model.now() < self.start_locked_until else None
        offer_start(offers, model, self._send, no_lobby or too_soon)
        ready = partial(self._send, commands.BeReady())
        if not (model.is_host or model.in_match or model.closed):
            offers.add("ready", _("I am ready"), ready, why_not=too_soon)
        add_bot = partial(self._send, commands.AddBot())
        offers.add("bot", _("add a bot"), add_bot, why_not=no_lobby or self._why_no_bot)
        is_wanted = (model.company.watchers or model.lacks_a_seat) and not no_lobby
        if is_wanted and model.lobby and model.lobby.seats < MAX_SEATS:
            offers.add(
                "room", _("add a seat"), partial(self._set, f"seats {model.lobby.seats + 1}")
            )
        offers.add_with_value("set", _("settings"), self._set, why_not=no_lobby)
        offers.add_with_value("remove", _("remove"), self._remove, why_not=only_host)
        label = _("turn away") if model.knocks else _("watchers")
        nobody = None if self._callers else _("nobody is knocking or watching")
        offers.add("send_away", label, self._ask_whom, why_not=only_host or nobody)
        label = _("let {player} in").format(player=next(iter(model.knocks), ""))
        offers.add_with_value("admit", label, self._admit, why_not=only_host or self._why_no_entry)

    @property
    def question(self) -> Ask | None:
        looking = self._model.looking
        if looking is None or not looking.needs_answer:
            return None
        return Ask("internet", connecting.ask_internet(looking.internet), self._consent())

    def finding_page(self, looking: Looking) -> Page:
        tables = tuple(
            Offer(str(self.numbers[table.key]), connecting.tell_table(table))
            for table in looking.tables
        )
        waiting = _("None yet. A table appears here as soon as it is open.")
        notes = () if tables else (waiting, connecting.tell_why_none(looking))
        return Page(
            Stage.FINDING,
            lines=(Line(connecting.tell_looking(looking), Tone.STRONG),),
            notes=tuple(Line(text, Tone.FAINT) for text in notes),
            entry=TextField("join", _("Type or paste the host's seven words:")),
            tables=tables,
        )

    def lobby_page(self, lobby: Lobby) -> Page:
        model, count = self._model, len(lobby.players)
        # A guest is shown only what is in force, so that no house rule is scrolled out of sight.
        if model.is_host:
            rows = setting_rows(IN_THE_LOBBY, lobby.seats, lobby.settings, count)
            settings = [
                SettingShown(length_told(model, row[1]) if row[0] == "cycles" else row[1], *row[2:])
                for row in rows
            ]
        else:
            phrases = settings_told(model, lobby).items()
            settings = [SettingShown(text, _(SETTINGS[key].explanation)) for key, text in phrases]
        waits = not (model.is_host or model.owes_readiness)
        return Page(
            Stage.LOBBY,
            heading=("skatnet", SETTINGS["ranked"].phrase(lobby.settings.ranked, count)),
            lines=_invitations(model.listening) if model.listening else (),
            notes=tuple(sheet_notes(model)),
            seats=tuple(self._seat(lobby, seat) for seat in range(lobby.seats)),
            prompt=Line(tell_waiting_for_start(lobby) if waits else ""),
            settings=tuple(settings),
            qr=qr_code(model.link) if model.link else (),
        )

    def _seat(self, lobby: Lobby, seat: int) -> SeatShown:
        if seat >= len(lobby.players):
            return SeatShown("", _("free"))
        player, is_own = lobby.players[seat], seat == self._model.lobby_seat
        tags = {
            _("you"): is_own,
            _("host"): seat == 0,
            _("bot"): player.bot,
            _("not ready"): player.name in self._model.company.unready,
        }
        return SeatShown(player.name, ", ".join(t for t in tags if tags[t]), is_own=is_own)

    def _number(self, tables: tuple[Found, ...]) -> None:
        """The number of a table that has gone is used again only when the digits run out."""
        for table in tables:
            if table.key in self.numbers:
                continue
            if {*_DIGITS} <= {*self.numbers.values()}:
                open_keys = {each.key for each in tables}
                self.numbers = {k: n for k, n in self.numbers.items() if k in open_keys}
            self.numbers[table.key] = next(n for n in count(1) if n not in self.numbers.values())

    def _join(self, typed: str) -> None:
        tables = self._model.looking.tables if self._model.looking else ()
        listed = {str(self.numbers[table.key]): table.target for table in tables}
        number = typed.strip().rstrip(".")
        if number not in listed and number in map(str, self.numbers.values()):
            raise Failure(Told.TABLE_GONE)
        self._send(commands.NameTable(listed.get(number, typed)))

    def _offer_internet(self, offers: Offers) -> None:
        model = self._model
        if (opened := model.listening or model.looking) is None:
            why_not = Remark(Told.NO_GUESTS if model.is_host else Told.HOST_ONLY).text
            offers.add("internet", _("internet"), self._asker.do_nothing, why_not=why_not)
        elif opened.internet.is_only_way:
            return
        elif opened.internet.agreed:
            stop = partial(self._send, commands.UseInternet(False))
            ask = partial(self._asker.confirm, "internet", _("Stop using the relay?"), stop)
            offers.add("internet", _("internet off"), ask)
        else:
            ask = partial(self._ask_consent, opened.internet)
            offers.add("internet", _("internet"), ask, note=_("to play with friends elsewhere"))

    def _offer_site(self, offers: Offers) -> None:
        """A circle can name a site, but only its player can let this computer call the relay."""
        table = self._model.listening
        if table is None or table.site is None or table.link:
            return
        text = connecting.ask_site(table.site, table.internet.for_site(table.site))
        agree = partial(self._send, commands.UseInternet(True, table.site))
        offers.add("site", _("Invite tablets"), partial(self._asker.confirm, "site", text, agree))

    def _ask_consent(self, internet: Internet) -> None:
        """A no is remembered, so there is a third way out."""
        answers = self._consent().add("back", _("back"), self._asker.do_nothing)
        self._asker.ask(Ask("internet", connecting.ask_internet(internet), answers, "back"))

    def _consent(self) -> Offers:
        yes, no = (partial(self._send, commands.UseInternet(each)) for each in (True, False))
        return Offers().add("yes", _("yes"), yes).add("no", _("no"), no)

    @property
    def _why_no_bot(self) -> str | None:
        lobby = self._model.lobby
        is_full = lobby is not None and len(lobby.players) >= lobby.seats
        return Remark(Told.NO_FREE_SEAT).text if is_full else None

    def _set(self, typed: str) -> None:
        key, _space, value = typed.partition(" ")
        self._send(commands.Configure(((key.casefold(), value),)))

    @property
    def _why_no_entry(self) -> str | None:
        return None if self._model.knocks else _("nobody is knocking")

    def _admit(self, name: str) -> None:
        knocks = self._model.knocks
        if self._model.now() < self.knock_locked_until:
            raise Failure(_("someone else is knocking now, so look again"))
        if not name and len(knocks) > 1:
            text = _("several are knocking, so add a name: {players}")
            raise Failure(text.format(players=", ".join(knocks)))
        self._send(commands.Admit(_meant(name, knocks) if name else knocks[0]))

    @property
    def _callers(self) -> tuple[str, ...]:
        return (*self._model.knocks, *self._model.company.watchers)

    def _remove(self, typed: str) -> None:
        model = self._model
        guests = [player.name for player in model.lobby.players[1:]] if model.lobby else []
        name = _meant(typed, (*self._callers, *guests))
        remove = partial(self._send, commands.Remove(name))
        if name in guests and not model.in_match:
            text = _("Remove {player} from the table?").format(player=name)
            self._asker.confirm("remove", text, remove)
        else:
            remove()

    def _ask_whom(self) -> None:
        """The names are those of this moment, so that no number shifts under the finger."""
        answers = Offers()
        for number, name in enumerate(self._callers, 1):
            answers.add(str(number), name, partial(self._send, commands.Remove(name)))
        answers.add("back", _("back"), self._asker.do_nothing)
        self._asker.ask(Ask("whom", _("Whom do you want to send away?"), answers, "back"))


def _meant(typed: str, names: tuple[str, ...]) -> str:
    """No two names at a table differ only in case."""
    return next((name for name in names if name.casefold() == typed.casefold()), typed)


def _invitations(table: TableOpen) -> tuple[Line, ...]:
    """The most useful first. A line that begins with spaces belongs to the one before it."""
    lines = []
    if table.words:
        lines.append(Line(_("Friends elsewhere need these seven words:"), Tone.STRONG))
        lines.append(Line(f"  {table.words.replace('-', ' ')}", Tone.TO_COPY))
    elif not table.invite:
        lines.append(Line("", Tone.STRONG, offer="internet"))
    if table.link:
        lines.append(Line(connecting.tell_link(), Tone.STRONG, offer="qr"))
        lines.append(Line(f"  {table.link}", Tone.TO_COPY))
    elif table.site:
        lines.append(Line(connecting.tell_no_link(), Tone.STRONG, offer="site"))
    if table.is_announced:
        lines.append(Line(connecting.tell_announced(), Tone.STRONG))
    if table.has_password:
        lines.append(Line(_("They also need your password."), Tone.STRONG))
    tone, label = Tone.FAINT if table.words or table.is_announced else Tone.TO_COPY, None
    for invitation in table.invitations:
        if invitation.label != label:
            label = invitation.label
            lines.append(Line(f"{label}:", Tone.FAINT))
        lines.append(Line(f"  {invitation.line}", tone))
    return tuple(lines)
