"""Rules, and what can be asked of them."""

from __future__ import annotations

import os
import threading
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from countout import _engine
from countout._errors import NoAnswer, settle
from countout._values import Binding, Cell, Row, spell_binding

CATALOGUE = str(Path(__file__).parent / "rules")

Control = str | int | float | bool | os.PathLike[str]


def on_main() -> bool:
    return threading.current_thread() is threading.main_thread()


class Text(str):
    """What a verb wrote. A notebook shows it as it is."""

    certificate = ""
    """After `prove` with the control `certificate`, the steps in SMT-LIB."""

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Drawing:
    """A picture, which shows itself in a notebook."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_text(self.svg, encoding="utf-8")


class Rows(Iterator[Row]):
    """A question's rows, as tuples. They are worked out as they are wanted."""

    def __init__(self, columns: tuple[str, ...], handfuls: Iterator[list[Row]]) -> None:
        self.columns = columns
        self._rows = chain.from_iterable(handfuls)

    def __next__(self) -> Row:
        return next(self._rows)


@dataclass(frozen=True)
class Rule:
    """A rule, from `load` or `compile`. Any number of threads and questions may use it at once.

    A binding is an int, a list or a range; a list or a range sweeps a param that is one number. A
    str is text for a param that takes text, and otherwise an expression such as "10^18" or "1..".
    """

    name: str
    _text: str | None = field(repr=False)
    _controls: dict[str, Control] = field(repr=False)
    _idle: list[_engine.Handle] = field(default_factory=list, repr=False, compare=False)

    def using(self, **controls: Control) -> Rule:
        """The same rule under more of the program's flags, as in `timeout=5, max_memory="1G"`."""
        return replace(self, _controls=self._controls | controls, _idle=[])._checked()

    def show(self, columns: str | None = None, /, *, where: str | None = None,
             first: int | None = None, **bindings: Binding) -> Rows:
        """The rows of a question. The names that are swept come before the columns."""
        handle = self._take({"where": where, "first": first}, bindings)
        status = _engine.ask(handle, on_main(), columns)
        message, names = _engine.message(handle), _engine.columns(handle)
        if status:
            self._idle.append(handle)
        settle(status, message)
        return Rows(names, self._fetch(handle))

    def value(self, column: str | None = None, /, *, where: str | None = None,
              **bindings: Binding) -> Cell:
        """The last column of a question that has just one row, apart from any margin."""
        answer = self.show(column, where=where, first=None, **bindings)
        rows = list(islice(answer, 2))
        if len(rows) != 1:
            raise NoAnswer(f"this question has {'several rows' if rows else 'no row'}, not one")
        return rows[0][-2 if answer.columns[-1].startswith("margin of ") else -1]

    def run(self, verb: str, columns: str | None = None, /, *, where: str | None = None,
            first: int | None = None, **bindings: Binding) -> Text:
        """What a verb of the program writes, such as "guess", "trace", "explain" or "prove"."""
        return self._run(verb, {"show": columns, "where": where, "first": first}, bindings)

    def draw(self, columns: str | None = None, /, *, where: str | None = None,
             **bindings: Binding) -> Drawing:
        """A picture of a run, of a sweep or of a game."""
        controls: dict[str, Control | None] = {"show": columns, "where": where, "format": "svg"}
        return Drawing(str.__str__(self._run("draw", controls, bindings)))

    def _checked(self) -> Rule:
        self._idle.append(self._take({}, {}))
        return self

    def _take(self, more: dict[str, Control | None],
              bindings: dict[str, Binding]) -> _engine.Handle:
        """A handle that nobody else is using, with the rule loaded."""
        controls = [(name, "" if value is True else str(value))
                    for name, value in chain(self._controls.items(), more.items())
                    if value is not None and value is not False]
        texts = [spell_binding(name, value) for name, value in bindings.items()]
        try:
            handle, is_new = self._idle.pop(), False
        except IndexError:
            handle, is_new = _engine.new(CATALOGUE), True
        status = _engine.prepare(handle, controls, texts)
        if is_new and not status:
            status = _engine.load(handle, on_main(), os.fsencode(self.name), self._text)
        if status:
            settle(status, _engine.message(handle))
        return handle

    def _fetch(self, handle: _engine.Handle) -> Generator[list[Row], None, None]:
        try:
            status = _engine.ROW
            while status == _engine.ROW:
                status, message, rows = _engine.fetch(handle, on_main())
                settle(status, message or ("some rows have no solution" if status > 0 else ""))
                yield rows
        finally:
            self._idle.append(handle)

    def _run(self, verb: str, controls: dict[str, Control | None],
             bindings: dict[str, Binding]) -> Text:
        handle = self._take(controls, bindings)
        try:
            status, output, messages, certificate = _engine.run(handle, on_main(), verb)
        finally:
            self._idle.append(handle)
        settle(status, messages, output)
        text = Text(output)
        text.certificate = certificate
        return text


def load(name: str | os.PathLike[str], **controls: Control) -> Rule:
    """A rule from a file, or by its name in the catalogue."""
    path = os.fspath(name)
    return Rule(os.path.abspath(path) if os.path.isfile(path) else path, None, controls)._checked()


def compile(text: str, name: str = "<rule>", **controls: Control) -> Rule:
    """A rule from text. Its `use` lines look in the folder of `name`."""
    return Rule(name, text, controls)._checked()
