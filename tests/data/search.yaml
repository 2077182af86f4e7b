context:
  matchCount: {type: integer, description: Matches across all pages.}
  topPath: {type: string}
  errorType: {enum: [size_limit, timeout, not_found, permission]}
baseHints:
  hasResults: [Stop when you have enough.]
  empty: [Drop one filter at a time.]
genericErrorHints: [Check the arguments before calling again.]
errors:
  TimeoutError: {errorType: timeout}
  FileNotFoundError: {errorType: not_found}
  PermissionError: {errorType: permission}
echo: [goal]
groups:
  local: {baseHints: {empty: [Try the parent folder.]}}
tools:
  search:
    group: local
    annotations: {readOnlyHint: true}
    inputSchema:
      type: object
      required: [pattern]
      properties:
        pattern: {type: string}
        glob: {type: string}
        offset: {type: integer, minimum: 0}
        limit: {type: integer}
        goal: {type: string}
        token: {type: string, writeOnly: true}
    context: [matchCount, topPath, errorType]
    paging: {arg: offset}
    hints:
      hasResults: [Paths are relative to the workspace.]
      dynamic:
        readTop:
          - text: The best match is in {topPath}; {@read} shows it.
            call: {tool: read, args: {limit: 200}, bind: {path: topPath}}
        widen:
          - text: Nothing matched under that glob.
            call: {tool: search, keep: true, drop: [glob]}
        tooMany:
          - text: ["{matchCount} matches are too many to return.", Too many matches to return.]
            call: {tool: search, keep: true, fill: [glob]}
        tip:
          - {text: Anchor the pattern., manual: true}
    rules:
      - {status: hasResults, when: matchCount > 0, use: readTop}
      - {status: empty, when: args.glob, use: widen}
      - {status: error, when: errorType == 'size_limit', use: tooMany}
  read:
    inputSchema:
      type: object
      required: [path]
      properties: {path: {type: string, minLength: 1}, limit: {type: integer, maximum: 500}}
    context: [errorType]
  write:
    annotations: {readOnlyHint: false}
    inputSchema:
      type: object
      properties: {path: {type: string}}
