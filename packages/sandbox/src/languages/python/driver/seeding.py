"""Seeds `random` when a bot first imports it, so that a bot that never does is known to play without chance."""

import random
import statistics
import sys
from importlib.machinery import ModuleSpec

#: Loaded, but not in sys.modules until they are asked for.
held = {module.__name__: sys.modules.pop(module.__name__) for module in (random, statistics)}


class Importer:
    is_seeded = False

    def find_spec(self, name, path, target=None):
        return ModuleSpec(name, self) if name in held else None

    def create_module(self, spec):
        return held[spec.name]

    def exec_module(self, module):
        if not self.is_seeded:
            self.is_seeded = True
            random.seed()


sys.meta_path.insert(0, Importer())
