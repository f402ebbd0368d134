"""Finding the techniques, and choosing among them. This is the only place where a model's size matters."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from planact import techniques
from planact.errors import PlanactError
from planact.loop.hooks import Technique
from planact.settings import Settings

_PRESETS = {"tiny": 3, "small": 10}
"""Each is for models below so many billion parameters. Larger ones, and those of unknown size, get no technique."""
STEPS = ("read", "hop", "query", "calculate", "select", "write", "reread")
"""The kinds of step in `planact.steps` that can be switched off. The nodes of the graph take them, with no hook."""


class _Step(Technique):
    presets = ("tiny", "small")


@cache
def known() -> dict[str, Technique]:
    """In the order that they run, each under its file's name."""
    modules = [import_module(f"{techniques.__name__}.{found.name}") for found in iter_modules(techniques.__path__)]
    names = {module.__name__: module.__name__.rpartition(".")[2] for module in modules}
    kinds = sorted(Technique.__subclasses__(), key=lambda kind: (kind.order, kind.__module__))
    hooks = {names[kind.__module__]: kind() for kind in kinds if kind.__module__ in names and kind is not _Step}
    return hooks | dict.fromkeys(STEPS, _Step())


def choose(settings: Settings, billions: float | None = None) -> tuple[str, ...]:
    """The names that the `techniques` setting stands for. To only take some away is to take them from `auto`."""
    wanted = settings.techniques
    removed = {name[1:] for name in wanted if name.startswith("-")}
    added = {name for name in wanted if not name.startswith("-")} or ({"auto"} if removed else set())
    if unknown := (removed | added - {"auto", "none"}) - known().keys():
        raise PlanactError(
            f'There is no technique "{min(unknown)}". Give auto, none, or some of: {", ".join(sorted(known()))}.'
        )
    preset = next((name for name, limit in _PRESETS.items() if billions and billions < limit), None)
    if "auto" in added:
        added |= {name for name, technique in known().items() if preset in technique.presets}
    if settings.offer_facts is not None:
        (added if settings.offer_facts else removed).add("remembered_facts")
    return tuple(name for name in known() if name in added - removed)
