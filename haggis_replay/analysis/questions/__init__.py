"""The questions that tables answer. Each is a function from `Tables` to a frame."""
