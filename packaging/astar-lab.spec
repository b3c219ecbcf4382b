# One PyInstaller spec for all three systems. Run it from the top of a checkout in which the
# project has been installed with `pip install -e .`, which also builds the compiled search.
import sys
from pathlib import Path

ROOT = Path(SPECPATH).parent
sys.path[:0] = [str(ROOT), SPECPATH]

import icon
import macos
import notices
import unused

from core.files import opening
from game import __version__

KERNELS = [
    ".".join(source.relative_to(ROOT).with_suffix("").parts)
    for source in (*ROOT.glob("core/**/*.pyx"), *ROOT.glob("game/**/*.pyx"))
] + ["core._cython" for _ in ROOT.glob("core/_cython.*")]
made = Path(workpath)

analysis = Analysis(
    [str(ROOT / "game" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=["assets", "layouts", *KERNELS, *unused.FOR_GUESTS],
    datas=[
        (str(ROOT / "assets" / "*.*"), "assets"),
        (str(ROOT / "layouts" / "*.txt"), "layouts"),
        (str(ROOT / "layouts" / "lessons"), "layouts/lessons"),
        (str(ROOT / "layouts" / "levels"), "layouts/levels"),
        (str(ROOT / "layouts" / "problems" / "*.py"), "layouts/problems"),
    ],
    hookspath=[str(ROOT / "packaging" / "hooks")],
    excludes=unused.MODULES,
)
binaries = [
    (name, source, kind)
    for name, source, kind in analysis.binaries
    if not (kind == "BINARY" and unused.SYSTEM_LIBRARY.fullmatch(name))
]
licences = made / "Program-LICENSE.txt"
licences.write_text(notices.text(analysis.pure, [*binaries, *analysis.datas]), "utf-8")
datas = [*analysis.datas, (f"assets/{licences.name}", str(licences), "DATA")]
archive = PYZ(analysis.pure)
options = dict(name="astar-lab", console=sys.platform == "linux", upx=False)

if sys.platform == "darwin":
    # A file dropped on a Mac app arrives as an event, which the window treats like any drop.
    program = EXE(archive, analysis.scripts, exclude_binaries=True, **options)
    kinds = [suffix[1:] for suffix in (*opening.SUFFIXES, ".toml")]
    BUNDLE(
        COLLECT(program, binaries, datas, name="astar-lab"),
        name="A-star Lab.app",
        icon=str(icon.write(made / "icon.icns")),
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "LSMinimumSystemVersion": macos.needed(source for _, source, _ in binaries),
            "CFBundleDocumentTypes": [
                {"CFBundleTypeExtensions": kinds, "CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate"}
            ],
        },
    )
else:
    picture = str(icon.write(made / "icon.ico")) if sys.platform == "win32" else None
    EXE(archive, analysis.scripts, binaries, datas, icon=picture, **options)
