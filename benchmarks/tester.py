"""Tests every search in tests/searches at full size, and prints its verdict, cause and time.

    python -m benchmarks.tester

It fails if a verdict or a cause is not the one expected, or if a test takes over 20 s.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

from tests.searches import EXPECTED

SEARCHES = Path(__file__).parents[1] / "tests" / "searches"
MOST_SECONDS = 20


def tested(name: str) -> tuple[dict, float]:
    """Return a result, and the seconds that the whole command took."""
    command = [sys.executable, "-m", "game", "test", SEARCHES / f"{name}.py", "--json"]
    began = time.perf_counter()
    said = subprocess.run(command, capture_output=True, check=False).stdout
    refused = {"verdict": "not-tested", "tried": 0, "cause": None}
    return json.loads(said) if said else refused, time.perf_counter() - began


def report() -> bool:
    print("\n| search | verdict | tried | seconds | cause |\n|" + " --- |" * 5)
    unexpected, slowest = [], 0.0
    for name, (verdict, cause) in EXPECTED.items():
        result, seconds = tested(name)
        said, slowest = result["cause"] or "", max(slowest, seconds)
        if result["verdict"] != verdict or (cause not in said if cause else said):
            unexpected.append(name)
        figures = f"{result['tried']:,} | {seconds:.1f}"
        print(f"| {name} | {result['verdict']} | {figures} | {said} |", flush=True)
    print(
        f"\nThe slowest took {slowest:.1f} s. Not as expected: {', '.join(unexpected) or 'none'}."
    )
    return not unexpected and slowest < MOST_SECONDS


if __name__ == "__main__":
    sys.exit(0 if report() else 1)
