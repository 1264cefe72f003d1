"""Pictures drawn with matplotlib, without pyplot and its global state."""
