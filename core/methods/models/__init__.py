"""Classifiers, their fitted forms and calibration."""
