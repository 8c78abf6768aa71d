"""Dataclasses as msgpack arrays, with exactly one encoding for each value.

A class's annotations are its schema. A class with a `TAG` starts its array with that number.
One with `LAST_IS_OPTIONAL` leaves its last field out while that is empty. A set is a sorted array.
A record of an older edition is turned into today's by its `as_read`, and back by `as_written`.
"""

import dataclasses
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache, cached_property
from operator import attrgetter, call
from types import NoneType, UnionType
from typing import Annotated, Any, Generic, TypeVar, Union, get_args, get_origin, get_type_hints

import msgpack

from ..base.errors import N_, Code, CodedError
from ..base.safe_text import safe

T = TypeVar("T")
_Reader = Callable[[Any], Any]

MAX_MESSAGE = 60_000
MAX_ARRAY = 32
_MAX_TEXT_BYTES = 2_000


class WireFault(Code):
    """Why bytes are no message."""

    TOO_LARGE = N_("the message is too large")
    NOT_MSGPACK = N_("not msgpack within the limits")
    NOT_SHORTEST = N_("not in the shortest encoding")
    WRONG_TYPE = N_("expected {type}")
    WRONG_SIZE = N_("expected a size from {least} to {most}")
    UNKNOWN_VALUE = N_("unknown {type}")
    WRONG_FIELDS = N_("{type} has {count} fields")
    UNKNOWN_TAG = N_("unknown message type")
    WRONG_PART = N_("a part has the wrong length")
    NOT_SORTED = N_("a set is not in rising order")
    UNKNOWN_NAME = N_("“{name}” is unknown")


class WireError(CodedError, ValueError):
    """The bytes are not a message of this protocol."""


@dataclasses.dataclass(frozen=True)
class Span:
    """The bounds of a number, or of the length of bytes, text or a list."""

    least: int
    most: int


@dataclasses.dataclass(frozen=True)
class Known:
    """For a name. One that fails this test is refused as unknown, and not as malformed."""

    test: Callable[[str], bool]


Bytes32 = Annotated[bytes, Span(32, 32)]
Signature = Annotated[bytes, Span(64, 64)]
MAX_SEATS = 5
Seat = Annotated[int, Span(0, MAX_SEATS - 1)]
Count = Annotated[int, Span(0, 2**32 - 1)]
Large = Annotated[int, Span(0, 2**53 - 1)]


def encode(message: object) -> bytes:
    return msgpack.packb(message, default=_as_array)


def _as_array(message: Any) -> Sequence[object]:
    return _writer(message.__class__)(message)


@cache
def _writer(kind: Any) -> Callable[[Any], Sequence[object]]:
    if issubclass(kind, frozenset):
        return sorted
    if hasattr(kind, "as_written"):
        return lambda message: _as_array(message.as_written())
    (tag, names), last_is_optional = _layout(kind), hasattr(kind, "LAST_IS_OPTIONAL")
    # An attrgetter is quick, but gives a tuple only for several names.
    values = attrgetter(*names) if len(names) > 1 else lambda m: [getattr(m, n) for n in names]

    def write(message: Any) -> Sequence[object]:
        array = (*tag, *values(message))
        return array[:-1] if last_is_optional and not array[-1] else array

    return write


@cache
def _layout(kind: type) -> tuple[tuple[int, ...], tuple[str, ...]]:
    tag = (kind.TAG,) if hasattr(kind, "TAG") else ()
    return tag, tuple(field.name for field in dataclasses.fields(kind))


class Decoder(Generic[T]):
    """Reads one class, or a union of tagged classes. Raises only `WireError`."""

    def __init__(self, schema: object) -> None:
        self._schema = schema

    @cached_property
    def _read(self) -> _Reader:
        """Built on first use: a command needs few of the decoders."""
        return _reader(self._schema)

    def __call__(self, data: bytes) -> T:
        if len(data) > MAX_MESSAGE:
            raise WireError(WireFault.TOO_LARGE)
        try:
            value = msgpack.unpackb(
                data,
                use_list=False,
                max_array_len=MAX_ARRAY,
                max_str_len=_MAX_TEXT_BYTES,
                max_bin_len=MAX_MESSAGE,
                max_map_len=0,
                max_ext_len=0,
            )
        except (ValueError, msgpack.UnpackException) as error:
            raise WireError(WireFault.NOT_MSGPACK) from error
        # No schema is recursive, so this also refuses deep nesting.
        message: T = self._read(value)
        if msgpack.packb(value) != data:
            raise WireError(WireFault.NOT_SHORTEST)
        return message


