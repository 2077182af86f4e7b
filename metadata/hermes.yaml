# yaml-language-server: $schema=catalog.schema.json
formatVersion: 1
description: The file, terminal, web and browser tools of Hermes Agent 0.19.

# catalogs/hermes/rules.py reads the `x-manual` fields, sets those without `from`, and chooses the
# `manual` keys.
context:
  path: {type: string, from: args.path, description: The path that was asked for.}
  failure: {type: string, from: error, x-manual: true, description: The error's text.}
  searchPattern: {type: string, description: A pattern for a search that would help.}

  content: {type: string, from: result.content, x-manual: true, description: The numbered lines.}
  firstLine: {type: integer, from: args.offset or 1, description: The first line asked for.}
  totalLines: {type: integer, from: result.total_lines, description: Line ends in the file.}
  cutNote: {type: string, from: result.hint, x-manual: true, description: Hermes's note on a cut.}
  lastLine: {type: integer, description: The last line that was read.}
  isBinary:
    type: boolean
    from: result.is_binary or 'Cannot read binary file' in error
    x-manual: true
    description: The file is not text.
  similarFiles:
    type: array
    items: {type: string}
    from: result.similar_files
    x-manual: true
    description: Files beside a missing one that Hermes found alike.
  closestPath: {type: string, description: The file whose name is closest.}
  closestNames: {type: string, description: "The closest names, best first."}

  limit: {type: integer, from: args.limit or 50, description: The most results that a search gives.}
  remaining:
    type: integer
    from: result.total_count - (args.offset or 0)
    description: Results that the search collected from its offset on.
  returned:
    type: integer
    from: >-
      len(result.matches) or len(result.files) or len(result.counts)
      or (result.matches_text and ((remaining > limit and limit) or remaining)) or 0
    description: Results on this page.
  matchPath: {type: string, from: "result.matches[0].path", description: The first match's file.}
  matchLine: {type: integer, from: "result.matches[0].line", description: The first match's line.}
  matchesText: {type: string, from: result.matches_text, x-manual: true, description: Matches by file.}

  command: {type: string, from: args.command, description: The shell command that ran.}
  output: {type: string, from: result.output, description: What it printed.}
  exitCode: {type: integer, from: result.exit_code, description: Its exit status.}
  isTimedOut:
    type: boolean
    from: exitCode == 124 and ('Command timed out' in output or 'Command timed out' in error)
    description: It was stopped at its time limit.
  isCut:
    type: boolean
    from: "'... [OUTPUT TRUNCATED - ' in output"
    description: The middle of its output is missing.
  program: {type: string, description: The program that the hint is about.}
  subject: {type: string, description: "The path, module, port or branch that the output names."}
  nextCommand: {type: string, description: A shell command that would help.}

  oldText: {type: string, from: args.old_string, description: The text that was to be replaced.}

  topUrl: {type: string, from: "result.data.web[0].url", description: The first result's address.}
  pages:
    type: array
    items: {type: object}
    from: result.results
    x-manual: true
    description: "The extracted pages, each with its url, content and error."
  pageUrl: {type: string, description: The page that the hint is about.}

wording:
  # A search stops counting at its limit, so a full page may have been the last.
  page.more: "{position}. More may follow."

tools:
  read_file:
    annotations: &readsFiles {readOnlyHint: true, openWorldHint: false}
    inputSchema:
      type: object
      required: [path]
      properties:
        path: {type: string}
        offset: {type: integer, minimum: 1}
        limit: {type: integer, maximum: 2000}
    context:
      - path
      - failure
      - searchPattern
      - content
      - firstLine
      - totalLines
      - cutNote
      - lastLine
      - isBinary
      - similarFiles
      - closestPath
      - closestNames
    status:
      error: result.error
      empty: result.file_size == 0 or args.offset > result.total_lines + 1
    hints:
      dynamic:
        longFile:
          - text: Searching a long file costs less than reading it all.
            level: detail
            call: {tool: search_files, bind: {path: path}, fill: [pattern]}
        moreLines:
          - text: Showing lines {firstLine} to {lastLine} of {totalLines}. More remain.
            call: {tool: read_file, keep: true, bind: {offset: lastLine + 1}}
            partial: true
            manual: true
        pastEnd:
          - text: Line {firstLine} is past the end. The file has {totalLines} lines.
            level: essential
            manual: true
        emptyFile: [The file exists and is empty.]
        closest:
          - text: "There is no such file. Closest by name: {closestNames}."
            call: {tool: read_file, keep: true, bind: {path: closestPath}}
            manual: true
        findByName:
          - text: No file in that folder has a similar name. Look for it in the others.
            call: {tool: search_files, args: {target: files}, bind: {pattern: searchPattern}}
            manual: true
        image:
          - text: This is an image, which {@vision_analyze} can look at.
            call: {tool: vision_analyze, bind: {image_url: path}, fill: [question]}
            manual: true
        binary:
          - text: This file is neither text nor an image. Find out its format first.
            call: {tool: terminal, fill: [command]}
            manual: true
    rules:
      - {status: hasResults, when: totalLines >= 1000 and result.truncated, use: longFile}
      - {status: empty, when: result.file_size == 0, use: emptyFile}

  search_files:
    annotations: *readsFiles
    inputSchema:
      type: object
      required: [pattern]
      properties:
        pattern: {type: string}
        target: {type: string, enum: [content, files]}
        path: {type: string}
        file_glob: {type: string}
        limit: {type: integer}
        offset: {type: integer}
        output_mode: {type: string, enum: [content, files_only, count]}
        context: {type: integer}
    context: [path, limit, remaining, returned, matchPath, matchLine, matchesText]
    status:
      error: result.error
      empty: not (result.matches or result.matches_text or result.files or result.counts)
    paging:
      arg: offset
      unit: results
      from:
        kind: offset
        returned: returned
        # With ripgrep, `truncated` stays false at the limit. Counts ignore the offset.
        hasMore: (returned >= limit or (returned and result.truncated)) and not result.counts
    hints:
      dynamic:
        readMatch:
          - text: The first match is at line {matchLine} of {matchPath}.
            call:
              tool: read_file
              args: {limit: 60}
              bind: {path: matchPath, offset: (matchLine > 10 and matchLine - 10) or 1}
        narrow:
          - text: The search stopped at its limit of {limit}. Narrow it before paging on.
            partial: true
            call: {tool: search_files, keep: true, drop: [offset], fill: [path]}
        timedOut:
          - text: The search ran out of time, so matches may be missing. Try a smaller folder.
            call: {tool: search_files, keep: true, drop: [offset], fill: [path]}
            partial: true
        dropGlob:
          - text: Nothing matched in files of that glob. Search the others too.
            call: {tool: search_files, keep: true, drop: [file_glob, offset]}
        dropPath:
          - text: Nothing matched under {path}. Search the working directory.
            call: {tool: search_files, keep: true, drop: [path, offset]}
        widenPattern:
          - text: >-
              The pattern is a case-sensitive regular expression, matched line by line. Try a
              shorter part of it.
            level: detail
        widenName:
          - text: The pattern is a glob over whole names. Try it as a part of a name.
            call:
              tool: search_files
              keep: true
              drop: [offset]
              bind: {pattern: "'*' + args.pattern + '*'"}
        missingPath:
          - text: The path {path} does not exist. Search the working directory.
            call: {tool: search_files, keep: true, drop: [path]}
        badPattern:
          - text: The pattern is not a valid regular expression. Escape its brackets.
            call: {tool: search_files, keep: true, fill: [pattern]}
    rules:
      - {status: hasResults, when: matchPath, use: readMatch}
      - {status: hasResults, when: returned >= limit, use: narrow}
      - {status: [hasResults, empty], when: result.limit_reason, use: timedOut}
      - {status: empty, when: args.file_glob and not result.limit_reason, use: dropGlob}
      - {status: empty, when: "path not in ['.', './', ''] and not result.limit_reason", use: dropPath}
      - {status: empty, when: not (args.target == 'files' or result.limit_reason), use: widenPattern}
      - {status: empty, when: args.target == 'files' and '*' not in args.pattern, use: widenName}
      - {status: error, when: "'Path not found' in error", use: missingPath}
      - {status: error, when: "'regex parse error' in error", use: badPattern}

  terminal:
    annotations: {readOnlyHint: false, destructiveHint: true, openWorldHint: true}
    inputSchema:
      type: object
      required: [command]
      properties:
        command: {type: string}
        background: {type: boolean}
        timeout: {type: integer, minimum: 1}
        workdir: {type: string}
        pty: {type: boolean}
        notify_on_complete: {type: boolean}
        watch_patterns: {type: array, items: {type: string}}
    context:
      [command, output, exitCode, program, subject, nextCommand, searchPattern, isTimedOut, isCut]
    status:
      error: result.error or result.exit_code != 0
    hints:
      dynamic:
        noMatch:
          - text: Exit status 1 from {program} means that nothing matched. The command worked.
            manual: true
        differ:
          - text: Exit status 1 from {program} means that there are differences. The command worked.
            manual: true
        isFalse:
          - text: Exit status 1 from {program} means that the condition is false. The command worked.
            manual: true
        unknownSource:
          - text: >-
              Exit status 1 may have come from something other than {program}. Run {program} on its
              own to tell.
            manual: true
        permission:
          - text:
              - Permission was denied for {subject}. Check its owner and mode.
              - Permission was denied. Check the owner and mode of the paths involved.
            call: &next
              tool: terminal
              keep: true
              drop: [background, timeout, pty, notify_on_complete, watch_patterns]
              bind: {command: nextCommand}
              intended: true # Each of these only reads, but for the push that the agent asked for.
            manual: true
        commandNotFound:
          - text: The shell found no {program}. Look for it under a similar name, or install it.
            call: *next
            manual: true
        missingModule:
          - text: >-
              The module {subject} is not installed here. If the project declares it, install the
              project's dependencies or activate its environment.
            call:
              tool: search_files
              args: {file_glob: "{pyproject.toml,requirements*.txt,package.json}"}
              bind: {pattern: searchPattern, path: args.workdir or '.'}
            manual: true
        portInUse:
          - text:
              - Port {subject} is in use. See what holds it, or choose another.
              - The port is in use. See what holds it, or choose another.
            call: *next
            manual: true
        timedOut:
          - >-
            The command was stopped at its time limit, and may have taken effect in part. Once a
            repeat is known to be safe, run it in the background.
        cutOutput:
          - text: >-
              The middle of the output was cut. The command has run; if a repeat is safe, send its
              output to a file and read that.
            partial: true
        rerunInBackground:
          - text: This command only reads, so a repeat is safe.
            call:
              tool: terminal
              keep: true
              drop: [timeout]
              args: {background: true, notify_on_complete: true}
              intended: true
            manual: true
        rerunToFile:
          - text: This command only reads, so it can run again with its output sent to a file.
            call:
              tool: terminal
              keep: true
              bind:
                command: >-
                  'log=$(mktemp); (\n' + command + '\n) >"$log" 2>&1; echo "exit $?, output in $log"'
              intended: true
            level: essential
            manual: true
        gitConflict:
          - text: Git stopped at a conflict. List the files, resolve and stage each, then continue.
            call: *next
            manual: true
        gitNoUpstream:
          - text: The branch {subject} has no upstream yet. Repeat the push with --set-upstream.
            call: *next
            manual: true
        gitNothingStaged:
          - text: Nothing is staged. See what changed, and stage it with git add.
            call: *next
            manual: true
    rules:
      - {status: error, when: isTimedOut, use: timedOut}
      - {status: [hasResults, error], when: isCut, use: cutOutput}

  patch:
    annotations: {readOnlyHint: false, destructiveHint: true, openWorldHint: false}
    inputSchema:
      type: object
      required: [mode]
      properties:
        mode: {type: string, enum: [replace, patch]}
        path: {type: string}
        old_string: {type: string}
        new_string: {type: string}
        replace_all: {type: boolean}
        patch: {type: string}
        cross_profile: {type: boolean}
    context: [path, failure, oldText, searchPattern]
    status:
      error: result.error
    hints:
      dynamic:
        noMatch:
          - text: The text to replace is not in the file. Read it as it is now, and copy from that.
            call: {tool: read_file, bind: {path: path}}
        locate:
          - text: Or search for the longest line of that text, in case it is in another file.
            call: {tool: search_files, bind: {pattern: searchPattern}}
            manual: true
        severalMatches:
          - text: The text occurs more than once. Add the lines around it to both strings.
            call:
              tool: patch
              keep: true
              args: {mode: replace}
              fill: [old_string, new_string]
              intended: true # That is the mode that just ran, given or not.
          - Set replace_all only if every occurrence is to change.
        severalHunks: [A hunk fits in more than one place. Add lines of context to it.]
    rules:
      - {status: error, when: "'Could not find' in error", use: noMatch}
      - {status: error, when: "oldText and 'matches for old_string' in error", use: severalMatches}
      - {status: error, when: "not oldText and 'matches for old_string' in error", use: severalHunks}

  web_search:
    annotations: &readsWeb {readOnlyHint: true, openWorldHint: true}
    inputSchema:
      type: object
      required: [query]
      properties:
        query: {type: string}
        limit: {type: integer, minimum: 1, maximum: 100}
    context: [topUrl]
    status:
      error: result.error
      empty: not result.data.web
    hints:
      empty: ["Use fewer words, and leave out any quotes and operators."]
      dynamic:
        extractTop:
          - text: These are snippets. Read the top page before relying on it.
            call: {tool: web_extract, bind: {urls: "topUrl and [topUrl]"}}
    rules:
      - {status: hasResults, when: topUrl, use: extractTop}

  web_extract:
    annotations: *readsWeb
    inputSchema:
      type: object
      required: [urls]
      properties:
        urls: {type: array, items: {type: string}, maxItems: 5}
        char_limit: {type: integer, minimum: 2000}
    context: [pages, pageUrl]
    status:
      error: result.error or (len(result.results) == 1 and result.results[0].error)
    hints:
      dynamic:
        shortened:
          - {text: "{pageUrl} was shortened.", partial: true, manual: true}
          - text: The browser can show more of it, in place of the page that it has open.
            call: {tool: browser_navigate, bind: {url: pageUrl}}
            manual: true
          - text: A sub-page on just your topic is more likely to come back whole.
            level: detail
            call: {tool: web_extract, fill: [urls]}
            manual: true

  browser_snapshot:
    annotations: *readsWeb
    inputSchema:
      type: object
      properties:
        full: {type: boolean}
    context: []
    status:
      error: result.error
    hints:
      dynamic:
        cut:
          - {text: The snapshot leaves out part of the page., partial: true}
          - text: Scroll to bring more into view.
            call: {tool: browser_scroll, args: {direction: down}}
          - text: A screenshot can answer a question about what the snapshot left out.
            level: detail
            call: {tool: browser_vision, fill: [question]}
    rules:
      - status: hasResults
        when: "' more lines truncated' in result.snapshot or '[Summarized from a ' in result.snapshot"
        use: cut

  # These are only the targets of calls.
  vision_analyze:
    annotations: *readsWeb
    inputSchema:
      type: object
      required: [image_url, question]
      properties: {image_url: {type: string}, question: {type: string}}
    context: []
    status: {error: result.error}
  browser_navigate:
    annotations: &browses {readOnlyHint: false, destructiveHint: false, openWorldHint: true}
    inputSchema:
      type: object
      required: [url]
      properties: {url: {type: string}}
    context: []
    status: {error: result.error}
  browser_scroll:
    annotations: *browses
    inputSchema:
      type: object
      required: [direction]
      properties: {direction: {type: string, enum: [up, down]}}
    context: []
    status: {error: result.error}
  browser_vision:
    annotations: *readsWeb
    inputSchema:
      type: object
      required: [question]
      properties: {question: {type: string}, annotate: {type: boolean}}
    context: []
    status: {error: result.error}
