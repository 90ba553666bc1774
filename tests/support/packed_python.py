"""Python as the page runs it, from the site's real packs, but in the build's engine."""

from contextlib import ExitStack

from py_mini_racer import JSEvalException

from pyml_site.engine import Engine, create_v8
from support.packs import decompress, read_manifest


class PackedPython:
    """Starts with the core packs and `packs`. `fetched` names the non-core packs installed."""

    def __init__(self, site, *packs):
        self._entries = read_manifest(site)["packs"]
        self._site = site
        self._packs = ["pyml", *packs]
        self._exit_stack = ExitStack()
        self.fetched_packs = set()
        self._start_python()

    def evaluate(self, code):
        """Return the code's `result`. As in the page, a missing pack restarts Python."""
        while True:
            try:
                self._python.run_code(code)
                result = self._python.evaluate("result")
            except JSEvalException:
                if not self._python.get_missing_packs():
                    raise
            if not (missing_packs := self._python.get_missing_packs()):
                return result
            assert missing_packs[0] not in self._installed, "a placeholder names the wrong pack"
            self._packs.append(missing_packs[0])
            self._start_python()

    def _start_python(self):
        self._exit_stack.close()
        self._python = Engine(self._exit_stack.enter_context(create_v8()), self._read("stdlib"))
        self._installed = {"interpreter", "stdlib"}
        for name in self._packs:
            self._install(name)

    def _install(self, name):
        if name not in self._installed:
            self._installed.add(name)
            for dependency in self._entries[name]["needs"]:
                self._install(dependency)
            self._python.install_pack(self._read(name))
            if name not in ("numpy", "pyml") and not name.startswith("lab-"):
                self.fetched_packs.add(name)

    def _read(self, name):
        return decompress(self._site[self._entries[name]["url"]])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._exit_stack.close()
