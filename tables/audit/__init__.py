"""Replay recorded rounds, and say what was owed and what went wrong."""
