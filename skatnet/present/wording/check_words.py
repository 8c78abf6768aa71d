"""A few words from a match's hash, for friends to compare by voice."""

from ...base.word_list import WORDS


def check_words(match_id: bytes) -> str:
    return " ".join(WORDS[byte % len(WORDS)] for byte in match_id[:6])
