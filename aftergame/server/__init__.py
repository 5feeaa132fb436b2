"""The serving process: HTTP, live streams, the embedded worker and the sweeper."""
