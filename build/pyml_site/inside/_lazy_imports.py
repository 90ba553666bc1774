"""Defers imports until their name is first used. Bytecode from lazy_compiler.py calls this.

A module with such imports gets a class of its own, with a descriptor for each. Python prefers the
module's own variables to these, so after its first use a name is as fast as any other.
"""

import sys

TYPE_CHECKING = False  # Python starts with this module, before it has imported any other.
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any
else:
    ModuleType = type(sys)

get_namespace = vars(ModuleType)["__dict__"].__get__


class LazyModule(ModuleType):
    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        # A dataclass reads its module's variables for its methods, which use none of them.
        if sys._getframe(1).f_globals.get("__name__") != "dataclasses":
            for name in _list_deferred_names(self):
                getattr(self, name)
        return get_namespace(self)  # type: ignore[no-any-return]

    def __dir__(self) -> list[str]:
        variables = get_namespace(self)
        return list(variables["__dir__"]() if "__dir__" in variables else list_names(self))

    def __delattr__(self, name: str) -> None:
        if name in _list_deferred_names(self):
            get_namespace(self).setdefault(name)
            delattr(type(self), name)
        super().__delattr__(name)


class LazyImport:
    """`from <source> import <member> as <name>` or, without a member, `import <source>`."""

    __slots__ = ("member", "name", "source")

    def __init__(self, name: str, source: str, member: str) -> None:
        self.name, self.source, self.member = name, source, member

    def __get__(self, module: ModuleType, _: type) -> Any:
        if module is None:
            return self
        try:
            value = self._load()
        except AttributeError as error:  # `getattr` would treat it as a missing attribute.
            raise ImportError(f"cannot import {self.name!r} from {self.source!r}") from error
        return get_namespace(module).setdefault(self.name, value)

    def _load(self) -> Any:
        __import__(self.source)
        source = sys.modules[self.source]
        if not self.member:
            return source
        __import__(self.source, fromlist=[self.member])
        if hasattr(source, self.member):
            return getattr(source, self.member)
        return sys.modules[f"{self.source}.{self.member}"]  # It is still being imported.


def defer_import(module: ModuleType, source: str, *imports: tuple[str, str]) -> None:
    """Replace an import statement. Each of `imports` is (variable name, member of `source`)."""
    variables = get_namespace(module)
    loaded = sys.modules.get(source)
    members = get_namespace(loaded) if isinstance(loaded, ModuleType) else {}
    for name, member in imports:
        if member in members or (members and not member):
            variables[name] = members[member] if member else loaded
            continue
        if type(module) is ModuleType:
            module.__class__ = type("module", (LazyModule,), {})
        variables.pop(name, None)
        setattr(type(module), name, LazyImport(name, source, member))


def defer_submodules(package: ModuleType, *names: str) -> None:
    """Define submodules as lazy attributes of `package`, as an eager import would set them."""
    for name in names:
        if name not in get_namespace(package) and name not in vars(type(package)):
            defer_import(package, f"{package.__name__}.{name}", (name, ""))


def require_loaded(name: str) -> None:
    if name not in sys.modules:
        raise ImportError(name)


def list_names(module: ModuleType) -> list[str]:
    return sorted({*get_namespace(module), *_list_deferred_names(module)})


def _list_deferred_names(module: ModuleType) -> list[str]:
    return [name for name, entry in vars(type(module)).items() if type(entry) is LazyImport]
