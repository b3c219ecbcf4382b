"""A whole test: find the conventions, try many layouts, and report on a pass or a failure."""

import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from core.errors import LabError
from core.tester import finding, verdicts
from core.tester.probing import Prober, Told
from core.tester.report import Report
from core.tester.sitting import TRIED_BY, Sitting
from core.tester.source import Source
from core.tester.subject import Subject


def examine(
    file: Path | None,
    name: str,
    told: Told,
    clock: Callable[[], float],
    progress: Callable[[float], object] = lambda share: None,
) -> Report:
    """Test the function of that name in a file or, with no file, the command of that name."""
    if file and not os.path.isfile(file):
        raise LabError(f"there is no file {file}")
    with closing(Subject(file, name, clock)) as subject:
        subject.start()
        prober = Prober(subject, Source(file), told)
        conventions, untried = finding.find(prober)
        sitting = Sitting(prober, conventions, progress)
        if sitting.passes():
            return verdicts.passed(sitting)
        # Other conventions may fit the probes as well, and make it right.
        failed = sitting.cases[-1][0]
        for fit in prober.fits(untried, until=min(subject.seconds + 1, TRIED_BY)):
            other = Sitting(prober, fit.conventions, progress)
            mends = fit.share == 1 and other.survives(failed, patient=False)
            if mends and other.passes() and len(other.cases) > len(sitting.cases):
                return verdicts.passed(other)
        return verdicts.failed(sitting)
