"""One module for each topic. Each question is a function from tables to a frame."""
