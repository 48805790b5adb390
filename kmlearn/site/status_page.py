"""Render the page that is served for a tutorial page that has not been built."""

from html import escape

from kmlearn.site.progress import BuildProgress

PAGE_TEMPLATE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
  body {{ font: 1.1rem/1.6 system-ui, sans-serif; max-width: 34rem; margin: 20vh auto 0; }}
  main {{ padding: 0 1rem; }}
  h1 {{ font-size: 1.6rem; }}
  progress {{ width: 100%; accent-color: #0072b2; }}
  pre {{ font-size: 0.8rem; white-space: pre-wrap; overflow-wrap: anywhere; }}
</style>
<main><h1>{title}</h1>{body}</main>
</html>"""

# Unlike a refresh header, a script keeps the URL's fragment and makes a new request.
BUILDING_TEMPLATE = """<progress value="{completed}" max="{total}" aria-label="Pages built">
</progress>
<p>Every figure and number in it is being computed on your machine, this one time.
This page will open by itself. The grader in your terminal is ready now.</p>
<script>setTimeout(() => location.reload(), 1000)</script>"""

FAILURE_TEMPLATE = "<p>The grader in your terminal still works.</p><pre>{error}</pre>"


def render_status_page(progress: BuildProgress) -> bytes:
    """Return an HTML page that shows the error or the page count of `progress`."""
    if progress.error:
        title = "The tutorial could not be built"
        body = FAILURE_TEMPLATE.format(error=escape(progress.error))
    else:
        title = "Building the tutorial"
        body = BUILDING_TEMPLATE.format(
            completed=progress.completed_pages, total=progress.total_pages or 1
        )
    return PAGE_TEMPLATE.format(title=title, body=body).encode()
