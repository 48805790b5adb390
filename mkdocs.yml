site_name: kmlearn
site_description: Learn clustering from code that runs step by step
site_url: !ENV [KMLEARN_SITE_URL, null]
copyright: kmlearn is free to use and adapt, under the MIT licence.

# No `repo_url` and no web fonts: a page makes no request that leaves the site.
theme:
  name: material
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - toc.integrate
  palette:
    - media: "(prefers-color-scheme)"
      primary: custom
      accent: custom
      toggle: {icon: material/theme-light-dark, name: Switch to the light theme}
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to the dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Follow the system's theme}

extra_css:
  - assets/theme.css
  - assets/content.css
  - assets/course.css
  - assets/listings.css
  - assets/problems.css
extra_javascript:
  - {path: assets/progress.js, type: module}
  - {path: assets/problems.js, type: module}
  - {path: assets/search.js, type: module}
  - {path: assets/accessibility.js, type: module}

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - kmlearn.site.pages.extension
  - kmlearn.site.pages.cross_references
  - kmlearn.site.pages.maths
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  # As an entity, the apostrophe of a title would be escaped twice in the footer links.
  - smarty: {substitutions: {right-single-quote: "’"}}
  - tables
  - toc: {permalink: "#", permalink_title: Link to this section, toc_depth: 3}
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.keys
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}

plugins:
  - search:
      # "km.assign", "Lloyd's" and "k-means++" are split into words.
      separator: '[\s\-–,:;!?=+\[\]()"“”`/]+|[''’]s\b|\.(?!\d)'
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_section_style: list
            heading_level: 3
            line_length: 96
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            members_order: source

nav:
  - Home: index.md
  - The course: course.md
  - Glossary: glossary.md
  - Chapters:
      - chapters/01-lunch-tables.md
      - chapters/02-distance.md
      - chapters/03-units.md
      - chapters/04-lloyd.md
      - chapters/05-bad-starts.md
      - chapters/06-kmeanspp.md
      - chapters/07-how-many.md
      - chapters/08-reading.md
      - chapters/09-outliers.md
      - chapters/10-bottom-up.md
      - chapters/11-choosing.md
      - chapters/12-better-faster.md
      - chapters/13-projects.md
      - chapters/14-validation.md
      - chapters/15-mixtures.md
      - chapters/16-dbscan.md
  - Guides:
      - guides/students.md
      - guides/browser.md
      - guides/instructors.md
      - guides/exams.md
      - guides/grader.md
      - guides/contributors.md
  - Reference:
      - reference/library.md
      - reference/steps.md
      - reference/plots.md
      - reference/datasets.md
      - reference/estimators.md
      - performance.md
