"""Reading a `panel` block."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from tutor.core.errors import TutorError, unknown
from tutor.core.experiment import Experiment
from tutor.core.expression import parse_condition
from tutor.core.knobs import Dial, choice_named
from tutor.core.numbers import read_share
from tutor.course.block import Block
from tutor.course.panel import Claim, Panel, plain_panel
from tutor.experiments import DEFAULT, experiment_named
from tutor.experiments.plugin_guard import plugin_files

MAX_SEEDS = 1000


def read_panel(block: Block) -> Panel | None:
    """Read a step's panel. None if its experiment, model or world is at fault, for then nothing can be judged."""
    panel = _chosen_panel(block)
    if panel is None:
        return None
    if block.has("knobs"):
        panel = replace(panel, wanted_knobs=block.texts("knobs"))
    knobs = {name: knob for each in reversed(panel.reachable()) for name, knob in each.knobs.items()}
    metrics = {name for each in panel.reachable() for name in each.experiment.metrics}
    block.faults += [
        unknown("knob", name, knobs, block.place("knobs")) for name in panel.wanted_knobs or () if name not in knobs
    ]
    dials = {name: knob for name, knob in knobs.items() if isinstance(knob, Dial) and name != "seed"}
    panel = replace(
        panel,
        ranges=_read_ranges(block, dials),
        wanted_metrics=read_names(block, "print", "metric", sorted(metrics)) if block.has("print") else None,
        axes=dict(_read_limits(block, "axes", "chart", ("picture", "risks"))),
    )
    start = {name: knob.nearest(panel.settings[name]) for name, knob in panel.knobs.items()}
    panel = replace(panel, settings=start | panel.read_settings(block, "set"))
    with block.noting("along"):
        if along := block.text("along"):
            panel = replace(panel, along=panel.accept_along(along))
    with block.noting("select"):
        if selected_knob := block.text("select"):
            panel = replace(panel, selected=choice_named("knob on screen", selected_knob, [*panel.shown, "seed"]))
    claims = [claim for table in block.tables("claims") if (claim := _read_claim(table, panel))]
    block.close(misplaced={name: f"it is a knob, so write set = {{ {name} = ... }}" for name in knobs})
    return replace(panel, claims=tuple(claims))


def _chosen_panel(block: Block) -> Panel | None:
    """Give the panel of the block's experiment, model and world, with its other knobs at their defaults."""
    known_faults = len(block.faults)
    with block.noting("plugin"):
        _require_plugin(block.text("plugin"))
    experiment = _read_experiment(block) if len(block.faults) == known_faults else None
    if experiment is None or len(block.faults) > known_faults:
        return None
    given = block.get("set", dict, dict[str, Any]())
    if "data" in given:
        block.fault("set", "'data' is not a knob", 'put data = "..." on a line of its own, outside `set`')
        return None
    with block.noting("set"):
        selectors = {name: given[name] for name in experiment.selectors if name in given}
        selected = plain_panel(experiment).accept(experiment.defaults(), selectors)
        chosen = experiment.variant(selected)
        return Panel(experiment=chosen, settings={**chosen.defaults(), **selected})
    return None


def read_names(block: Block, key: str, what: str, known: Collection[str]) -> tuple[str, ...]:
    """Read a list of names, less those that are unknown."""
    names = block.texts(key)
    block.faults += [unknown(what, name, known, block.place(key)) for name in names if name not in known]
    return tuple(name for name in names if name in known)


def _require_plugin(name: str) -> None:
    """Say that a plug-in is needed, unless it is loaded. A lesson can never load one itself."""
    if name and PurePath(name).name not in [PurePath(file).name for file in plugin_files()]:
        raise TutorError(f"this lesson needs the plug-in {name}", "if you trust it, add --plugin and its path")


def _read_experiment(block: Block) -> Experiment | None:
    name = block.text("experiment", required="experiment" in block.values) or DEFAULT
    if block.has("data"):
        from tutor.course.panel_table import experiment_on_table  # the table reader is slow to import

        return experiment_on_table(block, name)
    with block.noting("experiment"):
        return experiment_named(name)
    return None


def _read_limits(
    block: Block, key: str, what: str, known: Collection[str]
) -> Iterator[tuple[str, tuple[float, float]]]:
    for name, limits in block.get(key, dict, dict[str, Any]()).items():
        match limits:
            case _ if name not in known:
                block.faults.append(unknown(what, name, known, block.place(key)))
            case [int() | float() as low, int() | float() as high] if -1e300 < low < high < 1e300:
                yield name, (low, high)
            case _:
                block.fault(key, f"the range of {name} is not a pair of rising numbers", "write [low, high]")


def _read_ranges(block: Block, dials: dict[str, Dial]) -> dict[str, tuple[float, float]]:
    ranges = {}
    for name, limits in _read_limits(block, "ranges", "numeric knob", dials):
        with block.noting("ranges"):
            stops = dials[name].within(*limits).stops
            ranges[name] = stops[0], stops[-1]
    return ranges


def _read_claim(block: Block, panel: Panel) -> Claim | None:
    known_faults = len(block.faults)
    holds = panel.read_expression(block, "holds", parse_condition)
    before = panel.read_settings(block, "before")
    at = panel.read_settings(block, "at", start={**panel.settings, **before})
    needed, tried = block.parsed("seeds", _read_seeds, required=False) or (1, 1)
    if holds is None or len(block.faults) > known_faults:
        return None
    return Claim(holds, before, at, needed, tried)


def _read_seeds(text: str) -> tuple[int, int]:
    if share := read_share(text, MAX_SEEDS):
        return share
    raise TutorError(f"seeds = '{text}' is not a share", f'write one like "9/10", of at most {MAX_SEEDS} seeds')
