"""The entry point of both programs in the bundle, and of their child processes."""

import os
import sys

# PyInstaller points these into the bundle. A browser or PDF viewer that the app opens would
# inherit them, and load the wrong libraries.
for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH", "LD_LIBRARY_PATH"):
    os.environ.pop(name, None)
if usual := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = usual
# With those gone, a child process must set them up again for itself.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

if sys.argv[1:2] == ["--child"]:
    from reader.system import processes

    getattr(processes, sys.argv[2])()
else:
    from reader.cli import main

    sys.exit(main())