def _reader(schema: Any) -> _Reader:
    origin, arguments = get_origin(schema), get_args(schema)
    if origin is Annotated and isinstance(arguments[1], Known):
        return _name(arguments[1])
    if origin is Annotated and arguments[0] in (int, bytes, str):
        return _bounded_exactly(*arguments)
    if origin is Annotated:
        return _bounded(_reader(arguments[0]), arguments[1])
    if origin is tuple:
        read_item, read_array = _reader(arguments[0]), _exactly(tuple)
        return lambda value: tuple(map(read_item, read_array(value)))
    if origin is frozenset:
        return _sorted_set(_reader(arguments[0]))
    if origin in (Union, UnionType):
        if NoneType in arguments:
            (present,) = (_reader(each) for each in arguments if each is not NoneType)
            return lambda value: None if value is None else present(value)
        return _one_of(arguments)
    if dataclasses.is_dataclass(schema):
        assert isinstance(schema, type)
        return _one_of((schema,)) if hasattr(schema, "TAG") else _fields(schema)
    if issubclass(schema, IntEnum):
        return _member(schema)
    return _exactly(schema)


def _exactly(kind: type) -> _Reader:
    def read(value: Any) -> Any:
        if type(value) is not kind:  # isinstance would take True for 1
            raise WireError(WireFault.WRONG_TYPE, type=kind.__name__)
        return value

    return read


def _bounded(read_value: _Reader, span: Span) -> _Reader:
    def read(value: Any) -> Any:
        value = read_value(value)
        if not span.least <= (value if type(value) is int else len(value)) <= span.most:
            raise WireError(WireFault.WRONG_SIZE, least=span.least, most=span.most)
        return value

    return read


def _bounded_exactly(kind: Any, span: Span) -> _Reader:
    """Most fields are of this sort, so a good value takes a short cut."""
    read_slowly, least, most = _bounded(_exactly(kind), span), span.least, span.most

    def read(value: Any) -> Any:
        is_good = type(value) is kind and least <= (value if kind is int else len(value)) <= most
        return value if is_good else read_slowly(value)

    return read


def _member(kind: type[IntEnum]) -> _Reader:
    members = {member.value: member for member in kind}

    def read(value: Any) -> IntEnum:
        if type(value) is not int or value not in members:
            raise WireError(WireFault.UNKNOWN_VALUE, type=kind.__name__)
        return members[value]

    return read


def _name(known: Known) -> _Reader:
    read_text = _exactly(str)

    def read(value: Any) -> Any:
        if not known.test(read_text(value)):
            raise WireError(WireFault.UNKNOWN_NAME, name=safe(value, 40))
        return value

    return read


def _sorted_set(read_item: _Reader) -> _Reader:
    read_array = _exactly(tuple)

    def read(value: Any) -> frozenset[Any]:
        items = list(map(read_item, read_array(value)))
        if items != sorted(set(items)):
            raise WireError(WireFault.NOT_SORTED)
        return frozenset(items)

    return read


@cache
def _fields(kind: type) -> _Reader:
    hints = get_type_hints(kind, include_extras=True)
    readers = [_reader(hints[name]) for name in _layout(kind)[1]]
    most, is_older = len(readers), hasattr(kind, "as_read")
    least = most - 1 if hasattr(kind, "LAST_IS_OPTIONAL") else most

    def read(value: Any) -> Any:
        if type(value) is not tuple or not least <= len(value) <= most:
            raise WireError(WireFault.WRONG_FIELDS, type=kind.__name__, count=most)
        record = kind(*map(call, readers, value))
        return record.as_read() if is_older else record

    return read


def _one_of(kinds: tuple[Any, ...]) -> _Reader:
    readers = {kind.TAG: _fields(kind) for kind in kinds}

    def read(value: Any) -> Any:
        tag = value[0] if type(value) is tuple and value else None
        if type(tag) is not int or tag not in readers:
            raise WireError(WireFault.UNKNOWN_TAG)
        return readers[tag](value[1:])

    return read


def has_tag_among(tags: range, data: bytes) -> bool:
    """Without decoding it: a record begins with the byte of a short array, and then its tag."""
    return len(data) > 1 and data[0] >> 4 == 9 and data[1] in tags
