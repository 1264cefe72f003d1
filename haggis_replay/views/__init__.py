"""Text, the viewers, the pages and the plots. Nothing here knows a rule."""
