"""Failures and notices as codes with details. They become words only when they are shown.

So the core needs no language, and a program can match on a code. A remark is put into words by
whoever is reading at that moment, and in English if nobody is.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextvars import ContextVar
from enum import Enum
from typing import Protocol, Self


def N_(message: str) -> str:
    """Mark a code's sentence for the translation catalogue."""
    return message


class Code(Enum):
    """The base of every list of causes. A member's value is its sentence, marked with `N_`."""

    @property
    def word(self) -> str:
        """What the JSON lines call it. Programs rely on it, so a member is never renamed."""
        return self.name.lower()

    def template(self, details: Mapping[str, object]) -> str:
        """The English sentence for these details to fill."""
        return str(self.value)


class _Worded(Code):
    FAILED = "{text}"


class Remark:
    """A code, and the details that fill its sentence. A detail may be another remark."""

    def __init__(self, code: Code, /, **details: object) -> None:
        self.code = code
        self.details = details

    @classmethod
    def of(cls, remark: Remark) -> Self:
        return cls(remark.code, **remark.details)

    @property
    def text(self) -> str:
        if (translator := current_translator.get()) is not None:
            return translator.sentence(self)
        return self.code.template(self.details).format(**self.details)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.code.word}, {self.details})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.code)


class Translator(Protocol):
    def sentence(self, remark: Remark) -> str: ...


current_translator: ContextVar[Translator | None] = ContextVar("translator", default=None)


class CodedError(Exception):
    def __init__(self, cause: Code | str = "", /, **details: object) -> None:
        """`cause` is a code, or else a translated text that only a person will see."""
        super().__init__(cause)
        self.remark = (
            Remark(cause, **details)
            if isinstance(cause, Code)
            else Remark(_Worded.FAILED, text=cause)
        )

    @property
    def code(self) -> str:
        return self.remark.code.word

    def __str__(self) -> str:
        return self.remark.text


class Failure(CodedError):
    """Something could not be done. Its text says why, and what to try."""
