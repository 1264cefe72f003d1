"""What each report says. `terminal/report.py` and `pages/report.py` only lay it out."""
