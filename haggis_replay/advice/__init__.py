"""What each option is worth."""
