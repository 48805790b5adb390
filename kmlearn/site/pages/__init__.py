"""Execute the Python in a tutorial page, and render its results as page content."""
