"""Several papers side by side, with the cells of their notes as columns."""
