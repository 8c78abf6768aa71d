"""One peer's core. Bytes, decisions and the time go in; saves, sends and events come out."""
