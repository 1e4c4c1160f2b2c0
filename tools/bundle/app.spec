# PyInstaller's recipe: two programs that share one folder of libraries.
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from tools.bundle import contents, licences

found = Analysis(
    [str(contents.ROOT / "tools/bundle/start.py")],
    pathex=[str(contents.ROOT)],
    # Formats and child processes' work are imported by name, and so is much of Whoosh.
    hiddenimports=collect_submodules("reader") + collect_submodules("whoosh.codec"),
    datas=contents.OWN_DATA + [file for name in contents.WITH_DATA for file in collect_data_files(name)],
    excludes=contents.unwanted_modules(),
)
binaries, datas = contents.wanted(found.binaries), contents.wanted(found.datas)
licences.gather(Path(workpath, "licences"), [Path(source) for _, source, _ in binaries])

modules = PYZ(found.pure)
shared = {"exclude_binaries": True, "upx": False, "icon": contents.windows_icon(Path(workpath))}
programs = [
    EXE(modules, found.scripts, name="reader", console=True, **shared),
    EXE(modules, found.scripts, name=contents.NAME, console=False, **shared),
]
COLLECT(*programs, binaries, datas, name=contents.NAME, upx=False)
