"""Reading, drawing and writing PDFs.

Other layers ask through `process.PdfProcess`, for the functions in `work`. Only that child process
loads the modules in `engine`, and with them the PDF libraries.
"""
