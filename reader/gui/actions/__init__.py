"""The declared actions, which panes may import. Their handlers are in `commands`."""
