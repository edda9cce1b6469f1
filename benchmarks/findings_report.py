"""The table and the figure of `findings.py`. Every interval is 95%, over desks."""

import numpy as np
from scipy import stats

STEPS = (5, 10, 20, 40)  # placements
PATHS = ("author", "topic", "year", "venue")
FINDINGS = {
    "Weights per cluster": ("whole", ["one set of weights"]),
    "Distance decoder": ("whole", ["inner product"]),
    "All four meta-paths": ("whole", PATHS),
    "Active questions": ("active", ["whole"]),
}
METHODS = {"paper": "Published method", "isle": "Default method"}
LABELS = {"whole": "whole method, random order", "inner product": "inner product (default: linear)"}


def interval(values):
    """The mean along the first axis, and the half-width of its interval."""
    return values.mean(axis=0), stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)


def stacked(desks, variant):
    return np.array([curves[variant] for curves in desks])


def advantage(desks, finding):
    """Paired, against the best rival: over the whole curve, but for questions at ten placements."""
    ours, rivals = FINDINGS[finding]
    rival = max(rivals, key=lambda name: stacked(desks, name).mean())
    gain = stacked(desks, ours) - stacked(desks, rival)
    mean, error = interval(gain[:, STEPS.index(10)] if ours == "active" else gain.mean(axis=1))
    verdict = "holds" if mean > error else "**reversed**" if mean < -error else "**not shown**"
    return f"{mean:+.3f} ± {error:.3f}, {verdict}" + (f" ({rival})" if len(rivals) > 1 else "")


def table(results):
    rows = [["Method", "Desks", *FINDINGS], ["---"] * (2 + len(FINDINGS))]
    for method, kinds in results.items():
        for kind, desks in kinds.items():
            cells = [advantage(desks.values(), finding) for finding in FINDINGS]
            rows.append([METHODS[method], f"{len(desks)} {kind}", *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def draw(results, path):
    from matplotlib.figure import Figure

    figure = Figure((13, 3.2 * len(results)), layout="constrained")
    grid = figure.subplots(len(results), len(FINDINGS), sharex=True, sharey=True, squeeze=False)
    for row, (method, kinds) in zip(grid, results.items(), strict=True):
        desks = [curves for each in kinds.values() for curves in each.values()]
        row[0].set_ylabel(f"{METHODS[method]}\nRecall@6")
        for axes, (finding, (ours, rivals)) in zip(row, FINDINGS.items(), strict=True):
            for variant in (ours, *rivals):
                mean, error = interval(stacked(desks, variant))
                axes.plot(STEPS, mean, marker=".", label=LABELS.get(variant, variant))
                axes.fill_between(STEPS, mean - error, mean + error, alpha=0.2)
            axes.set(xticks=STEPS, xlabel="Placements")
            axes.label_outer()
            if axes in grid[0]:
                axes.set_title(finding)
                axes.legend(fontsize="small", frameon=False, loc="upper left")
    figure.savefig(path, dpi=100)
