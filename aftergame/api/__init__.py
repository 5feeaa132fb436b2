"""The REST API, one module for each resource. Views stay thin: services do the writing."""
