"""What the people at an evening's table do. Each function takes the world and an `Incident`."""

from skatnet.wire.codec import encode

from ..stage import settings_with


def arrive(world, incident):
    world.machines[incident.seats[0]].arrive()


def crash(world, incident):
    world.machines[incident.seats[0]].light_fuse(incident.seconds)


def quit(world, incident):
    """They close the program and open it again."""
    _go_and_return(world, incident, loses_offer=False)


def desert(world, incident):
    """Likewise, but outside a match they come back without their journal."""
    _go_and_return(world, incident, loses_offer=True)


def _go_and_return(world, incident, loses_offer):
    guest = world.machines[incident.seats[0]]
    if guest.is_running:
        if not guest.peer.live:
            world.witness.seen.add("quit")
            if loses_offer:
                world.witness.forsaken.add(guest.nonce)
        guest.go_home(loses_offer)
        world.later(incident.seconds, guest.arrive)


def configure(world, incident):
    host, chance = world.host, world.chance
    settings = settings_with(chance.random() < 0.5, scoring=chance.randrange(2))
    seats = chance.choice((3, max(4, world.plan.seats)))
    if host.is_running:
        host.act(lambda: host.peer.configure(seats, settings))


def remove(world, incident):
    """The guest tries again at once, and after each match."""
    host, guest = world.host, world.machines[incident.seats[0]]

    def command():
        table = host.peer.lobby.table
        host.peer.remove(guest.name)
        world.witness.removed[guest.key] = table
        world.disturb(4)
        world.later(4, guest.arrive)

    if host.is_running:
        host.act(command)


def chat(world, incident):
    if (speaker := world.machines[incident.seats[0]]).is_running:
        say(world, speaker)


def say(world, speaker):
    text = f"Line {len(world.witness.authors)}"
    world.witness.authors[text] = speaker.name
    speaker.act(lambda: speaker.peer.chat(text))
    return text


def lag(world, incident):
    """It may last any time: the match is decided, and they have no nonce for the next."""
    if guests := [each for each in world.guests if each.is_running and each.peer.live]:
        guest, seconds = world.chance.choice(guests), incident.seconds
        match world.chance.randrange(3):
            case 0:
                guest.sleep(seconds)
            case 1:
                world.network.block(lambda pair: guest.seat in pair, seconds)
            case 2:
                guest.crash(seconds)


def drop_out(world, incident):
    """A guest stays away until the match has gone on without them."""
    if not (guests := [each for each in world.guests if each.is_running and each.peer.live]):
        return
    guest = world.chance.choice(guests)
    world.witness.forsaken.add(guest.nonce)
    guest.switch_off()

    def come_back():
        session = world.host.session  # it is another one after a restart
        if session and guest.key in session.seated_keys and not session.is_decided:
            world.later(1, come_back)
        else:
            world.disturb(incident.seconds)
            world.later(incident.seconds, guest.boot)

    come_back()


def replay(world, incident):
    """The host cheats: it offers a guest the last match's lobby and root again."""
    host, root = world.host, world.host.root
    keys = [player.key for player in root.roster]
    guest = world.chance.choice([each for each in world.guests if each.key in keys])
    lobby = world.witness.lobby_of[root]
    if end := world.network.end_at(0, guest.seat):
        world.witness.host_has_cheated = True
        host.act(lambda: (end.send(encode(lobby)), end.send(encode(root))))
