"""Where things stand, for a window of a given size."""

from __future__ import annotations

import sys
from dataclasses import dataclass

from .canvas import Area

UNUSABLE_COLUMNS = 1 if sys.platform == "win32" else 0
"""prompt_toolkit holds a Windows console's last column back, since writing there wraps the line."""
LEAST_WIDTH, LEAST_HEIGHT = 80 - UNUSABLE_COLUMNS, 24


@dataclass(frozen=True, slots=True)
class Layout:
    stage: Area
    """Between the heading and the messages."""
    feed: Area
    card_width: int
    card_height: int
    side_width: int
    chat: Area | None = None
    """Beside the messages, in a large window."""

    @classmethod
    def of(cls, width: int, height: int) -> Layout:
        large = width >= 110 and height >= 36
        used = min(max(width - 2, 78), 118 if large else 90)
        stage_height = 30 if large else min(height - 5, 22)
        stage = Area((width - used) // 2, 1, used, stage_height)
        feed_height = min(height - stage.bottom - 1, 10)
        feed = Area(stage.x, height - 1 - feed_height, used, feed_height)
        if not large:
            return cls(stage, feed, 5, 4, 25)
        half = used // 2
        chat = Area(feed.x + half, feed.y, used - half, feed.height)
        return cls(stage, Area(feed.x, feed.y, half - 1, feed.height), 7, 6, 36, chat)

    @property
    def is_large(self) -> bool:
        return self.chat is not None

    @property
    def pitch(self) -> int:
        return self.card_width + (2 if self.card_width > 5 else 1)

    @property
    def hand_y(self) -> int:
        """The top of the cards; a chosen one stands a row higher."""
        return self.stage.bottom - 1 - self.card_height

    @property
    def buttons_y(self) -> int:
        return self.hand_y - (3 if self.card_height > 4 else 2)

    @property
    def prompt_y(self) -> int:
        return self.buttons_y - (2 if self.card_height > 4 else 1)

    @property
    def own_y(self) -> int:
        return self.prompt_y - 1

    @property
    def top(self) -> int:
        return self.stage.y + (self.stage.height > 19)

    @property
    def left(self) -> Area:
        return Area(self.stage.x, self.top, self.side_width, self.own_y - self.top)

    @property
    def right(self) -> Area:
        return Area(self.stage.right - self.side_width, self.top, self.side_width, self.left.height)

    @property
    def middle(self) -> Area:
        width = self.right.x - self.left.right - 2
        return Area(self.left.right + 1, self.top, width, self.left.height)
