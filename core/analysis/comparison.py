"""The comparison table: the same layout searched in several ways, and what each may claim."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, inf

from core.layout import SPANNING_TREE, TOUR_HEURISTICS, Layout, Settings
from core.runs.naming import estimate_name, weight_name
from core.runs.run import Run
from core.search.cost import counted, guarantee, within
from core.search.outcome import Halted, Impossible, OverBudget, Refused, Stale
from core.spaces.choosing import methods_for
from core.spaces.table import space_of

FIRST_WEIGHT = 2.0


@dataclass(frozen=True)
class Row:
    label: str
    settings: Settings
    about: str


def row_of(layout: Layout, settings: Settings) -> Row:
    """Return the row for some settings, labelled by their heuristic."""
    own = layout.but(settings=settings)
    dijkstra = own.heuristic_used == "none" and settings.algorithm == "astar"
    label = "None (Dijkstra)" if dijkstra else estimate_name(own)
    return Row(label, settings, space_of(own).heuristic(own).idea)


def table_heuristics(layout: Layout) -> tuple[Sequence[str], str]:
    """Return the heuristics of the table, and the one whose weight the slider sets."""
    space = space_of(layout)
    own = space.comparison.heuristics
    names, usual = own(layout) if own else ([*space.heuristics_of(layout)], layout.usual_heuristic)
    if layout.visits_all:
        return ["none", usual, *TOUR_HEURISTICS], SPANNING_TREE
    return names, usual


def heuristic_rows(layout: Layout, weight: float = FIRST_WEIGHT) -> list[Row]:
    """Return a row for each heuristic at weight 1, then one for the usual heuristic at `weight`."""
    space, settings = space_of(layout), layout.settings
    plain, usual = table_heuristics(layout)
    heavy = layout.but(settings=settings.estimating(usual, weight))
    label = f"{weight_name(heavy)} × {space.heuristic(heavy).name}"
    last = Row(label, heavy.settings, "The heuristic times the weight, which the slider sets.")
    rows = [row_of(layout, settings.estimating(name)) for name in plain]
    return rows if usual == "none" else [*rows, last]


def algorithm_rows(layout: Layout) -> list[Row]:
    """Return the rows that the space chooses or else one for every method that it offers."""
    space, methods, settings = space_of(layout), methods_for(layout), layout.settings
    if not space.comparison.entrants:
        return [
            Row(method.name, replace(settings, algorithm=key), layout.worded(method.idea))
            for key, method in methods.items()
        ]
    rows = []
    for label, key, heuristic in space.comparison.entrants:
        if method := methods.get(key):
            if settings.weight != 1 and method.weighted and heuristic != "none":
                label += f" × {settings.weight:g}"
            own = replace(settings, algorithm=key, heuristic=heuristic or None, formula="")
            idea = method.idea if heuristic in ("", "none") else space.heuristics[heuristic].idea
            rows.append(Row(label, own, idea))
    return rows


def excess(run: Run, shortest: int | None) -> int:
    """Return how much more a run's path costs than a shortest one, or 0 if that is not known."""
    return max(run.found.cost - shortest, 0) if run.found and shortest is not None else 0


def cost_is_steps(run: Run) -> bool:
    return run.found is None or run.found.cost == run.found.steps * run.layout.unit


def other_work(run: Run) -> list[str]:
    """Describe the work that the count of expansions leaves out."""
    amounts = {"scanned": run.scanned, "to prepare": run.preparation.work}
    return [f"{count:,} {what}" for what, count in amounts.items() if count]


def trips_to_pay_off(run: Run, others: Sequence[Run]) -> int | None:
    """Return after how many such trips a run's preparation has saved as much work as it took.

    The saving is against the best of the other runs that are exact and need no preparation.
    """
    plain = [each for each in others if not each.is_prepared]
    exact = [each.expanded for each in plain if each.bound == 1 and each.found]
    if not (run.found and exact and all(each.done for each in plain)) or min(exact) <= run.expanded:
        return None
    return max(ceil(run.preparation.work / (min(exact) - run.expanded)), 1)


def preparation_note(run: Run, others: Sequence[Run]) -> str:
    """Describe in one line the preparation that a search needs."""
    if not run.is_prepared:
        return "No preparation"
    if not run.done:
        return "Preparing…" + (f" {run.progress:.0%}" if run.progress else "")
    trips = trips_to_pay_off(run, others)
    pays = f" · pays off after {counted(trips, 'trip')}" if trips else ""
    return f"{run.preparation.work:,} to prepare{pays}"


def branching(run: Run) -> list[str]:
    """Describe the effective branching factor, if the space reports one."""
    return [f"b* {factor:.2f}"] if (factor := run.figures.get("branching")) else []


def asides(run: Run) -> list[str]:
    """Describe a run's other work, after its weights if they fall round by round."""
    falling = len(run.method.weights(run.layout.settings.weight)) > 1
    return [f"weight {weight_name(run.layout)}", *other_work(run)] if falling else other_work(run)


def promise(run: Run) -> str:
    """Describe a run's guarantee. One that was earned by a check holds only on this layout."""
    among = run.layout.among * (run.bound is not None)
    checked = run.bound == 1 and not space_of(run.layout).heuristic(run.layout).proven
    return "shortest: h was checked here" if checked else guarantee(run.bound) + among


def verdict(run: Run, shortest: int | None) -> str:
    """Say in one line how a run's path compares with the shortest, and what was guaranteed."""
    if isinstance(run.outcome, Stale):
        return f"Stale: {run.outcome.change}"
    if isinstance(run.outcome, Refused):
        return "Cannot search this: click for why"
    if isinstance(run.outcome, Impossible):
        return "No solution"
    if isinstance(run.outcome, Halted):
        return run.outcome.cause.removesuffix(".")
    if isinstance(run.outcome, OverBudget):
        return f"Gave up after {run.outcome.budget:,} events"
    parts = [promise(run)]
    if run.found and run.bound != (best := run.layout.best_bound) and shortest is not None:
        extra, as_short = excess(run, shortest), within(best) if best > 1 else "shortest"
        if run.layout.among and (less := max(shortest - run.found.cost, 0)):
            as_short = f"{run.layout.amount(less)} shorter"
        parts.insert(0, f"{run.layout.amount(extra)} longer" if extra else f"{as_short} here")
    if run.bound not in (None, 1) and 1 < run.preparation.rules.overestimate_factor < inf:
        parts = ["can overestimate", *(part.removesuffix(" the shortest") for part in parts)]
    words = " · ".join(parts)
    return words[0].upper() + words[1:]
