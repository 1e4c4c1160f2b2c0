"""File formats: bytes to records and problems, and papers to bytes."""
