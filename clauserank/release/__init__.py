"""The success rule and the release folder."""
