"""A calibration's two sections, `parameters` and `prediction`, and its fitted file."""
