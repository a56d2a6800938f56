"""All that is forgiven in reading. What leaves this layer is spelled one way."""
