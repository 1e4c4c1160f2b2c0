"""What a LaTeX or Markdown document cites. Nothing here writes a file or opens a library."""
