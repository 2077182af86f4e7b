- id: toolhints-check
  name: toolhints check
  description: Lint the hints of a toolhints catalog.
  entry: toolhints check
  language: python
  additional_dependencies: [".[cli]"]
  args: [--strict]
  files: (^|/)hints\.(ya?ml|json|toml)$
- id: toolhints-generate
  name: toolhints generate
  description: Keep a generated module up to date. Give CATALOG, -o and FILE as args.
  entry: toolhints generate
  language: python
  additional_dependencies: [".[cli]"]
  pass_filenames: false
  files: \.(ya?ml|json|toml|py)$
