# yaml-language-server: $schema=catalog.schema.json
formatVersion: 1
description: Code research over local files, language servers, GitHub and package registries.

toolNames:
  LOCAL_RIPGREP: localSearchCode
  LOCAL_FETCH_CONTENT: localGetFileContent
  LOCAL_VIEW_STRUCTURE: localViewStructure
  LOCAL_FIND_FILES: localFindFiles
  LSP_GOTO_DEFINITION: lspGotoDefinition
  LSP_FIND_REFERENCES: lspFindReferences
  LSP_CALL_HIERARCHY: lspCallHierarchy
  GITHUB_SEARCH_CODE: githubSearchCode
  GITHUB_FETCH_CONTENT: githubGetFileContent
  GITHUB_VIEW_REPO_STRUCTURE: githubViewRepoStructure
  GITHUB_SEARCH_REPOSITORIES: githubSearchRepositories
  GITHUB_SEARCH_PULL_REQUESTS: githubSearchPullRequests
  PACKAGE_SEARCH: packageSearch

context:
  callCount: {type: integer, description: Callers or callees found.}
  currentPage: {type: integer, description: "The page returned, from 1."}
  depth: {type: integer, description: Levels of calls followed.}
  entryCount: {type: integer, description: Entries in the whole listing.}
  fileCount: {type: integer, description: Files across all pages.}
  fileSize: {type: number, description: The file's size in KB.}
  lineHint: {type: integer, description: The line on which the symbol was expected.}
  locationCount: {type: integer, description: Definitions or references found.}
  matchCount: {type: integer, description: Matches across all pages.}
  resultSize: {type: integer, description: Characters that the answer would have taken.}
  searchRadius: {type: integer, description: Lines searched on each side of the line hint.}
  tokenEstimate: {type: integer, description: Tokens that the answer would have taken.}
  totalPages: {type: integer, description: Pages in the whole answer.}
  hasConfigFiles: {type: boolean, description: Configuration files are among the hits.}
  hasExternalPackage: {type: boolean, description: The definition lies in a dependency.}
  hasMoreContent: {type: boolean, description: The file goes on past what was returned.}
  hasMorePages: {type: boolean, description: Another page follows.}
  hasMultipleFiles: {type: boolean, description: The references span several files.}
  hasOwnerRepo: {type: boolean, description: The search was limited to one repository.}
  hasPagination: {type: boolean, description: The call asked for a page.}
  hasPattern: {type: boolean, description: The call gave a text to match.}
  isFallback: {type: boolean, description: Text matching stood in for the language server.}
  isLarge: {type: boolean, description: The file is too large to read whole with comfort.}
  originalError: {type: string, description: What the back end said.}
  path: {type: string, description: The path that was asked for.}
  symbolName: {type: string, description: The symbol that was asked for.}
  uri: {type: string, description: The file in which the symbol was expected.}
  direction: {enum: [incoming, outgoing], description: Which way calls were followed.}
  match: {enum: [file, path], description: Whether file bodies or paths were searched.}
  searchEngine: {enum: [rg, grep], description: The program that searched.}
  errorType:
    description: The kind of failure.
    enum:
      - size_limit
      - not_found
      - permission
      - pattern_too_broad
      - symbol_not_found
      - file_not_found
      - timeout
      - not_a_function
  # What the next call needs.
  topPath: {type: string, description: "The file of the best hit, or a listing's first file."}
  topMatch: {type: string, description: The text that matched in that file.}
  topLine: {type: integer, description: The line of the best hit.}
  topSymbol: {type: string, description: The first caller or callee.}
  topFolder: {type: string, description: A listing's first folder.}
  topOwner: {type: string, description: The owner of the best hit's repository.}
  topRepo: {type: string, description: The best hit's repository.}
  topNumber: {type: integer, description: The number of the first pull request.}
  closestPath: {type: string, description: The existing path most like one that is missing.}
  isBadPattern: {type: boolean, description: The pattern is not a valid regular expression.}
  isFile: {type: boolean, description: A file was given where a folder is needed.}
  isFolder: {type: boolean, description: A folder was given where a file is needed.}
  kiloTokens:
    type: integer
    description: The file's cost in thousands of tokens.
    from: (fileSize + 2) // 4

errors:
  TimeoutError: {errorType: timeout}
  FileNotFoundError: {errorType: file_not_found}
  PermissionError: {errorType: permission}

echo: [mainResearchGoal, researchGoal, reasoning]

check:
  ignore:
    - &unread
      code: unused-field
      at: context.resultSize
      reason: Tools ported from Octocode pass this field.
    - {<<: *unread, at: context.hasPagination}
    - {<<: *unread, at: context.hasPattern}
    - {<<: *unread, at: context.originalError}

baseHints:
  hasResults:
    - &enough Check whether this answers the question, and stop searching once you have enough.
    - Reuse the owners, repositories, branches and paths exactly as they were returned.
    - Look at when code last changed before relying on it; old files and forks may be stale.
    - Confirm what documentation claims against the source that implements it.
  empty:
    - &broaden If the call has filters, drop one at a time.
    - &split If it searches for several terms, search for each on its own.
    - Switch between package, repository and code search; each indexes different things.
    - &ask If several variations find nothing, ask the user instead of trying more.

genericErrorHints:
  - text: If the same error comes back, try another tool or tell the user what failed.
    level: detail

groups:
  local:
    description: Tools that read the workspace, directly or through a language server.
    baseHints:
      hasResults:
        - *enough
        - Reuse the paths and line numbers exactly as they were returned.
        - Generated, vendored and backup files may be stale; prefer the source they come from.
        - Read the part of a file that matters instead of the whole file.
      empty: [*broaden, *split, *ask]

tools:
  localSearchCode:
    description: Search the contents of local files by regular expression or fixed text.
    group: local
    annotations: &local {readOnlyHint: true, openWorldHint: false}
    inputSchema:
      type: object
      required: [pattern]
      properties:
        pattern: {type: string, minLength: 1, description: The regular expression to find.}
        path: &folder {type: string, description: Where to look. The default is the workspace.}
        type: {type: string, description: "A file type, such as py or js."}
        include: {type: array, items: {type: string}, description: Globs that a file must match.}
        filesOnly: {type: boolean, description: List the matching files without their lines.}
        fixedString: {type: boolean, description: Read the pattern as plain text.}
        filesPerPage: &perPage {type: integer, minimum: 1, description: The size of a page.}
        filePageNumber: &page {type: integer, minimum: 1, description: "The page, from 1."}
        <<: &research
          mainResearchGoal: {type: string, description: What the whole research is for.}
          researchGoal: {type: string, description: What this query should find out.}
          reasoning: {type: string, description: Why this query serves that goal.}
    context:
      - matchCount
      - fileCount
      - searchEngine
      - errorType
      - path
      - topPath
      - topMatch
      - closestPath
      - isBadPattern
    paging: {arg: filePageNumber, unit: files, count: {field: matchCount, unit: matches}}
    hints:
      hasResults:
        - Search finds text, not meaning; a name in a comment or a string matches too.
      empty:
        - Unless fixedString is set, the pattern is a regular expression and punctuation is special.
      dynamic:
        readMatch:
          - text: Read the best match.
            call: {tool: localGetFileContent, bind: {path: topPath, matchString: topMatch}}
        grepFallback:
          - The search ran on grep, which is slower than ripgrep and also reads ignored files.
        parallelTip:
          - text: When many files match, read the relevant ones in one batch instead of one by one.
            level: detail
        multipleFiles:
          - text: When matches span several files, start with the one that defines the name.
            level: detail
        grepFallbackEmpty:
          - The search ran on grep, whose patterns differ from ripgrep's. Try a simpler one.
        dropFilters:
          - text: Nothing matched under these filters. Search without them.
            call: {tool: localSearchCode, keep: true, drop: [type, include, filePageNumber]}
        searchEverywhere:
          - text: Nothing matched under that path. Search the whole workspace.
            call: {tool: localSearchCode, keep: true, drop: [path, filePageNumber]}
        findByName:
          - text: If the pattern is part of a file's name, look for it by name.
            call: {tool: localFindFiles, bind: {name: "'*' + args.pattern + '*'"}}
        tooManyMatches:
          - text:
              - "{matchCount} matches are too many to return. Use a more specific pattern."
              - There are too many matches to return. Use a more specific pattern.
            call: {tool: localSearchCode, keep: true, drop: [filePageNumber], fill: [pattern]}
        nodeModulesSearch:
          - Dependencies are huge. Limit the path to the one package that matters.
        largeResult:
          - text: List only the matching files, and then read the few that matter.
            call: {tool: localSearchCode, keep: true, args: {filesOnly: true}}
        closestPath:
          - text: That path does not exist. The closest is {closestPath}.
            call: {tool: localSearchCode, keep: true, bind: {path: closestPath}}
        plainText:
          - text: The pattern is not a valid regular expression. Search for it as plain text.
            call: {tool: localSearchCode, keep: true, args: {fixedString: true}}
        timeout:
          - text: The search took too long. Limit it to one folder.
            call: {tool: localSearchCode, keep: true, drop: [filePageNumber], fill: [path]}
        largeFileWorkflow:
          - text: For large files, list the matching files first by setting filesOnly.
            level: detail
            manual: true
          - text: Filter that list by type or include, then read each file by its match.
            level: detail
            manual: true
    rules:
      - {status: hasResults, when: "searchEngine == 'grep'", use: grepFallback}
      - {status: hasResults, when: fileCount > 5, use: parallelTip}
      - {status: hasResults, when: fileCount > 1, use: multipleFiles}
      - {status: hasResults, when: topPath and topMatch, use: readMatch}
      - {status: empty, when: "searchEngine == 'grep'", use: grepFallbackEmpty}
      - {status: empty, when: args.type or args.include, use: dropFilters}
      - {status: empty, when: "args.path and args.path != '.'", use: searchEverywhere}
      - status: empty
        when: args.pattern and not (args.type or args.include or ' ' in args.pattern)
        use: findByName
      - {status: error, when: "errorType == 'size_limit'", use: tooManyMatches}
      - status: error
        when: errorType == 'size_limit' and 'node_modules' in path
        use: nodeModulesSearch
      - {status: error, when: "errorType == 'size_limit'", use: largeResult}
      - {status: error, when: closestPath, use: closestPath}
      - {status: error, when: isBadPattern and not args.fixedString, use: plainText}
      - {status: error, when: "errorType == 'timeout' and args.pattern", use: timeout}

  localGetFileContent:
    description: Read a local file, whole, around a matching text, or a page at a time.
    group: local
    annotations: *local
    inputSchema:
      type: object
      required: [path]
      properties:
        path: &file {type: string, minLength: 1, description: The file to read.}
        matchString: &matchString {type: string, description: Return only the lines around this text.}
        fullContent: {type: boolean, description: Return the whole file at once.}
        charLength: &charLength {type: integer, minimum: 1, description: Characters on a page.}
        charOffset: &charOffset {type: integer, minimum: 0, description: "Where to start, from 0."}
        <<: *research
    context:
      - fileSize
      - kiloTokens
      - tokenEstimate
      - isLarge
      - hasMoreContent
      - hasPagination
      - hasPattern
      - errorType
      - path
      - closestPath
      - isFolder
    paging: {arg: charOffset, unit: characters}
    hints:
      hasResults:
        - Follow the imports and calls in this code to see how it is used.
      dynamic:
        moreContent:
          - text: This is part of the file. A later charOffset continues it.
            partial: true
        readFromStart:
          - text: That text is not in the file. Read the file from its start.
            call: {tool: localGetFileContent, keep: true, drop: [matchString, charOffset]}
        fileTokens:
          - text:
              - The file has {fileSize} KB, about {kiloTokens}K tokens.
              - The file would take too many tokens.
        largeFile:
          - text: Read it a page at a time.
            call: {tool: localGetFileContent, keep: true, drop: [fullContent], args: {charLength: 8000}}
          - text: Or read only the lines around a text that you expect in it.
            call: {tool: localGetFileContent, keep: true, drop: [fullContent], fill: [matchString]}
        patternTokens:
          - text:
              - The matching lines would take about {tokenEstimate} tokens.
              - The matching lines would take too many tokens.
        patternTooBroad:
          - text: Match a longer, rarer text, such as a whole signature.
            call: {tool: localGetFileContent, keep: true, fill: [matchString]}
        closestPath:
          - text: That file does not exist. The closest is {closestPath}.
            call: {tool: localGetFileContent, keep: true, bind: {path: closestPath}}
        findFile:
          - text: That file does not exist. Look for it by name.
            call: {tool: localFindFiles, fill: [name]}
        listFolder:
          - text: That path is a folder. List it.
            call: {tool: localViewStructure, bind: {path: args.path}}
        largeFileWorkflow:
          - text: Read a large file by match, and follow usages with {@lspFindReferences}.
            level: detail
            manual: true
          - text: Page it by charLength when you need a stretch of it; never read it whole.
            level: detail
            manual: true
    rules:
      - {status: hasResults, when: hasMoreContent, use: moreContent}
      - {status: empty, when: args.matchString, use: readFromStart}
      - {status: error, when: "errorType == 'size_limit' and isLarge and fileSize", use: fileTokens}
      - {status: error, when: "errorType == 'size_limit' and isLarge", use: largeFile}
      - status: error
        when: errorType == 'pattern_too_broad' and tokenEstimate
        use: patternTokens
      - {status: error, when: "errorType == 'pattern_too_broad'", use: patternTooBroad}
      - {status: error, when: closestPath, use: closestPath}
      - status: error
        when: errorType == 'file_not_found' and args.path and not closestPath
        use: findFile
      - {status: error, when: isFolder, use: listFolder}

  localViewStructure:
    description: List the files and folders under a local path.
    group: local
    annotations: *local
    inputSchema:
      type: object
      properties:
        path: *folder
        depth: &levels {type: integer, minimum: 1, description: How many levels to go down.}
        entriesPerPage: *perPage
        entryPageNumber: *page
        <<: *research
    context: [entryCount, tokenEstimate, errorType, path, topFolder, closestPath, isFile]
    paging: {arg: entryPageNumber, unit: entries}
    hints:
      hasResults:
        - Entry points and configuration files near the top show how a project is organised.
      dynamic:
        parallelize:
          - text: Explore the promising folders in one batch instead of one by one.
            level: detail
        openFolder:
          - text: Look inside the first folder.
            call: {tool: localViewStructure, bind: {path: topFolder}}
        dirSize:
          - text:
              - The folder has {entryCount} entries, about {tokenEstimate} tokens.
              - The folder has {entryCount} entries.
              - The folder has too many entries.
        largeDirectory:
          - text: List one level, a page at a time.
            call:
              tool: localViewStructure
              keep: true
              drop: [entryPageNumber]
              args: {depth: 1, entriesPerPage: 50}
        closestPath:
          - text: That folder does not exist. The closest is {closestPath}.
            call: {tool: localViewStructure, keep: true, bind: {path: closestPath}}
        readFile: &readFile
          - text: That path is a file. Read it.
            call: {tool: localGetFileContent, bind: {path: args.path}}
    rules:
      - {status: hasResults, when: entryCount > 10, use: parallelize}
      - {status: hasResults, when: topFolder, use: openFolder}
      - {status: error, when: "errorType == 'size_limit' and entryCount", use: dirSize}
      - {status: error, when: "errorType == 'size_limit' and entryCount", use: largeDirectory}
      - {status: error, when: closestPath, use: closestPath}
      - {status: error, when: isFile, use: readFile}

  localFindFiles:
    description: Find local files or folders by name.
    group: local
    annotations: *local
    inputSchema:
      type: object
      properties:
        path: *folder
        name: {type: string, description: A glob that the name must match.}
        type: {enum: [file, directory], description: What to find. The default is both.}
        maxDepth: *levels
        filesPerPage: *perPage
        filePageNumber: *page
        <<: *research
    context: [fileCount, hasConfigFiles, errorType, path, topPath, closestPath, isFile]
    paging: {arg: filePageNumber, unit: files}
    hints:
      hasResults:
        - These were found by name alone; {@localSearchCode} looks inside files.
      empty:
        - The name is a glob over the whole name; put * around a part of one.
      dynamic:
        batchParallel:
          - text: Read the relevant files in one batch instead of one by one.
            level: detail
        manyResults:
          - text: Narrow a long list by name, type or maxDepth.
            level: detail
        configFiles:
          - Configuration files are among these; they show how the project is built and run.
        readFirst:
          - text: Read the first file.
            call: {tool: localGetFileContent, bind: {path: topPath}}
        dropFilters:
          - text: Nothing matched under these filters. Look without them.
            call: {tool: localFindFiles, keep: true, drop: [type, maxDepth, filePageNumber]}
        closestPath:
          - text: That folder does not exist. The closest is {closestPath}.
            call: {tool: localFindFiles, keep: true, bind: {path: closestPath}}
        readFile: *readFile
    rules:
      - {status: hasResults, when: fileCount > 3, use: batchParallel}
      - {status: hasResults, when: fileCount > 20, use: manyResults}
      - {status: hasResults, when: hasConfigFiles, use: configFiles}
      - {status: hasResults, when: topPath, use: readFirst}
      - {status: empty, when: args.type or args.maxDepth, use: dropFilters}
      - {status: error, when: closestPath, use: closestPath}
      - {status: error, when: isFile, use: readFile}

  lspGotoDefinition:
    description: Find where a symbol is defined.
    group: local
    annotations: *local
    inputSchema:
      type: object
      required: &located [uri, symbolName, lineHint]
      properties:
        <<:
          - &symbol
            uri: {type: string, minLength: 1, description: A file in which the symbol occurs.}
            symbolName: {type: string, minLength: 1, description: The symbol's exact name.}
            lineHint: {type: integer, minimum: 1, description: The line on which it occurs.}
          - *research
    context:
      - locationCount
      - hasExternalPackage
      - isFallback
      - searchRadius
      - lineHint
      - symbolName
      - uri
      - errorType
      - topPath
      - topLine
    hints:
      hasResults:
        - A definition may only re-export a name; follow it until you reach the implementation.
      dynamic:
        definitionCount:
          - text: ["The symbol has {locationCount} definitions.", The symbol has several definitions.]
        multipleDefinitions:
          - text: Overloads and declarations count too. Prefer the one with a body.
            level: detail
        externalPackage:
          - text: The definition lies in a dependency. Look up the package for its source.
            call: {tool: packageSearch, fill: [ecosystem, name]}
        fallbackMode: &fallbackMode
          - This came from text matching, not a language server. Check that it is the same symbol.
        findReferences:
          - text: See where it is used.
            call:
              tool: lspFindReferences
              bind: {uri: topPath, lineHint: topLine, symbolName: symbolName or args.symbolName}
        searchWindow:
          - text:
              - Only {searchRadius} lines on each side of line {lineHint} were searched.
              - Only {searchRadius} lines on each side of the given line were searched.
              - Only the lines near the given one were searched.
            partial: true
        symbolNotFound: &symbolNotFound
          - text: Search for the name to get its exact file and line.
            call:
              tool: localSearchCode
              args: {fixedString: true}
              bind: {pattern: symbolName or args.symbolName}
        symbolMissing:
          - text:
              - "{symbolName} was not found at line {lineHint}."
              - "{symbolName} was not found at the given line."
              - The symbol was not found at line {lineHint}.
              - The symbol was not found at the given line.
        fileMissing:
          - text: ["The file {uri} does not exist.", The file does not exist.]
        fileNotFound:
          - text: Look for the file by name.
            call: {tool: localFindFiles, fill: [name]}
        timeout:
          - text: The language server may still be indexing. Repeat the call once.
            call: {tool: lspGotoDefinition, keep: true}
          - &searchInstead
            text: A text search needs no language server.
            call:
              tool: localSearchCode
              args: {fixedString: true}
              bind: {pattern: symbolName or args.symbolName}
    rules:
      - {status: hasResults, when: locationCount > 1, use: definitionCount}
      - {status: hasResults, when: locationCount > 1, use: multipleDefinitions}
      - {status: hasResults, when: hasExternalPackage, use: externalPackage}
      - {status: hasResults, when: isFallback, use: fallbackMode}
      - {status: hasResults, when: topPath and topLine, use: findReferences}
      - {status: empty, when: searchRadius, use: searchWindow}
      - {status: empty, when: symbolName, use: symbolNotFound}
      - {status: error, when: "errorType == 'symbol_not_found'", use: symbolMissing}
      - {status: error, when: "errorType == 'symbol_not_found'", use: symbolNotFound}
      - {status: error, when: "errorType == 'file_not_found'", use: fileMissing}
      - {status: error, when: "errorType == 'file_not_found'", use: fileNotFound}
      - {status: error, when: "errorType == 'timeout'", use: timeout}

  lspFindReferences:
    description: Find where a symbol is used.
    group: local
    annotations: *local
    inputSchema:
      type: object
      required: *located
      properties:
        referencesPerPage: *perPage
        page: *page
        <<: [*symbol, *research]
    context:
      - locationCount
      - fileCount
      - hasMultipleFiles
      - hasMorePages
      - currentPage
      - totalPages
      - isFallback
      - symbolName
      - errorType
      - topPath
    paging: {arg: page, unit: references, count: {field: fileCount, unit: files}}
    hints:
      hasResults:
        - References include imports and types; {@lspCallHierarchy} lists calls alone.
      dynamic:
        referenceCount:
          - text: ["The symbol has {locationCount} references.", The symbol has many references.]
        manyReferences:
          - text: Read one reference from each file instead of all of them.
            level: detail
        fileSpread:
          - text: ["The references span {fileCount} files.", The references span several files.]
        multipleFiles:
          - text: Before changing a symbol, check each file that refers to it.
            level: detail
        pagePosition: &pagePosition
          - text:
              - This is page {currentPage} of {totalPages}.
              - This is page {currentPage}.
              - This is not the last page.
            partial: true
        pagination:
          - text: Fetch the following page for more references.
            partial: true
            call: {tool: lspFindReferences, keep: true, bind: {page: currentPage + 1}}
        fallbackMode: *fallbackMode
        readReference:
          - text: Read the first reference.
            call:
              tool: localGetFileContent
              bind: {path: topPath, matchString: symbolName or args.symbolName}
        symbolNotFound: *symbolNotFound
        timeout:
          - text: The language server may still be indexing. Repeat the call once.
            call: {tool: lspFindReferences, keep: true}
          - *searchInstead
    rules:
      - {status: hasResults, when: locationCount > 20, use: referenceCount}
      - {status: hasResults, when: locationCount > 20, use: manyReferences}
      - {status: hasResults, when: hasMultipleFiles, use: fileSpread}
      - {status: hasResults, when: hasMultipleFiles, use: multipleFiles}
      - {status: hasResults, when: hasMorePages, use: pagePosition}
      - {status: hasResults, when: hasMorePages, use: pagination}
      - {status: hasResults, when: isFallback, use: fallbackMode}
      - {status: hasResults, when: topPath, use: readReference}
      - {status: empty, when: symbolName, use: symbolNotFound}
      - {status: error, when: "errorType == 'symbol_not_found'", use: symbolNotFound}
      - {status: error, when: "errorType == 'timeout'", use: timeout}

  lspCallHierarchy:
    description: List the functions that call a function, or those that it calls.
    group: local
    annotations: *local
    inputSchema:
      type: object
      required: [uri, symbolName, lineHint, direction]
      properties:
        direction: {enum: [incoming, outgoing], description: Callers or callees.}
        depth: *levels
        callsPerPage: *perPage
        page: *page
        <<: [*symbol, *research]
    context:
      - direction
      - callCount
      - depth
      - hasMorePages
      - currentPage
      - totalPages
      - isFallback
      - symbolName
      - errorType
      - topPath
      - topLine
      - topSymbol
    paging: {arg: page, unit: calls}
    hints:
      hasResults:
        - Calls made through callbacks or reflection do not show here.
      dynamic:
        callerCount:
          - text: ["Callers found: {callCount}.", These functions call this one.]
        incomingResults:
          - text: Follow a caller upward to find the entry point.
            call:
              tool: lspCallHierarchy
              args: {direction: incoming}
              bind: &topSymbol {uri: topPath, symbolName: topSymbol, lineHint: topLine}
        calleeCount:
          - text: ["Callees found: {callCount}.", This function calls these.]
        outgoingResults:
          - text: Go to a callee's definition to see what it does.
            call: {tool: lspGotoDefinition, bind: *topSymbol}
        chainDepth:
          - text: ["The chain is {depth} levels deep.", The chain is several levels deep.]
        deepChain:
          - text: Output grows quickly with each level. Follow one branch at a time.
            level: detail
        pagePosition: *pagePosition
        pagination:
          - text: Fetch the following page for more calls.
            partial: true
            call: {tool: lspCallHierarchy, keep: true, bind: {page: currentPage + 1}}
        fallbackMode: *fallbackMode
        noCallers:
          - text: Nothing calls it directly. It may be an entry point, or be passed as a value.
            call: {tool: lspFindReferences, keep: true, drop: [page]}
        noCallees:
          - text: It calls no function that could be resolved. Read its body.
            call:
              tool: localGetFileContent
              bind: {path: args.uri, matchString: symbolName or args.symbolName}
        symbolNotFound: *symbolNotFound
        notAFunction:
          - text: The symbol cannot be called, so it has no call hierarchy. List its references.
            call: {tool: lspFindReferences, keep: true, drop: [page]}
        timeoutDepth:
          - text: ["Following calls to depth {depth} took too long.", Following the calls took too long.]
        timeout:
          - text: Ask for one level, and go on from its results.
            call: {tool: lspCallHierarchy, keep: true, args: {depth: 1}}
          - *searchInstead
    rules:
      - {status: hasResults, when: "direction == 'incoming'", use: callerCount}
      - {status: hasResults, when: "direction == 'incoming'", use: incomingResults}
      - {status: hasResults, when: "direction == 'outgoing'", use: calleeCount}
      - {status: hasResults, when: "direction == 'outgoing'", use: outgoingResults}
      - {status: hasResults, when: depth > 1, use: chainDepth}
      - {status: hasResults, when: depth > 1, use: deepChain}
      - {status: hasResults, when: hasMorePages, use: pagePosition}
      - {status: hasResults, when: hasMorePages, use: pagination}
      - {status: hasResults, when: isFallback, use: fallbackMode}
      - {status: empty, when: "direction == 'incoming'", use: noCallers}
      - {status: empty, when: "direction == 'outgoing'", use: noCallees}
      - {status: empty, when: symbolName, use: symbolNotFound}
      - {status: error, when: "errorType == 'not_a_function'", use: notAFunction}
      - {status: error, when: "errorType == 'timeout'", use: timeoutDepth}
      - {status: error, when: "errorType == 'timeout'", use: timeout}

  githubSearchCode:
    description: Search the code of GitHub repositories.
    annotations: &remote {readOnlyHint: true, openWorldHint: true}
    inputSchema:
      type: object
      required: [keywordsToSearch]
      properties:
        keywordsToSearch: &keywords
          {type: array, items: {type: string}, minItems: 1, description: Words that must all occur.}
        owner: &owner {type: string, minLength: 1, description: The user or organisation.}
        repo: &repo {type: string, minLength: 1, description: The repository's name.}
        extension: {type: string, description: A file extension without its dot.}
        path: {type: string, description: A folder to search in.}
        match: {enum: [file, path], description: Search file bodies or paths.}
        limit: &limit {type: integer, minimum: 1, maximum: 100, description: The size of a page.}
        page: *page
        <<: *research
    context: [hasOwnerRepo, match, errorType, topOwner, topRepo, topPath, topMatch]
    paging: {arg: page, unit: matches}
    hints:
      hasResults:
        - Code search covers default branches only, and shows fragments without their surroundings.
      empty:
        - All keywords must occur in the same file. Fewer keywords match more.
      dynamic:
        singleRepo:
          - text: All matches are in one repository. Its layout shows where they fit.
            call: {tool: githubViewRepoStructure, bind: {owner: args.owner, repo: args.repo}}
        multiRepo:
          - text: The matches may come from many repositories. Limit the search to the best one.
            call:
              tool: githubSearchCode
              keep: true
              drop: [page]
              bind: &topRepo {owner: topOwner, repo: topRepo}
        readMatch:
          - text: Read the best match.
            call:
              tool: githubGetFileContent
              bind:
                owner: topOwner or args.owner
                repo: topRepo or args.repo
                path: topPath
                matchString: topMatch
        pathEmpty:
          - text: A path search ignores what files contain. Search their bodies.
            call: {tool: githubSearchCode, keep: true, drop: [page], args: {match: file}}
        crossRepoEmpty:
          - text: Nothing matched across GitHub. Find the repository first, then search inside it.
            call: {tool: githubSearchRepositories, bind: {keywordsToSearch: args.keywordsToSearch}}
    rules:
      - {status: hasResults, when: hasOwnerRepo, use: singleRepo}
      - {status: hasResults, when: not hasOwnerRepo, use: multiRepo}
      - {status: hasResults, when: topPath and topMatch, use: readMatch}
      - {status: empty, when: "match == 'path'", use: pathEmpty}
      - {status: empty, when: not hasOwnerRepo, use: crossRepoEmpty}

  githubGetFileContent:
    description: Read a file of a GitHub repository.
    annotations: *remote
    inputSchema:
      type: object
      required: [owner, repo, path]
      properties:
        owner: *owner
        repo: *repo
        branch: &branch {type: string, description: "A branch, tag or commit."}
        path: *file
        matchString: *matchString
        charLength: *charLength
        charOffset: *charOffset
        <<: *research
    context: [isLarge, fileSize, resultSize, errorType, originalError]
    paging: {arg: charOffset, unit: characters}
    hints:
      hasResults:
        - The file's imports lead to the rest of the implementation, and its tests show its use.
      empty:
        - Paths are case-sensitive and start at the repository's root.
      dynamic:
        largeFile:
          - text: The file is large. Read only the lines around the text you need.
            call: {tool: githubGetFileContent, keep: true, drop: [charOffset], fill: [matchString]}
        fileTooLarge:
          - text: The file is over the size limit. Read only the lines around the text you need.
            call: {tool: githubGetFileContent, keep: true, drop: [charOffset], fill: [matchString]}
          - text: Or read it a page at a time.
            call: {tool: githubGetFileContent, keep: true, args: {charLength: 8000}}
        browse:
          - text: That file is not on this branch. List the repository to find its path.
            call: {tool: githubViewRepoStructure, keep: true, drop: [path]}
    rules:
      - {status: hasResults, when: isLarge, use: largeFile}
      - {status: error, when: "errorType == 'size_limit'", use: fileTooLarge}
      - status: error
        when: errorType in ['not_found', 'file_not_found'] and args.repo
        use: browse

  githubViewRepoStructure:
    description: List the files and folders of a GitHub repository.
    annotations: *remote
    inputSchema:
      type: object
      required: [owner, repo]
      properties:
        owner: *owner
        repo: *repo
        branch: *branch
        path: {type: string, description: The folder to list. The default is the root.}
        depth: *levels
        entriesPerPage: *perPage
        entryPageNumber: *page
        <<: *research
    context: [entryCount, errorType, topPath]
    paging: {arg: entryPageNumber, unit: entries}
    hints:
      hasResults:
        - The README and the package manifest are the quickest way into a repository.
      empty:
        - The folder may exist only on another branch. Start from the root.
      dynamic:
        entryCount:
          - text: ["The listing has {entryCount} entries.", The listing has many entries.]
        largeDirectory:
          - text: List one folder, one level deep.
            call:
              tool: githubViewRepoStructure
              keep: true
              drop: [entryPageNumber]
              args: {depth: 1}
              fill: [path]
        readFirst:
          - text: Read the first file.
            call: {tool: githubGetFileContent, keep: true, bind: {path: topPath}}
    rules:
      - {status: hasResults, when: entryCount > 50, use: entryCount}
      - {status: hasResults, when: entryCount > 50, use: largeDirectory}
      - {status: hasResults, when: topPath, use: readFirst}

  githubSearchRepositories:
    description: Find GitHub repositories by keyword or topic.
    annotations: *remote
    inputSchema:
      type: object
      properties:
        keywordsToSearch: *keywords
        topicsToSearch:
          {type: array, items: {type: string}, minItems: 1, description: Topics that must all apply.}
        owner: *owner
        sort: {enum: [best-match, stars, forks, updated], description: The order of the results.}
        limit: *limit
        page: *page
        <<: *research
    context: [errorType, topOwner, topRepo]
    paging: {arg: page, unit: repositories}
    hints:
      hasResults:
        - Stars show popularity, and the last update shows upkeep. Weigh both.
      empty:
        - If you know the package's name, {@packageSearch} leads straight to its repository.
      dynamic:
        exploreTop:
          - text: Look inside the best match.
            call: {tool: githubViewRepoStructure, bind: *topRepo}
        topicsHasResults:
          - text: Owners choose topics themselves. A keyword search finds projects that set none.
            level: detail
            manual: true
        topicsEmpty:
          - text: No repository has all these topics. Search for the same words as keywords.
            manual: true
            call: {tool: githubSearchRepositories, bind: {keywordsToSearch: args.topicsToSearch}}
        keywordsEmpty:
          # Not a search by topic, which would lead back here through topicsEmpty.
          - text: No repository has all these keywords. Search with fewer, or more general ones.
            manual: true
            call: {tool: githubSearchRepositories, keep: true, drop: [page], fill: [keywordsToSearch]}
    rules:
      - {status: hasResults, when: topOwner and topRepo, use: exploreTop}

  githubSearchPullRequests:
    description: Find pull requests on GitHub, or fetch one by its number.
    annotations: *remote
    inputSchema:
      type: object
      properties:
        query: {type: string, description: Words in the title or the discussion.}
        owner: *owner
        repo: *repo
        prNumber: {type: integer, minimum: 1, description: The one pull request to fetch.}
        state: {enum: [open, closed], description: The default is both.}
        limit: *limit
        page: *page
        <<: *research
    context: [errorType, topOwner, topRepo, topNumber]
    paging: {arg: page, unit: pull requests}
    hints:
      hasResults:
        - A closed pull request may not have been merged. Check before citing it as shipped.
      empty:
        - Titles describe intent, so search for the feature's name instead of a symbol.
      dynamic:
        openTop:
          - text: Fetch the first pull request in full.
            call:
              tool: githubSearchPullRequests
              bind: {owner: topOwner or args.owner, repo: topRepo or args.repo, prNumber: topNumber}
        anyState:
          - text: Nothing matched in that state. Search open and closed ones alike.
            call: {tool: githubSearchPullRequests, keep: true, drop: [state, page]}
    rules:
      - {status: hasResults, when: topNumber and not args.prNumber, use: openTop}
      - {status: empty, when: args.state, use: anyState}

  packageSearch:
    description: Look up an npm or Python package and the repository it comes from.
    annotations: *remote
    inputSchema:
      type: object
      required: [ecosystem, name]
      properties:
        ecosystem: {enum: [npm, python], description: The registry to ask.}
        name: {type: string, minLength: 1, description: The package's name.}
        searchLimit: {type: integer, minimum: 1, description: How many similar names to return.}
        <<: *research
    context: [errorType, topOwner, topRepo]
    hints:
      hasResults:
        - The published version may lag behind the repository's default branch.
      empty:
        - A package's name can differ from the name it is imported by.
      dynamic:
        openRepository:
          - text: Look inside the package's repository.
            call: {tool: githubViewRepoStructure, bind: *topRepo}
        searchRepositories:
          - text: No package has that name. Look for a repository instead.
            call: {tool: githubSearchRepositories, bind: {keywordsToSearch: "[args.name]"}}
        deprecated:
          - text: The package is deprecated. Look for its successor before recommending it.
            manual: true
        install:
          - text: When recommending a package, give the exact name and version returned.
            level: detail
            manual: true
        explore:
          - text: The package's source shows how it works.
            manual: true
            call: {tool: githubViewRepoStructure, bind: *topRepo}
    rules:
      - {status: hasResults, when: topOwner and topRepo, use: openRepository}
      - {status: empty, when: args.name, use: searchRepositories}
