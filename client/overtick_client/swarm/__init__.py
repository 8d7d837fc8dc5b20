"""Windowless clients for load and network tests."""
