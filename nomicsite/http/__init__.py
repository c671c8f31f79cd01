"""What every request passes through: proxies, error pages, static files and the health check."""
