"""Recording a game from typed lines (`session.py`), and scoring one round (`score.py`)."""
