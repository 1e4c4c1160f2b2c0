"""The long operations on a library, which the window has child processes run."""
