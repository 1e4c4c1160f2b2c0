"""The plain types that every layer shares, and the rules about them that need no library."""
