"""The tidy tables: their columns, and how they are built, filtered and exported."""
