"""Starts a bot on the host's own Python. A function's views and answers become lines on standard input and output."""

import json
import os
import random
import sys
import time
import types

from .answer import render, take_turn_of

HOME = "/tmp/bot"


def main(style, entry):
    follow_seed(int(os.environ["HILLTOP_SEED"]))
    time.clock = time.process_time  # Python 3.8 removed it, and older bots pace themselves by it.
    path = os.path.join(HOME, entry)
    sys.argv = [entry]
    try:
        play_function(path) if style == "function" else play_program(path)
    except Exception as error:
        report(error)


def follow_seed(seed):
    """NumPy takes its first seeds from `os.urandom`, so this seeds it too, without importing it."""
    os.urandom = random._urandom = random.Random(seed + 1).randbytes
    plain_seed = random.Random.seed
    random.Random.seed = lambda self, a=None, version=2: plain_seed(self, os.urandom(16) if a is None else a, version)
    random.seed = random._inst.seed
    random.seed()


def play_program(path):
    sys.stdout.reconfigure(line_buffering=True)
    load(path, "__main__")


def play_function(path):
    # Whatever the bot prints is its log, so the answers get a descriptor of their own.
    answers = open(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    kit = vars(sys.modules.setdefault("_hilltop.kit", types.ModuleType("_hilltop.kit")))
    with open(os.path.join(HOME, ".hilltop/built/kit.py"), "rb") as file:
        exec(compile(file.read(), "<kit>", "exec"), kit)
    wrap_view = kit.get("wrap_view", lambda view: view)
    name = os.path.splitext(os.path.basename(path))[0]
    take_turn = take_turn_of(load(path, "bot" if name == "__main__" else name), kit)
    for line in sys.stdin.buffer:
        answer = take_turn(wrap_view(json.loads(line)))
        answers.write(f"{render(answer)}\n".encode(errors="backslashreplace"))


def load(path, name):
    folders = list(dict.fromkeys([os.path.dirname(path), HOME]))
    sys.path[:1] = folders
    # A bot's own random.py comes before the library's, as it would if we had imported nothing.
    for file in [file for folder in folders for file in os.listdir(folder) if file.endswith(".py")]:
        sys.modules.pop(file.removesuffix(".py"), None)
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = path
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), vars(module))
    return module


def report(error):
    """Prints the entrant's own frames, and none of ours."""
    from .fault import fault_of

    print(fault_of(error)["stack"], file=sys.stderr, flush=True)
    os._exit(1)
