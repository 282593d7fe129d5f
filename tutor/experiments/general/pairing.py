"""A model paired with a kind of world. The pair decides a general experiment's knobs and metrics."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

from tutor.core.errors import TutorError
from tutor.core.experiment import Experiment
from tutor.core.knobs import Dial, Knob, Settings, Switch, choice_named
from tutor.core.plots import axis_along
from tutor.core.points_knob import changes_of
from tutor.core.standard_knobs import SEED
from tutor.core.view import Axis, View
from tutor.experiments.general.worlds import WorldChoice
from tutor.experiments.plugin_guard import NEEDS_A_PLUGIN, blaming
from tutor.ml.model import Model
from tutor.ml.models import DEFAULT_MODEL, added_models, model_named, model_names, plugin_file_of
from tutor.ml.path import Sizes
from tutor.ml.world import World


@dataclass(frozen=True)
class ModelKnob(Switch):
    """The name of a model, which may be a plug-in's."""

    def accept(self, value: object) -> str:
        try:
            return choice_named(self.name, str(value), self.stops)
        except TutorError as error:
            raise error.adding(NEEDS_A_PLUGIN) from None


@dataclass(frozen=True, kw_only=True)
class Situation:
    """What one set of settings asks for."""

    model: Model
    world: World
    n: int
    knob: Dial  # the model's size knob
    size: float
    sizes: Sizes  # the knob's stops, and the present size if that lies between them

    @property
    def here(self) -> int:
        return self.sizes.index(self.size)

    @property
    def axis(self) -> Axis:
        return axis_along(self.knob)


@dataclass(frozen=True, eq=False)
class Pairing:
    """`example` is a world of the kind, from which the declarations are read."""

    model: Model
    worlds: WorldChoice
    kind: Settings
    top_degree: int | None = None  # an experiment may allow less than the model does

    @cached_property
    def example(self) -> World:
        defaults = {knob.name: knob.default for knob in self.worlds.knobs(self.kind)}
        return self.worlds.world({**defaults, "model": self.model.name, "noise": 0.0, "seed": SEED.default})

    @cached_property
    def size_knob(self) -> Dial:
        knob = self.model.size_in(self.example)
        return knob.at_most_within(0, self.top_degree) if self.top_degree and knob.name == "degree" else knob

    @property
    def n_knob(self) -> Dial:
        return self.example.n_knob.at_most_within(1, self.model.most_points_in(self.example))

    @property
    def featured(self) -> tuple[str, ...]:
        """The knobs that a step shows unless it names its own: a plug-in's further ones, and a table's columns."""
        knobs = (*self.model.knobs, *self.worlds.knobs(self.kind))
        return tuple(knob.name for knob in knobs if knob.name not in self.kind)

    def knobs(self, n: Dial, *own: Knob) -> tuple[Knob, ...]:
        """List all the knobs, an experiment's `own` among them. A degree sits third, even if it is not the size."""
        model_knobs = sorted((self.size_knob, *self.model.knobs_in(self.example)), key=lambda one: one.name != "degree")
        model = ModelKnob("model", "what is fitted", self.model.name, model_names())
        return (n, self.example.noise_knob, *model_knobs, *own, model, *self.worlds.knobs(self.kind), SEED)

    def situation(self, settings: Settings) -> Situation:
        """Build the model and the world. Raises TutorError if they don't go together."""
        model, world = type(self.model)(settings), self.worlds.world(settings)
        if objection := model.objection(world):
            raise TutorError(objection, self._remedy(world))
        if edits := changes_of(settings):
            world = world.edited(edits)
        knob = self.size_knob
        size = settings[knob.name]
        sizes = tuple(knob.stops) if size in knob.stops else tuple(sorted((*knob.stops, size)))
        return Situation(model=model, world=world, n=settings["n"], knob=knob, size=size, sizes=sizes)

    def _remedy(self, world: World) -> str:
        suited = [name for name in model_names() if not model_named(name)().objection(world)]
        return ("change the target, or " if self.kind else "") + f"use {', '.join(suited)}"


Describe = Callable[[Pairing], Experiment]


def general_experiment(describe: Describe, worlds: WorldChoice) -> Experiment:
    """Build an experiment that takes any model in any of these worlds, from what it is for each pairing."""
    return _rebuilt(describe, worlds, {})


def _rebuilt(describe: Describe, worlds: WorldChoice, settings: Settings) -> Experiment:
    kind = tuple(worlds.kind(settings).items())
    return _variant(describe, worlds, settings.get("model", DEFAULT_MODEL), kind, added_models())


@lru_cache(maxsize=128)
def _variant(
    describe: Describe, worlds: WorldChoice, name: str, kind: tuple[tuple[str, str], ...], added: object
) -> Experiment:
    """Build one pairing's experiment. `added` is only part of the key, since plug-ins add to the knob `model`."""
    model = model_named(name)
    file = plugin_file_of(model)
    with blaming(file):
        built = describe(Pairing(model(), worlds, dict(kind)))

    def blamed(run: Callable[[Settings], Iterator[View]], settings: Settings) -> Iterator[View]:
        with blaming(file):
            yield from run(settings)

    def recipe(settings: Settings) -> str:
        with blaming(file):
            return built.recipe(settings) if built.recipe else ""

    return replace(
        built,
        run=partial(blamed, built.run),
        run_for_risks=partial(blamed, built.run_for_risks) if built.run_for_risks else None,
        recipe=recipe if built.recipe else None,
        always_shown=(model.size.name,),
        selectors=("model", *dict(kind)),
        rebuild=lambda settings: _rebuilt(describe, worlds, settings),
    )
