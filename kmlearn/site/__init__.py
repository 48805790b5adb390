"""Build, serve and publish the tutorial site."""
