"""Lists of the works that papers cite or are cited by, whether or not the library has them."""
