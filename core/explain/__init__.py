"""Why a model gives the score it gives."""
