"""Risklift's logic. Nothing here imports Streamlit."""
