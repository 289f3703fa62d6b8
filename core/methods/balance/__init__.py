"""Samplers that change the class balance of training rows."""
