"""What any work over many games needs: which games (`selection.py`), and `workers.py`."""
