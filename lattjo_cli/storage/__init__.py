"""Files: reading text however it was saved, and writing so that nothing is lost."""
