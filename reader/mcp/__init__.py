"""A front: the library as tools for an assistant. It is the only importer of the protocol's SDK."""
