from haggis_replay.analysis.moments import find as find
