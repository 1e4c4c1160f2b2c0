"""The Qt window."""

import builtins

# PySide6 puts a hook on `import` that reads the source of every module, to look for options that
# we do not use. That slows the launch.
_usual_import = builtins.__import__
import PySide6.QtCore  # noqa: E402

builtins.__import__ = _usual_import
