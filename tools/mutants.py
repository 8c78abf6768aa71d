"""Which checks `tools.mutate` removes from a module, and what it puts in their place."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

NOT_VERIFYING = {"holder.py", "prove", "nonces", "history", "catch_up", "flood", "silent_links"}
CHECK = re.compile(r"_?(check|require|verify|decrypt)|after$")
FIRST_HASHED = {"digest": 1, "scalar": 1, "wide_hash": 1, "scalars": 2}
UNCHECKED = "{}.unpack_points({})"


@dataclass(frozen=True)
class Mutant:
    name: str
    is_idle: Callable[[object], bool]
    """Whether the mutant makes no difference when the original gives this value."""


def called(node: ast.AST) -> str:
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def places(node: ast.AST) -> Iterator[tuple[str, ast.expr, str]]:
    """The kind of each mutant at this node, the expression that goes, and its stand-in."""
    items: list[ast.expr] = []
    match node:
        case ast.If(body=[*_, ast.Raise() | ast.Return(None | ast.Constant(False | None))]):
            yield "refusal", node.test, "False"
        case ast.If() if called(node.test).startswith("wants"):
            yield "filter", node.test, "True"
        case ast.comprehension():
            yield from (("filter", each, "True") for each in node.ifs)
        case ast.BoolOp():
            neutral = str(isinstance(node.op, ast.And))
            yield from (("operand", each, neutral) for each in node.values)
        case ast.Expr() if CHECK.match(called(node.value)):
            yield "call", node.value, "None"
        case ast.Call() if called(node) == "require_points":
            yield "call", node, UNCHECKED.format(*map(ast.unparse, (node.func.value, node.args[0])))
        case ast.Call() if called(node) in FIRST_HASHED and "hmac" not in ast.unparse(node):
            items = node.args[FIRST_HASHED[called(node)] :]
        case (
            ast.Assign([ast.Name("public")], ast.Tuple(items))
            | ast.Call(ast.Name("Equations"), [_, _, ast.Tuple(items), _])
            | ast.FunctionDef("_public" | "fields", body=[ast.Return(ast.Tuple(items))])
        ):
            pass
    for item in items:
        yield ("item", item.value, "()") if isinstance(item, ast.Starred) else ("item", item, "b''")


def instrumented(file: str, tree: ast.Module, mutants: list[Mutant]) -> ast.Module:
    """Puts a switch at each place in the tree, and appends its mutant to the list."""
    switches: dict[ast.AST, list[tuple[int, str]]] = {}
    for function in (each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef)):
        if NOT_VERIFYING & {file, function.name}:
            continue
        for kind, node, stand_in in (p for each in ast.walk(function) for p in places(each)):
            name = f"{file}:{node.lineno} {function.name}, {kind}: {ast.unparse(node)}"
            switches.setdefault(node, []).append((len(mutants), stand_in))
            mutants.append(Mutant(name, _idleness(kind, stand_in)))

    class Switcher(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            changed = self.generic_visit(node)
            for n, stand_in in switches.get(node, ()):
                original = f"probe.leave({n}, ({ast.unparse(changed)}))"
                text = f"{stand_in} if probe.enter({n}) else {original}"
                changed = ast.parse(text, mode="eval").body
            return changed

    Switcher().visit(tree)
    return tree


def _idleness(kind: str, stand_in: str) -> Callable[[object], bool]:
    # A check that returns has refused nothing, and a hash always depends on its items.
    return lambda value: kind == "call" or str(bool(value)) == stand_in
