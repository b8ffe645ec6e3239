"""Input preparation, the runtime, the detector and the reader."""
