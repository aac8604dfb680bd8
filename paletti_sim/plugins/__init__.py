"""Users' own policies: functions in a Python file, compiled for the engine to call."""
