"""Bringing records into a library: which paper each one is, and what it adds."""
