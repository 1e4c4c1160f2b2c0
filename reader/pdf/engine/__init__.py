"""The only importers of the PDF libraries. PDFium is not thread-safe, even across documents."""
