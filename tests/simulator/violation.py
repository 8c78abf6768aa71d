"""How a run fails."""


class Violation(AssertionError):
    def __init__(self, kind, detail):
        super().__init__(f"{kind}: {detail}")
        self.kind = kind


def require(condition, kind, detail):
    if not condition:
        raise Violation(kind, detail)
