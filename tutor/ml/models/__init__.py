"""The models. Each file here defines one subclass of Model, named as the file is; a plug-in can add more."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from tutor.ml.model import Model

DEFAULT_MODEL = "polynomial"

_BUNDLED = sorted(
    (path.stem for path in Path(__file__).parent.glob("[a-z]*.py")), key=lambda name: (name != DEFAULT_MODEL, name)
)
_ADDED: dict[str, type[Model]] = {}
_FILES: dict[type[Model], str] = {}


def model_names() -> tuple[str, ...]:
    """List the models, the default first."""
    return (*_BUNDLED, *_ADDED)


def model_named(name: str) -> type[Model]:
    """Find one of `model_names`. Only its own module is imported, so that launching doesn't pay for the rest."""
    if name in _ADDED:
        return _ADDED[name]
    (model,) = models_in(import_module(f"{__name__}.{name}"))
    return model


def models_in(module: ModuleType) -> list[type[Model]]:
    """List the subclasses of Model that a module defines and gives a name."""
    classes = [value for value in vars(module).values() if isinstance(value, type) and issubclass(value, Model)]
    return [each for each in dict.fromkeys(classes) if each.__module__ == module.__name__ and "name" in vars(each)]


def add_model(model: type[Model], file: str) -> None:
    """Offer a plug-in's model."""
    _ADDED[model.name] = model
    _FILES[model] = file


def added_models() -> tuple[object, ...]:
    """Give a value that changes whenever a plug-in adds a model."""
    return tuple(_ADDED.values())


def plugin_file_of(model: type[Model]) -> str:
    """Name the plug-in that a model came from; empty for a bundled one."""
    return _FILES.get(model, "")
