"""The client of the user's model server, and what is asked of it."""
