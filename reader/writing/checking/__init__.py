"""Checking a bibliography against the library, and on request against the look-up services."""
