"""The review of a checked bibliography, where each difference is accepted or left."""
