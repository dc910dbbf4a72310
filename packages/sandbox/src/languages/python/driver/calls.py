"""Plays a bot that acts through calls. The kit is JavaScript, behind the device /dev/calls."""

import builtins
import json
import os
import sys
from dis import Bytecode
from itertools import takewhile
from types import SimpleNamespace

from .fault import fault_of, report

RETURNED, REFUSED, NEXT_TURN = range(3)
RECURSION_LIMIT = 10_000
# Small enough for Python's quick allocator.
FIRST_READ_BYTES = 448


class TurnOver(BaseException):
    """The referee has ended the turn, and the next has begun."""


def plain(value):
    return list(value) if isinstance(value, (set, frozenset, range)) else repr(value)


encode = json.encoder.c_make_encoder(None, plain, json.encoder.encode_basestring_ascii, None, ":", ",", False, True, True)
decode = json.JSONDecoder().scan_once


def play_calls(run_bot):
    device = os.open("/dev/calls", os.O_RDWR)
    read, write = os.read, os.write

    def receive():
        line = read(device, FIRST_READ_BYTES)
        while line[-1] != 10:
            line += read(device, 65536)
        return decode(line.decode(), 0)[0]

    kit = receive()
    used, limit = kit["counter"]["used"], kit["counter"]["limit"]

    def play_turns():
        nonlocal used
        while True:
            how = "returned"
            try:
                run_bot()
            except TurnOver:
                continue
            except SystemExit:
                pass
            except BaseException as error:
                if isinstance(error, MemoryError) or not kit["errorEndsTurn"]:
                    report(error)
                write(2, f"{fault_of(error)['stack']}\n".encode(errors="replace"))
                how = "error"
            write(device, f'[{used},"{how}"]\n'.encode())
            used = receive()[1]

    def bind(name, params, returns_tuple):
        most = 0 if params == "text" else len(params)

        def call(*args, **named):
            nonlocal used
            if named or len(args) > most or params == "text":
                args = arrange(name, params, args, named)
            write(device, f'[{used},"{name}",{"".join(encode(args, 0)) if args else "[]"}]\n'.encode())
            status, used, value = receive()
            if status == RETURNED:
                return tuple(value) if returns_tuple and value else value
            if status == REFUSED:
                raise TypeError(value)
            frames = list(callers(sys._getframe()))
            if not may_catch(takewhile(lambda frame: frame.f_code is not play_turns.__code__, frames)):
                raise TurnOver
            # The bot could catch that, so this call never returns: the later turns are played on top of it.
            sys.setrecursionlimit(len(frames) + RECURSION_LIMIT)
            play_turns()

        call.__name__ = call.__qualname__ = name
        return call

    def read_locally(name, fixed=None):
        def read_counter():
            nonlocal used
            if used + 1 >= limit:
                return api[name]()
            used += 1
            return fixed or used

        setattr(builtins, name, read_counter)

    api = {name: bind(name, each["params"], each.get("returnsTuple")) for name, each in kit["functions"].items()}
    for name, value in kit["constants"].items():
        api[name] = SimpleNamespace(**value) if isinstance(value, dict) else value
    vars(builtins).update(api)
    if limit:
        read_locally(kit["counter"]["reader"])
    if "limitReader" in kit["counter"]:
        read_locally(kit["counter"]["limitReader"], limit)
    sys.setrecursionlimit(RECURSION_LIMIT)
    play_turns()


def arrange(name, params, args, named):
    if params == "text":
        return [named.get("sep", " ").join(map(str, args))]
    if len(args) > len(params):
        raise TypeError(f"{name}() takes at most {len(params)} arguments, and got {len(args)}")
    rest = params[len(args) :]
    for key in named:
        if key not in rest:
            raise TypeError(f"{name}() got an unexpected keyword argument {key!r}")
    return [*args, *map(named.get, rest)]


def may_catch(frames):
    """Whether one of these frames is within a `try`, a `with` or the like."""
    return any(
        entry.start <= frame.f_lasti < entry.end for frame in frames for entry in Bytecode(frame.f_code).exception_entries
    )


def callers(frame):
    while frame := frame.f_back:
        yield frame
