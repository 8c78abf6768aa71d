"""How the company changes along a chain of matches. Each function is an incident."""

from skatnet.wire.statements import STOP

BOTS = "Robo", "Rita"


def stop(world, incident):
    """Each says so sooner or later, and again in the next deal if someone has not."""
    match = world.host.session.id

    def wish(machine):
        if machine.peer.playing and machine.session.id == match:
            world.scorer.note_wish(machine)
            machine.peer.say(STOP)

    def go_round():
        for machine in world.machines:
            if machine.is_running and not machine.me.bot and world.chance.random() < 0.5:
                machine.act(lambda machine=machine: wish(machine))
        if match not in world.host.stored:
            world.later(0.3, go_round)

    go_round()


def come_late(world, incident):
    """Someone new, or someone who had gone home. With no seat to be had, they watch."""
    away = [each for each in world.absent if not each.me.bot]
    is_crowded = len(world.present) >= world.host.peer.wishes[0] + 2
    if away and not is_crowded:
        guest = world.chance.choice(away)
        guest.would_watch = True
        guest.arrive()


def add_a_seat(world, incident):
    host = world.host
    seats, settings = host.peer.wishes
    if host.is_running:
        host.act(lambda: host.peer.configure(min(5, seats + 1), settings))


def go_home(world, incident):
    _see_someone_off(world, lambda guest: None)


def change_computer(world, incident):
    def come_back(guest):
        world.witness.seen.add("a new key")
        world.add(guest.name).arrive()

    _see_someone_off(world, come_back)


def hand_over_to_a_bot(world, incident):
    def seat_a_bot(guest):
        taken = world.on_the_way | {each.name for each in world.present}
        if names := [name for name in BOTS if name not in taken]:
            world.add(names[0], is_bot=True).arrive()

    _see_someone_off(world, seat_a_bot)


def _see_someone_off(world, then):
    """They see the match end first, and the host sees them go before it starts the next."""
    guest = world.chance.choice([each for each in world.present if not each.is_host] or [None])

    def go():
        world.put_off_start()
        if guest.is_at_home:
            return
        if guest.is_running and not guest.peer.live:
            guest.go_home()
            world.on_the_way.add(guest.name)
            world.later(4, world.on_the_way.discard, guest.name)
            world.later(4, then, guest)
        else:
            world.later(0.5, go)

    if guest is not None:
        go()
