"""Web pages and filings, as a browser shows them."""
