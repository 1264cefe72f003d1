"""Cards with no suit: whether some choice of suits makes a round legal, and a sample of one."""
