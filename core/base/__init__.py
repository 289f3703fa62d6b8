"""What every layer shares: catalogues, the reporter and user-facing errors."""
