"""What the window shows of the user's model: its set-up, translations, answers and proposals."""
