# yaml-language-server: $schema=../../metadata/catalog.schema.json
context:
  matchCount: {type: integer, description: Matches across all pages.}
tools:
  search:
    description: Find modules of Python's standard library by name.
    annotations: {readOnlyHint: true, openWorldHint: false}
    inputSchema:
      type: object
      required: [pattern]
      properties:
        pattern: {type: string, description: A part of the name.}
        glob: {type: string, description: A glob that the whole name must match.}
        offset: {type: integer, minimum: 0}
    paging: {arg: offset, unit: modules}
    hints:
      hasResults: [Names that start with an underscore are private and are left out.]
      dynamic:
        widen:
          - text: "The pattern has {matchCount} matches, but none under that glob."
            call: {tool: search, keep: true, drop: [glob]}
    rules:
      - {status: empty, when: args.glob and matchCount > 0, use: widen}
