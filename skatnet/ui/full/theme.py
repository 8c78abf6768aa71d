"""Colours. Cards bring their own background, so they read on light and dark terminals alike."""

STYLES = {
    "bar": "bg:#005f3f #ffffff",
    "title": "bold",
    "faint": "#808080",
    "key": "bold ansicyan",
    "turn": "bold ansiyellow",
    "good": "bold ansigreen",
    "bad": "bold ansired",
    "focus": "reverse bold",
    "card": "bg:#ffffff #808080",
    "card-chosen": "bg:#ffffd7 #000000",
    "card-dim": "bg:#a8a8a8 #444444",
    "back": "#5f87af",
    # The four colours of the German tournament pack.
    "clubs": "bold #000000",
    "spades": "bold #008700",
    "hearts": "bold #d70000",
    "diamonds": "bold #d75f00",
}
