"""Builds the kernels, side by side. Without a C compiler, the install goes ahead without them."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SHARED = "core._cython"
"""Cython's own support code is compiled once, into this module, and not into every kernel."""
LIMITS = ("max-inline-insns-single", "large-function-growth", "large-stack-frame-growth")

# Fused arithmetic rounds differently, and a kernel must give the very numbers that Python does.
flags = ["-ffp-contract=off", "-fno-math-errno", "-g0"]
# A search's small steps belong inside its loop, which GCC would by itself think too large.
tuning = [f"--param={limit}=2000" for limit in (*LIMITS, "inline-unit-growth")]


class BuildKernels(build_ext):
    def build_extensions(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        print(f"Compiling {len(sources)} kernels, {self.parallel} at a time", flush=True)
        translated = cythonize(
            self.extensions,
            build_dir="build/cython",
            nthreads=self.parallel,
            compiler_directives={"binding": False},
            shared_utility_qualified_name=SHARED,
        )
        for extension, made in zip(self.extensions, translated, strict=True):
            extension.sources = made.sources
        super().build_extensions()


def module(name: str, files: list[str], own_flags: list[str]) -> Extension:
    given = [] if sys.platform == "win32" else flags + own_flags
    return Extension(name, files, extra_compile_args=given, optional=True)


sources = [file for package in ("core", "game") for file in Path(package).rglob("*.pyx")]
sources.sort(key=lambda file: -file.stat().st_size)  # The longest begin first, so all end together.
kernels = [module(".".join(it.with_suffix("").parts), [it.as_posix()], tuning) for it in sources]

if __name__ == "__main__":
    setup(ext_modules=[*kernels, module(SHARED, [], ["-O1"])], cmdclass={"build_ext": BuildKernels})
