"""Readers and writers for recorded rounds."""
