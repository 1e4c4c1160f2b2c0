"""What the app needs of the computer: paths, files, processes, the log, and messages for people."""
