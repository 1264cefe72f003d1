"""JSON as people save it, for the formats that are written in it."""
