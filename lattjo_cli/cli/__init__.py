"""The command line: flags, the terminal and exit codes. Each command has a file."""
