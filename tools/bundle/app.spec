# PyInstaller's recipe: two programs that share one folder of libraries.
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from tools.bundle import contents, licences

found = Analysis(
    [str(contents.ROOT / "tools/bundle/start.py")],
    pathex=[str(contents.ROOT)],
    # Formats and child processes' work are imported by name, and so is much of Whoosh.
    hiddenimports=collect_submodules("reader") + collect_submodules("whoosh.codec"),
    datas=sum(map(collect_data_files, contents.WITH_DATA), contents.OWN_DATA),
    excludes=contents.unwanted_modules(),
)
binaries, datas = contents.wanted(found.binaries), contents.wanted(found.datas)
licences.gather(Path(workpath, "licences"), [Path(source) for _, source, _ in binaries])

modules = PYZ(found.pure)
icon = None if sys.platform == "linux" else contents.icon(Path(workpath))
shared = {"exclude_binaries": True, "upx": False, "icon": icon}
programs = [EXE(modules, found.scripts, name="reader", console=True, **shared)]
if sys.platform != "linux":
    # Last, or PyInstaller would declare the .app to have no windows.
    programs.append(EXE(modules, found.scripts, name=contents.NAME, console=False, **shared))
folder = COLLECT(*programs, binaries, datas, name=contents.NAME, upx=False)
if sys.platform == "darwin":
    # The licences go in now, as a later change would break the signature.
    texts = Tree(str(Path(workpath, "licences")), prefix="licences")
    about = {"bundle_identifier": f"app.{contents.NAME}", "info_plist": contents.INFO_PLIST}
    BUNDLE(folder, texts, name=contents.APP, icon=icon, **about)
else:
    shutil.copytree(Path(workpath, "licences"), Path(DISTPATH, contents.NAME, "licences"))
if sys.platform == "linux":  # where a windowed program is no different, and a copy takes 20 MB
    Path(DISTPATH, contents.NAME, contents.NAME).symlink_to("reader")
