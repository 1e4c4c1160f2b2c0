"""The PDF reader, which is loaded and built when the first file is opened."""
