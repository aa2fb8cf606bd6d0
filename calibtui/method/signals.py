"""What a calibration reads from a run. Fitting and predicting share it, so they cannot drift."""

import math
from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from calibtui.method.consensus import Consensus, agrees, find_consensus
from calibtui.method.kinds import Kind
from calibtui.method.prediction import Run
from calibtui.method.tolerance import DEFAULT_TOLERANCE, Tolerance

FEWEST_ANSWERS = 3
BANDS = ("under 50%", "50 to 70%", "70 to 90%", "90% or more", "all of 3 or 4", "all of 5 or more")
TIERS = ("under 0.5", "0.5 to 0.9", "0.9 or more")
_TIER_EDGES = (0.5, 0.9)
_BAND_EDGES = (0.5, 0.7, 0.9, 1.0)
_FULL_COUNT = 5
# Answers closer than this are as close as identical ones.
_FINEST_SPREAD = 0.01


class Signals(NamedTuple):
    """More of each is never worse, so weights of zero or more keep the chance monotone."""

    agreement: float
    """The log-odds of agreeing, with half a repeat added to each side: ten outweigh three."""
    stability: float
    tightness: float
    """Stability on a log scale, which tells 0.99 from 0.9."""
    completeness: float
    """Minus the share of answers that are missing."""
    second_vendor: float
    third_vendor: float
    """1 if that many vendors agree, and else 0."""


def consensus_of(run: Run) -> Consensus:
    """At the tolerance that the bands were fitted at, whatever the run's own."""
    consensus = find_consensus(run.answers, run.kind, DEFAULT_TOLERANCE, run.against)
    if consensus is None:
        raise ValueError("A run without answers has no prediction.")
    return consensus


def band_of(consensus: Consensus) -> int:
    """An index into BANDS."""
    band = bisect_right(_BAND_EDGES, consensus.agreement)
    return band + (band == len(_BAND_EDGES) and consensus.counted >= _FULL_COUNT)


def is_unanimous(consensus: Consensus) -> bool:
    """Whether every answer is the very same. Refusals are not answers."""
    return consensus.stability == 1


def tier_of(run: Run, consensus: Consensus, most_repeats: int) -> int:
    """An index into TIERS, by stability."""
    # Rounded, so that a change of unit cannot tip a run that is on an edge.
    return bisect_right(_TIER_EDGES, round(_stability(run, consensus, most_repeats), 9))


def signals_of(run: Run, consensus: Consensus, tolerance: float, most_repeats: int) -> Signals:
    """A vendor's repeats past `most_repeats` count as that many, with the same shares."""
    within, vendors = Tolerance(tolerance), run.counted_vendors
    asked = Counter(vendors)
    backing = Counter(
        vendor
        for vendor, answer in zip(vendors, run.answers, strict=False)
        if agrees(answer, consensus.answer, run.kind, within)
    )
    scales = {vendor: min(1.0, most_repeats / count) for vendor, count in asked.items()}
    agreeing = sum(backing[vendor] * scale for vendor, scale in scales.items())
    others = sum((asked[vendor] - backing[vendor]) * scale for vendor, scale in scales.items())
    stability, allies = _stability(run, consensus, most_repeats), vendors_agreeing(asked, backing)
    return Signals(
        math.log((agreeing + 0.5) / (others + 0.5)),
        stability,
        -math.log10(1 - stability + _FINEST_SPREAD),
        -run.missing / (len(run.answers) + run.missing),
        float(allies >= 2),
        float(allies >= 3),
    )


def vendors_agreeing(asked: Counter[str], backing: Counter[str]) -> int:
    """Given how many repeats each vendor has, and how many of those back the answer."""
    return max(1, sum(backing[vendor] * 2 > count for vendor, count in asked.items()))


def _stability(run: Run, consensus: Consensus, most_repeats: int) -> float:
    if consensus.stability is None or consensus.ceiling is None:
        return 0.0
    spread = 1 - consensus.stability
    longest = max(FEWEST_ANSWERS, most_repeats * len(set(run.counted_vendors)))
    if run.kind is not Kind.QUANTITY and len(run.answers) > longest:
        # Entropy is divided by ln(count), so one split looks ever more stable as repeats grow.
        spread *= math.log(len(run.answers)) / math.log(longest)
    return min(1.0, max(0.0, 1 - spread))
