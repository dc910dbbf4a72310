"""The build: checks the syntax of the entry file and of what it imports, and finds the bot's style."""

import ast
import os
import symtable
import traceback
import warnings

from .fault import HOME, own_path

OUTPUT_CHARS = 4000


def check(entry):
    warnings.simplefilter("ignore")
    roots = [os.path.dirname(entry), HOME]
    paths = [entry]
    # An import in a function, an `if` or a `try` may never run, so only the others can reject a bot.
    certain = {entry}
    exporters = {entry}
    has_take_turn = is_reader = False
    for path in paths:
        with open(path, "rb") as file:
            source = file.read()
        try:
            tree = ast.parse(source, path)
            compile(source, path, "exec")
        except SyntaxError as error:
            if path in certain:
                return {"problem": problem_in(own_path(path), error)}
            continue
        scope = symtable.symtable(source, path, "exec")
        has_take_turn |= path in exporters and binds(scope, "take_turn")
        is_reader |= reads_stdin(tree, scope)
        for node in ast.walk(tree):
            for found in imported_files(node, path, roots):
                if path in certain and node in tree.body:
                    certain.add(found)
                if path in exporters and node.names[0].name == "*":
                    exporters.add(found)
                if found not in paths:
                    paths.append(found)
    return {"style": "function" if has_take_turn and not is_reader else "program"}


def binds(scope, name):
    return name in scope.get_identifiers() and scope.lookup(name).is_local()


def reads_stdin(tree, scope):
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr="stdin" | "__stdin__") | ast.alias(name="stdin" | "fileinput"):
                return True
            case ast.Call(func=ast.Name(id="open"), args=[ast.Constant(value=0 | "/dev/stdin"), *_]):
                return True
            case ast.Call(func=ast.Name(id="input")) if not binds(scope, "input"):
                return True
    return False


def imported_files(node, importer, roots):
    match node:
        case ast.Import(names=aliases):
            names = [alias.name for alias in aliases]
        case ast.ImportFrom(module=module, names=aliases, level=level):
            names = [f"{module}.{alias.name}" if module else alias.name for alias in aliases]
            if level:
                roots = [os.path.normpath(importer + "/.." * level)]
        case _:
            return
    for name in names:
        parts = name.split(".")
        for length in range(1, len(parts) + 1):
            stems = [os.path.join(root, *parts[:length]) for root in roots]
            files = [stem + ending for stem in stems for ending in ("/__init__.py", ".py")]
            yield from [file for file in files if own_path(file) and os.path.isfile(file)][:1]


def problem_in(file, error):
    error.filename = file
    place = {"line": error.lineno, "column": error.offset}
    return {
        "message": f"{file}:{error.lineno}: {error.msg}" if error.lineno else f"{file}: {error.msg}",
        "file": file,
        "output": "".join(traceback.format_exception_only(error))[:OUTPUT_CHARS],
        **{key: value for key, value in place.items() if value and value > 0},
    }
