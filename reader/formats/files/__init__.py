"""One module for each format of file, and for what a family of them shares."""
