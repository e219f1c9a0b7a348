# Libraries that the log readers link.
