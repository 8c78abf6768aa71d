"""The one protocol that is spoken on a link, and what its features mean to the rules."""

from dataclasses import replace

from .crypto.hashing import Domain
from .crypto.secp256k1 import SECP256K1
from .rules import HOUSE_RULES, RuleSet
from .wire.statements import Feature, Settings

VERSION = 3
GREETING = b"skatnet %d\n" % VERSION
DOMAIN = Domain(f"skatnet/{VERSION}", SECP256K1)

_FEATURES = {rule: Feature[str(rule.name)] for rule in HOUSE_RULES}


def house_rules(settings: Settings) -> RuleSet:
    return RuleSet(sum(rule for rule, name in _FEATURES.items() if name in settings.features))


def with_house_rules(settings: Settings, rules: RuleSet) -> Settings:
    others = settings.features.difference(_FEATURES.values())
    return replace(settings, features=others.union(_FEATURES[rule] for rule in rules))
