"""Search for values that make expressions true, false or present.

A slot is a place that an expression reads, such as `args.path`. The search backtracks over a
short list of candidates for each slot, and the runtime's own evaluator judges every attempt.
"""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Any, Final, TypeAlias

from toolhints._catalog.model import Schema
from toolhints._catalog.problems import Place
from toolhints._catalog.validators import validator
from toolhints._compile.expressions import Scope, compile_expression
from toolhints._compile.values import show

Slot: TypeAlias = tuple[str | int, ...]
Values: TypeAlias = Mapping[Slot, Any]

MAX_ATTEMPTS: Final = 5_000  # For one goal. The conditions that people write take a few dozen.
_MAX_INDEX: Final = 1_000


class Goal:
    """An expression that must be true, false, or a value of the schema that is `wanted`."""

    def __init__(self, expression: ast.expr, wanted: bool | Schema = True) -> None:
        self.node, self.wanted = expression, wanted
        self.slots = tuple(dict.fromkeys(slots_in(expression)))

    @cached_property
    def split(self) -> tuple[bool, list["Goal"]]:
        """Whether all of its parts must be met or any, and the parts. A comparison has none."""
        if isinstance(self.wanted, bool):
            match self.node:
                case ast.UnaryOp(op=ast.Not(), operand=inner):
                    return True, [Goal(inner, not self.wanted)]
                case ast.BoolOp(op=op, values=parts):
                    every = isinstance(op, ast.And) == self.wanted
                    return every, [Goal(part, self.wanted) for part in parts]
        return True, []

    def atoms(self) -> Iterator["Goal"]:
        _, parts = self.split
        yield from (atom for part in parts for atom in part.atoms()) if parts else (self,)

    def conjuncts(self) -> list["Goal"]:
        every, parts = self.split
        return [inner for p in parts for inner in p.conjuncts()] if every and parts else [self]

    @cached_property
    def is_met(self) -> Callable[[Scope], bool]:
        names: dict[str, Schema] = {str(slot[0]): {} for slot in self.slots}
        evaluate = compile_expression(ast.unparse(self.node), names, Place([])).evaluate
        if isinstance(wanted := self.wanted, bool):
            return lambda scope: bool(evaluate(scope)) == wanted
        rejects = validator(wanted)
        return lambda scope: show(value := evaluate(scope)) is not None and not rejects(value)


Candidates: TypeAlias = Callable[[Slot, Sequence[Goal]], list[Any]]
"""The values to try in a slot, given the comparisons that read it. Absence is always tried."""


class _OutOfAttempts(Exception):
    pass


class Solver:
    """Holds `values` that meet every goal it has accepted."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self.goals: list[Goal] = []
        self.values: Values = {}
        self._attempts = 0

    def accept(self, goal: Goal) -> bool | None:
        """Meet this goal too. False if no candidates do, and None if the search gave up.

        A goal that is not met changes nothing.
        """
        before = list(self.goals), self.values
        self._attempts = MAX_ATTEMPTS
        try:
            met: bool | None = all(map(self._add, goal.conjuncts()))
        except _OutOfAttempts:
            met = None
        if not met:
            self.goals, self.values = before
        return met

    def _add(self, goal: Goal) -> bool:
        # Backtracking through goals that share no slot with this one could never help it.
        goals = self._entangled(goal)
        atoms = [atom for each in goals for atom in each.atoms()]
        slots = {slot for each in goals for slot in each.slots}
        options = {s: self.candidates(s, [a for a in atoms if s in a.slots]) for s in slots}
        for found in self._search(goals, {}, options):
            scope = scope_of(found)
            if all(each.is_met(scope) for each in goals):
                self.values = {s: v for s, v in self.values.items() if s not in slots} | {**found}
                self.goals.append(goal)
                return True
        return False

    def _entangled(self, goal: Goal) -> list[Goal]:
        found = [goal]
        for member in found:
            found += [other for other in self.goals if other not in found and _meet(member, other)]
        return [*(other for other in self.goals if other in found), goal]

    def _search(
        self, goals: Sequence[Goal], values: Values, options: Mapping[Slot, list[Any]]
    ) -> Iterator[Values]:
        if not goals:
            yield values
            return
        goal, *rest = goals
        every, parts = goal.split
        if parts:
            for branch in [parts] if every else [[part] for part in parts]:
                yield from self._search([*branch, *rest], values, options)
            return
        free = [slot for slot in goal.slots if slot not in values]
        lists = ([None, *options[s]] if goal.wanted is False else [*options[s], None] for s in free)
        for choice in product(*lists):
            self._attempts -= 1
            if self._attempts < 0:
                raise _OutOfAttempts
            trial = {**values, **dict(zip(free, choice, strict=True))}
            if goal.is_met(scope_of(trial)):
                yield from self._search(rest, trial, options)


def _meet(one: Goal, other: Goal) -> bool:
    return any(a[: len(b)] == b[: len(a)] for a in one.slots for b in other.slots)


def parse(source: str) -> ast.expr:
    return ast.parse(source.replace("\n", " ").replace("\r", " ").strip(), mode="eval").body


def slot_of(node: ast.AST) -> Slot | None:
    """The slot that a name or a chain of literal lookups stands for."""
    match node:
        case ast.Name(id=name) if name not in ("true", "false"):
            return (name,)
        case ast.Attribute(value=container, attr=name):
            return (inner := slot_of(container)) and (*inner, name)
        case ast.Subscript(value=container, slice=index):
            key = literal_of(index)
            if isinstance(key, str) or (type(key) is int and abs(key) <= _MAX_INDEX):
                return (inner := slot_of(container)) and (*inner, key)
    return None


def slots_in(node: ast.AST) -> Iterator[Slot]:
    if slot := slot_of(node):
        yield slot
    else:
        # A function's name is no slot, though a field may have the same one.
        parts = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
        yield from (slot for part in parts for slot in slots_in(part))


def argument_of(function: str, node: ast.AST) -> ast.expr | None:
    """What the node passes to this function, if it is a call of it."""
    match node:
        case ast.Call(func=ast.Name(id=name), args=[argument]) if name == function:
            return argument
    return None


def literal_of(node: ast.AST) -> Any:
    """The value of a literal that is not a list, or None."""
    match node:
        case ast.Constant(value=value):
            return value
        case ast.Name(id="true" | "false" as word):
            return word == "true"
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
            return -number
    return None


def literals_in(node: ast.AST) -> Iterator[Any]:
    """The literals of an expression, less those that only name a slot."""
    if (value := literal_of(node)) is not None:
        yield value
    elif not slot_of(node):
        yield from (value for child in ast.iter_child_nodes(node) for value in literals_in(child))


def scope_of(values: Values) -> Scope:
    scope: Scope = {}
    for slot in sorted(values, key=len):
        if values[slot] is not None:
            scope = _placed(scope, slot, values[slot])
    return scope


def _placed(container: Any, slot: Slot, value: Any) -> Any:
    """A copy of the container with the value at this slot."""
    if not slot:
        return value
    key, rest = slot[0], slot[1:]
    if isinstance(key, str):
        members = container if isinstance(container, dict) else {}
        return members | {key: _placed(members.get(key), rest, value)}
    items = list(container) if isinstance(container, list) else []
    items += [{}] * (max(key + 1, -key) - len(items))
    items[key] = _placed(items[key], rest, value)
    return items
