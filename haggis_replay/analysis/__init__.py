"""Games as tidy tables, and the questions that the tables answer."""
