"""Python's values as bindings, and the types of rows."""

import operator
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import SupportsIndex

Entry = int | Fraction | float | str
Cell = Entry | list[Entry] | list[list[Entry]]
Row = tuple[Cell, ...]
Number = SupportsIndex | Fraction | Decimal | float
Binding = Number | str | Iterable[Number | str] | Iterable[Iterable[Number | str]]


def spell_number(value: Number) -> str:
    """A float stands for the decimal that Python prints for it, so 0.1 is a tenth."""
    if isinstance(value, Fraction | Decimal | float):
        top, bottom = Fraction(str(value) if isinstance(value, float) else value).as_integer_ratio()
        return spell_number(top) + ("" if bottom == 1 else f"/{spell_number(bottom)}")
    number = operator.index(value)
    # `str` refuses a number of more than 4300 digits.
    return str(+number) if number.bit_length() < 2000 else format(Decimal(number), "f")


def spell_list(values: Iterable[Number | str | Iterable[Number | str]]) -> str:
    """A list of lists is a table."""
    entries = list(values)
    text = ", ".join(map(spell_entry, entries))
    has_rows = any(isinstance(entry, Iterable) and not isinstance(entry, str) for entry in entries)
    return f"lists({text})" if has_rows else f"[{text}]"


def spell_entry(value: Number | str | Iterable[Number | str]) -> str:
    if not isinstance(value, str):
        return spell_list(value) if isinstance(value, Iterable) else spell_number(value)
    if any(mark in value for mark in '"“”„\n\r'):
        raise ValueError(f"a text in a list cannot hold a double quote or a line break: {value!r}")
    return f'"{value}"'


def spell_binding(name: str, value: Binding) -> str:
    """With a space before its `=`, a binding is an expression even for a param that takes text."""
    if isinstance(value, int):
        return f"{name} ={spell_number(value)}"
    if isinstance(value, str):
        # One @ would name a file.
        return f"{name}={'@' if value.startswith('@') else ''}{value}"
    if isinstance(value, range) and value:
        steps = "" if value.step == 1 else f" by {spell_number(value.step)}"
        return f"{name} ={spell_number(value[0])}..{spell_number(value[-1])}{steps}"
    if isinstance(value, Iterable):
        return f"{name} ={spell_list(value)}"
    return f"{name} ={spell_number(value)}"
