from haggis_replay.analysis.comparison import compare as compare
from haggis_replay.analysis.questions.ratings import ratings as ratings
