"""The window's actions, each declared on its handler, in one group for each subject."""
