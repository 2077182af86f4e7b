# yaml-language-server: $schema=catalog.schema.json
formatVersion: 1
description: The npm server @modelcontextprotocol/server-filesystem, for `toolhints proxy`.

context:
  path: {type: string, from: args.path, description: The path that was asked for.}
  text:
    type: string
    from: result.content or result
    description: The answer. Older releases give it as text only.
  size: {type: integer, from: len(text), description: Characters in the answer.}
  errorType:
    description: The kind of failure. A failed edit quotes its text, so it is tested for first.
    enum: [no_match, outside, missing, is_folder]
    from: >-
      error and (('Could not find exact match' in error and 'no_match')
      or ('outside allowed directories' in error and 'outside')
      or (('ENOENT' in error or 'Parent directory does not exist' in error) and 'missing')
      or ('EISDIR' in error and 'is_folder'))

tools:
  read_text_file: &read
    annotations: &readOnly {readOnlyHint: true, openWorldHint: false}
    inputSchema:
      type: object
      required: [path]
      properties: {path: {type: string}, head: {type: number}, tail: {type: number}}
    hints:
      dynamic:
        <<: &pathHints
          outside: &outside
            - &isOutside
              text:
                - "{path} is outside the folders that this server may use."
                - A path is outside the folders that this server may use.
              call: {tool: list_allowed_directories}
          missing:
            - &isMissing
              text:
                - "{path} does not exist. Search for its name with a pattern such as **/name."
                - A path does not exist. Search for its name with a pattern such as **/name.
              call: {tool: search_files, args: {path: .}, fill: [pattern]}
        isFolder:
          - text: "{path} is a folder. List it."
            call: {tool: list_directory, bind: {path: path}}
        large:
          - text: The file has {size} characters. Next time, read only its head or its tail.
            call: {tool: read_text_file, keep: true, args: {head: 200}}
    rules:
      - &onOutside {status: error, when: errorType == 'outside', use: outside}
      - &onMissing {status: error, when: errorType == 'missing', use: missing}
      - {status: error, when: errorType == 'is_folder', use: isFolder}
      - {status: hasResults, when: size > 60000 and not (args.head or args.tail), use: large}

  read_file: *read

  read_media_file: &pathOnly
    annotations: *readOnly
    inputSchema: &path
      type: object
      required: [path]
      properties: {path: {type: string}}
    context: &pathFields [path, errorType]
    hints: {dynamic: *pathHints}
    rules: &pathRules [*onOutside, *onMissing]

  get_file_info: *pathOnly

  list_directory: *pathOnly

  list_directory_with_sizes:
    <<: *pathOnly
    inputSchema:
      type: object
      required: [path]
      properties: {path: {type: string}, sortBy: {type: string, enum: [name, size]}}

  directory_tree:
    annotations: *readOnly
    inputSchema:
      type: object
      required: [path]
      properties:
        path: {type: string}
        excludePatterns: &patterns {type: array, items: {type: string}}
    hints:
      dynamic:
        <<: *pathHints
        large:
          - text: The tree has {size} characters. One level of it is much smaller.
            call: {tool: list_directory, bind: {path: path}}
    rules:
      - *onOutside
      - *onMissing
      - {status: hasResults, when: size > 60000, use: large}

  read_multiple_files:
    annotations: *readOnly
    inputSchema:
      type: object
      required: [paths]
      properties: {paths: {type: array, items: {type: string}, minItems: 1}}
    context: [path, text, size]
    hints:
      dynamic:
        outside: [{<<: *isOutside, partial: true}]
        missing: [{<<: *isMissing, partial: true}]
        large:
          - text: These files have {size} characters. Next time, read the head of each.
            call: {tool: read_text_file, args: {head: 200}, bind: {path: "args.paths[0]"}}
    # This tool succeeds whatever happens, and reports each failure in its text.
    rules:
      - {status: hasResults, when: "': Error - Access denied - ' in text", use: outside}
      - {status: hasResults, when: "': Error - ENOENT: no such file or directory' in text", use: missing}
      - {status: hasResults, when: size > 60000, use: large}

  search_files:
    annotations: *readOnly
    inputSchema:
      type: object
      required: [path, pattern]
      properties: {path: {type: string}, pattern: {type: string}, excludePatterns: *patterns}
    context: [path, errorType]
    status:
      empty: (result.content or result) == 'No matches found'
    hints:
      dynamic:
        <<: *pathHints
        partOfName:
          - text: The pattern is a glob over whole paths. Look for it as part of a name, at any depth.
            call: {tool: search_files, keep: true, bind: {pattern: "'**/*' + args.pattern + '*'"}}
        anyDepth:
          - text: Without **/ the pattern does not look into subfolders.
            call: {tool: search_files, keep: true, bind: {pattern: "'**/' + args.pattern"}}
        dropExclusions:
          - text: The exclusions may have hidden a match.
            call: {tool: search_files, keep: true, drop: [excludePatterns]}
        browse:
          - text: Nothing matches at any depth, and case counts. See what {path} holds.
            call: {tool: list_directory, bind: {path: path}}
    rules:
      - *onOutside
      - *onMissing
      - {status: empty, when: "'*' not in args.pattern", use: partOfName}
      - {status: empty, when: "'*' in args.pattern and '**' not in args.pattern", use: anyDepth}
      - {status: empty, when: args.excludePatterns, use: dropExclusions}
      - {status: empty, when: "'**' in args.pattern and not args.excludePatterns", use: browse}

  edit_file:
    annotations: &changes
      {readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false}
    inputSchema:
      type: object
      required: [path, edits]
      properties:
        path: {type: string}
        edits:
          type: array
          items:
            type: object
            required: [oldText, newText]
            properties: {oldText: {type: string}, newText: {type: string}}
        dryRun: {type: boolean}
    context: *pathFields
    hints:
      dynamic:
        <<: *pathHints
        noMatch:
          - text: An oldText is not in the file, so no edit was made. Read the file and copy from it.
            call: {tool: read_text_file, bind: {path: path}}
    rules:
      - *onOutside
      - *onMissing
      - {status: error, when: errorType == 'no_match', use: noMatch}

  write_file:
    annotations: {<<: *changes, idempotentHint: true}
    inputSchema:
      type: object
      required: [path, content]
      properties: {path: {type: string}, content: {type: string}}
    context: *pathFields
    hints:
      dynamic:
        outside: *outside
        missing:
          - text: The folder of {path} does not exist. Create it, then write again.
            call: {tool: create_directory, fill: [path]}
    rules: *pathRules

  create_directory:
    annotations: {<<: *changes, destructiveHint: false, idempotentHint: true}
    inputSchema: *path
    context: *pathFields
    hints: {dynamic: {outside: *outside}}
    rules: [*onOutside]

  move_file:
    annotations: *changes
    inputSchema:
      type: object
      required: [source, destination]
      properties: {source: {type: string}, destination: {type: string}}
    context: *pathFields
    hints:
      dynamic:
        outside: *outside
        missing:
          - text: The source, or the folder of the destination, does not exist. Check the source.
            call: {tool: get_file_info, bind: {path: args.source}}
    rules: *pathRules

  list_allowed_directories:
    annotations: *readOnly
    inputSchema: {type: object, properties: {}}
    context: []
