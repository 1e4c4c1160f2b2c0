"""Reading and writing the fields of a record, whatever the format of its file."""
