project:
  type: website
  output-dir: _docs

format:
  html:
    theme: default
    css: styles.css
    toc: true
    code-overflow: wrap
    grid: {body-width: 920px}
    html-math-method: {method: katex, url: /katex/}

website:
  title: streamclust
  search: true
  page-navigation: true
  sidebar:
    style: docked
    collapse-level: 1

metadata-files: [sidebar.yml]
