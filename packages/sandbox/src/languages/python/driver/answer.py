"""How a function bot answers: which function gives the answer, and what that is as text."""

from json.encoder import encode_basestring
from math import isfinite
from types import FunctionType

MAX_DEPTH = 64
MAX_EXACT = 2**53
SHOWN_CHARS = 200


def take_turn_of(module, kit):
    """A take_turn that takes just a view plays as it is, even where the kit adapts other entries."""
    take_turn = vars(module).get("take_turn")
    if "wrap_bot" in kit and (not callable(take_turn) or needs_several_arguments(take_turn)):
        return kit["wrap_bot"](module)
    if callable(take_turn):
        return take_turn
    raise NameError("There is no function named take_turn.")


def needs_several_arguments(function):
    return isinstance(function, FunctionType) and function.__code__.co_argcount - len(function.__defaults__ or ()) > 1


def render(value, parents=()):
    """JSON where that is faithful, and otherwise something that no JSON parser takes."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return int.__repr__(value) if abs(value) <= MAX_EXACT else "(an integer beyond 2**53)"
    if isinstance(value, float):
        return float.__repr__(value) if isfinite(value) else f"float('{value}')"
    if isinstance(value, str):
        return encode_basestring(value)
    if type(value).__module__ in ("numpy", "torch") and hasattr(value, "tolist"):
        return render(value.tolist(), parents)
    if not isinstance(value, (list, tuple, dict)):
        return describe(value)
    if id(value) in parents:
        return "(circular)"
    if len(parents) >= MAX_DEPTH:
        return "(too deep)"

    parents = (*parents, id(value))
    if isinstance(value, dict):
        # No JSON parser takes a key that isn't a string.
        pairs = [f"{render(key, parents)}: {render(item, parents)}" for key, item in value.items()]
        return "{" + ", ".join(pairs) + "}"
    return "[" + ", ".join([render(item, parents) for item in value]) + "]"


def describe(value):
    """Never a bare repr, which could pass for JSON."""
    name = type(value).__name__
    if isinstance(value, (set, frozenset, range, bytes, complex)):
        return f"{name} {value!r:.{SHOWN_CHARS}}".replace("\n", " ")
    return f"an object of type {name!r}"
