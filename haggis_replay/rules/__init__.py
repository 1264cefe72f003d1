"""The rules of Haggis. Players are seat numbers, cards are bit masks, and there is no I/O."""
