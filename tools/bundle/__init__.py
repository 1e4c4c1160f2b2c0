"""Building the app that needs no Python."""
