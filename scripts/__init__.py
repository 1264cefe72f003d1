"""What makes the samples, the pictures and the outputs that the docs show."""
