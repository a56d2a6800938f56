"""What every game is built from: the interfaces, options, errors and the generator."""
