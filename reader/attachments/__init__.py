"""The long operations on a library's PDFs: taking them in, downloading and exporting them."""
