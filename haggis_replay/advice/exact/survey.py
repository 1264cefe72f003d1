from haggis_replay.advice.survey import Chosen, Survey

__all__ = ["Chosen", "Survey"]
