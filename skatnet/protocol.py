"""The one protocol that is spoken on a link, and what its features mean to the rules."""

from dataclasses import replace

from .crypto.hashing import Domain
from .crypto.secp256k1 import SECP256K1
from .rules import HOUSE_RULES, RuleSet
from .wire.statements import Settings

VERSION = 3
GREETING = b"skatnet %d\n" % VERSION
DOMAIN = Domain(f"skatnet/{VERSION}", SECP256K1)


def house_rules(settings: Settings) -> RuleSet:
    return RuleSet(frozenset(map(str, settings.features))) & HOUSE_RULES


def with_house_rules(settings: Settings, rules: RuleSet) -> Settings:
    return replace(settings, features=settings.features - house_rules(settings).words | rules.words)
