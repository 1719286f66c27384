"""Reports over gaming days. Each is a page with a chart, and the same rows as CSV."""
