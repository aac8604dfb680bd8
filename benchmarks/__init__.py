"""Speed, as ratios taken within one run so that they carry over between machines."""
