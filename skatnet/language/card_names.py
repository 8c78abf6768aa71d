"""What the cards are called in one language, with French or German suits."""

from gettext import NullTranslations
from typing import NamedTuple

from ..rules import Card, Rank, Suit


class CardNames(NamedTuple):
    catalogue: NullTranslations
    german_suits: bool

    def suit(self, suit: Suit) -> str:
        _ = self.catalogue.gettext
        if self.german_suits:
            leaves = self.catalogue.pgettext("suit", "leaves")
            return (_("acorns"), leaves, _("hearts"), _("bells"))[suit]
        return (_("clubs"), _("spades"), _("hearts"), _("diamonds"))[suit]

    def rank(self, rank: Rank) -> str:
        _ = self.catalogue.gettext
        queen, jack = (_("Ober"), _("Unter")) if self.german_suits else (_("queen"), _("jack"))
        return (_("ace"), _("ten"), _("king"), queen, jack, _("nine"), _("eight"), _("seven"))[rank]

    def card(self, card: Card) -> str:
        _ = self.catalogue.gettext
        return _("{rank} of {suit}").format(rank=self.rank(card.rank), suit=self.suit(card.suit))

    def in_refusal(self, detail: object) -> object:
        """A detail of a broken rule, in words if it is a card or a suit."""
        _ = self.catalogue.gettext
        if isinstance(detail, Card):
            return _("the {card}").format(card=self.card(detail))
        if isinstance(detail, Suit):
            return self.suit(detail)
        return _("trumps") if detail == "trumps" else detail
