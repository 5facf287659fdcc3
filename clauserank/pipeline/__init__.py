"""Projects: creating and checking them, climbs, releases and uploads."""
