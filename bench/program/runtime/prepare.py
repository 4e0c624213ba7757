"""Prepares a private copy of a Python program. Usage: prepare.py plain|silent FILE [MODULE...]

It writes FILE.code for driver.py: the program, and the statements and the value of $HANOI_CALL. The
silent variant evaluates the operands of each print, and skips only formatting and output. For a
call, it prints a note for each global variable that the call uses and a skipped line changes.
"""

from __future__ import annotations

import ast
import marshal
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

OUTPUT_METHODS = {"write", "writelines", "flush"}
INTERACTIVE_NAMES = {
    "input",
    "print",
    "stdin",
    "argv",
    "parse_args",
    "parse_known_args",
    "exit",
    "quit",
    "sleep",
    "mainloop",
    "__name__",
}
FUNCTION_TYPES = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITION_TYPES = (*FUNCTION_TYPES, ast.ClassDef, ast.Import, ast.ImportFrom)


def get_name(node: ast.AST) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "")


def split_text(node: ast.expr) -> list[ast.expr] | None:
    """Returns the operands from which `node` builds a string, or None if it builds none."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return []
    if isinstance(node, ast.JoinedStr):
        return list_operands(part.value for part in node.values if isinstance(part, ast.FormattedValue))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        is_text = split_text(node.left) is not None or split_text(node.right) is not None
        return list_operands([node.left, node.right]) if is_text else None
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod) and split_text(node.left) == []:
        return list_operands(node.right.elts if isinstance(node.right, ast.Tuple) else [node.right])
    if (
        isinstance(node, ast.Call)
        and get_name(node.func) in ("str", "format")
        and (isinstance(node.func, ast.Name) or split_text(getattr(node.func, "value", node.func)) == [])
    ):
        return list_arguments(node)
    return None


def list_operands(nodes: Iterable[ast.expr]) -> list[ast.expr]:
    operands: list[ast.expr] = []
    for node in nodes:
        parts = split_text(node)
        operands += [node] if parts is None else parts
    return operands


def list_arguments(call: ast.Call) -> list[ast.expr]:
    return list_operands([*call.args, *(keyword.value for keyword in call.keywords)])


class Silencer(ast.NodeTransformer):
    """Replaces each print by the tuple of its operands, or with `is_audit` by a call that logs them."""

    def __init__(self, is_audit: bool) -> None:
        self.is_audit = is_audit

    def replace_print(self, node: ast.expr) -> ast.expr | None:
        if not isinstance(node, ast.Call):
            return None
        if get_name(node.func) not in ({"print"} if isinstance(node.func, ast.Name) else OUTPUT_METHODS):
            return None
        operands = [self.visit(operand) for operand in list_arguments(node)]
        if self.is_audit:
            return ast.Call(ast.Name("hanoi_audit", ast.Load()), operands, [])
        return ast.Tuple(operands, ast.Load())

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        replacement = self.replace_print(node.value)
        return ast.Expr(replacement) if replacement else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        replacement = self.replace_print(node)  # within an expression, its value must stay None
        if replacement is None:
            return self.generic_visit(node)
        return ast.IfExp(replacement, ast.Constant(None), ast.Constant(None))


def walk_reachable(roots: list[ast.AST], functions: dict[str, ast.AST]) -> Iterator[ast.AST]:
    """Yields the nodes of `roots`, and of every function and class that they name, transitively."""
    remaining = dict(functions)
    pending = list(roots)
    while pending:
        for node in ast.walk(pending.pop()):
            yield node
            if get_name(node) in remaining:
                pending.append(remaining.pop(get_name(node)))


def list_changed_names(nodes: Iterable[ast.AST], is_top_level: bool) -> set[str]:
    """Returns the global variables that `nodes` may assign or mutate."""
    names: set[str] = set()
    for node in nodes:
        target = node.func if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) else node
        if isinstance(node, ast.Global):
            names.update(node.names)
        elif target is not node or isinstance(getattr(node, "ctx", None), ast.Store):
            root = target
            while isinstance(root, (ast.Attribute, ast.Subscript)):
                root = root.value
            if is_top_level or root is not target:
                names.add(get_name(root))
    return names


def list_global_reads(definition: ast.AST) -> set[str]:
    nodes = list(ast.walk(definition))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local_names = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    local_names |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return {node.id for node in names} - (local_names - declared)


def keep_definitions(program: ast.Module, call: ast.Module) -> list[str]:
    """Removes each top-level statement that interacts, solves, or depends on a removed one."""
    functions: dict[str, ast.AST] = {
        node.name: node for node in ast.walk(program) if isinstance(node, (*FUNCTION_TYPES, ast.ClassDef))
    }
    solving_names = {name for name, node in functions.items() if isinstance(node, FUNCTION_TYPES)}
    used = [node for node in walk_reachable([call], functions) if isinstance(node, FUNCTION_TYPES)]
    unused = {name: node for name, node in functions.items() if node not in used}
    modules = {
        (alias.asname or alias.name).split(".")[0]
        for node in ast.walk(program)
        if isinstance(node, ast.Import)
        for alias in node.names
    }
    changed_lines: dict[str, int] = {}
    assigned_names: set[str] = set()
    kept: list[ast.stmt] = []
    for statement in program.body:
        nodes = list(ast.walk(statement))
        called_names = {get_name(node.func) for node in nodes if isinstance(node, ast.Call)}
        names = {get_name(node) for node in nodes if not isinstance(getattr(node, "ctx", None), ast.Store)}
        is_skipped = called_names & solving_names or names & (INTERACTIVE_NAMES | assigned_names)
        if isinstance(statement, DEFINITION_TYPES) or not is_skipped:
            kept.append(statement)
            continue
        assigned_names |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        indirect = [node for node in walk_reachable([statement], unused) if node not in nodes]
        for name in list_changed_names(nodes, True) | list_changed_names(indirect, False):
            changed_lines.setdefault(name, statement.lineno)
    program.body = kept

    needed = set().union(*map(list_global_reads, [call, *used])) - modules - {"n"}
    needed -= {node.id for node in ast.walk(call) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return [
        f"The call uses the global `{name}`, which line {line} changes. That line is not run"
        for name, line in changed_lines.items()
        if name in needed
    ]


def write_code(path: Path, suffix: str, transformer: ast.NodeTransformer) -> list[str]:
    program = ast.parse(path.read_bytes(), str(path))
    call = ast.parse(os.environ.get("HANOI_CALL", "").strip(), "CALL")
    notes = keep_definitions(program, call) if call.body else []
    program, call = (ast.fix_missing_locations(transformer.visit(tree)) for tree in (program, call))
    last = call.body[-1] if call.body else None
    value = ast.parse("None", mode="eval")
    if isinstance(last, ast.Expr):
        value.body = last.value
        call.body.pop()
    code = (
        compile(program, str(path), "exec", dont_inherit=True),
        compile(call, "CALL", "exec", dont_inherit=True),
        compile(value, "CALL", "eval", dont_inherit=True),
    )
    Path(f"{path}.{suffix}").write_bytes(marshal.dumps(code))
    return notes


def main() -> None:
    is_silent = sys.argv[1] == "silent"
    path, *modules = map(Path, sys.argv[2:])
    sys.tracebacklimit = 0
    for note in write_code(path, "code", Silencer(False) if is_silent else ast.NodeTransformer()):
        print(note)
    if not is_silent:
        return
    write_code(path, "audit", Silencer(True))
    for module in modules:
        for suffix, is_audit in ((".audit", True), ("", False)):
            tree = Silencer(is_audit).visit(ast.parse(module.read_bytes(), str(module)))
            Path(f"{module}{suffix}").write_text(ast.unparse(ast.fix_missing_locations(tree)), "utf-8")


if __name__ == "__main__":
    main()
