"""The rules of Haggis. Players are seat numbers here, and nothing is read or written."""
