"""Typed hints, written by `toolhints generate`. Change the catalog and generate again."""

# fmt: off
# ruff: noqa: E501, RUF001, RUF002, RUF022, RUF036, RUF100

from __future__ import annotations

from typing import Final, Literal, TypeAlias, Union

from msgspec import field

from toolhints import v1

__all__ = [
    "Direction",
    "ErrorType",
    "GithubGetFileContentCall",
    "GithubGetFileContentContext",
    "GithubGetFileContentKey",
    "GithubSearchCodeCall",
    "GithubSearchCodeContext",
    "GithubSearchCodeKey",
    "GithubSearchPullRequestsCall",
    "GithubSearchPullRequestsContext",
    "GithubSearchPullRequestsKey",
    "GithubSearchRepositoriesCall",
    "GithubSearchRepositoriesContext",
    "GithubSearchRepositoriesKey",
    "GithubViewRepoStructureCall",
    "GithubViewRepoStructureContext",
    "GithubViewRepoStructureKey",
    "HintContext",
    "LocalFindFilesCall",
    "LocalFindFilesContext",
    "LocalFindFilesKey",
    "LocalGetFileContentCall",
    "LocalGetFileContentContext",
    "LocalGetFileContentKey",
    "LocalSearchCodeCall",
    "LocalSearchCodeContext",
    "LocalSearchCodeKey",
    "LocalViewStructureCall",
    "LocalViewStructureContext",
    "LocalViewStructureKey",
    "LspCallHierarchyCall",
    "LspCallHierarchyContext",
    "LspCallHierarchyKey",
    "LspFindReferencesCall",
    "LspFindReferencesContext",
    "LspFindReferencesKey",
    "LspGotoDefinitionCall",
    "LspGotoDefinitionContext",
    "LspGotoDefinitionKey",
    "Match",
    "PackageSearchCall",
    "PackageSearchContext",
    "PackageSearchKey",
    "SearchEngine",
    "ToolName",
    "hints",
]


class ToolName(v1.StrEnum):
    """Every tool of the catalog."""

    LOCAL_RIPGREP = "localSearchCode"
    LOCAL_FETCH_CONTENT = "localGetFileContent"
    LOCAL_VIEW_STRUCTURE = "localViewStructure"
    LOCAL_FIND_FILES = "localFindFiles"
    LSP_GOTO_DEFINITION = "lspGotoDefinition"
    LSP_FIND_REFERENCES = "lspFindReferences"
    LSP_CALL_HIERARCHY = "lspCallHierarchy"
    GITHUB_SEARCH_CODE = "githubSearchCode"
    GITHUB_FETCH_CONTENT = "githubGetFileContent"
    GITHUB_VIEW_REPO_STRUCTURE = "githubViewRepoStructure"
    GITHUB_SEARCH_REPOSITORIES = "githubSearchRepositories"
    GITHUB_SEARCH_PULL_REQUESTS = "githubSearchPullRequests"
    PACKAGE_SEARCH = "packageSearch"


Direction: TypeAlias = Literal["incoming", "outgoing"]
Match: TypeAlias = Literal["file", "path"]
SearchEngine: TypeAlias = Literal["rg", "grep"]
ErrorType: TypeAlias = Literal[
    "size_limit",
    "not_found",
    "permission",
    "pattern_too_broad",
    "symbol_not_found",
    "file_not_found",
    "timeout",
    "not_a_function",
]
LocalSearchCodeKey: TypeAlias = Literal[
    "readMatch",
    "grepFallback",
    "parallelTip",
    "multipleFiles",
    "grepFallbackEmpty",
    "dropFilters",
    "searchEverywhere",
    "findByName",
    "tooManyMatches",
    "nodeModulesSearch",
    "largeResult",
    "closestPath",
    "plainText",
    "timeout",
    "largeFileWorkflow",
]
LocalGetFileContentKey: TypeAlias = Literal[
    "moreContent",
    "readFromStart",
    "fileTokens",
    "largeFile",
    "patternTokens",
    "patternTooBroad",
    "closestPath",
    "findFile",
    "listFolder",
    "largeFileWorkflow",
]
LocalViewStructureKey: TypeAlias = Literal[
    "parallelize",
    "openFolder",
    "dirSize",
    "largeDirectory",
    "closestPath",
    "readFile",
]
LocalFindFilesKey: TypeAlias = Literal[
    "batchParallel",
    "manyResults",
    "configFiles",
    "readFirst",
    "dropFilters",
    "closestPath",
    "readFile",
]
LspGotoDefinitionKey: TypeAlias = Literal[
    "definitionCount",
    "multipleDefinitions",
    "externalPackage",
    "fallbackMode",
    "findReferences",
    "searchWindow",
    "symbolNotFound",
    "symbolMissing",
    "fileMissing",
    "fileNotFound",
    "timeout",
]
LspFindReferencesKey: TypeAlias = Literal[
    "referenceCount",
    "manyReferences",
    "fileSpread",
    "multipleFiles",
    "pagePosition",
    "pagination",
    "fallbackMode",
    "readReference",
    "symbolNotFound",
    "timeout",
]
LspCallHierarchyKey: TypeAlias = Literal[
    "callerCount",
    "incomingResults",
    "calleeCount",
    "outgoingResults",
    "chainDepth",
    "deepChain",
    "pagePosition",
    "pagination",
    "fallbackMode",
    "noCallers",
    "noCallees",
    "symbolNotFound",
    "notAFunction",
    "timeoutDepth",
    "timeout",
]
GithubSearchCodeKey: TypeAlias = Literal[
    "singleRepo",
    "multiRepo",
    "readMatch",
    "pathEmpty",
    "crossRepoEmpty",
]
GithubGetFileContentKey: TypeAlias = Literal["largeFile", "fileTooLarge", "browse"]
GithubViewRepoStructureKey: TypeAlias = Literal["entryCount", "largeDirectory", "readFirst"]
GithubSearchRepositoriesKey: TypeAlias = Literal[
    "exploreTop",
    "topicsHasResults",
    "topicsEmpty",
    "keywordsEmpty",
]
GithubSearchPullRequestsKey: TypeAlias = Literal["openTop", "anyState"]
PackageSearchKey: TypeAlias = Literal[
    "openRepository",
    "searchRepositories",
    "deprecated",
    "install",
    "explore",
]


class LocalSearchCodeCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to localSearchCode."""

    pattern: str
    """The regular expression to find."""
    path: str | None = None
    """Where to look. The default is the workspace."""
    type: str | None = None
    """A file type, such as py or js."""
    include: list[str] | None = None
    """Globs that a file must match."""
    files_only: bool | None = field(name="filesOnly", default=None)
    """List the matching files without their lines."""
    fixed_string: bool | None = field(name="fixedString", default=None)
    """Read the pattern as plain text."""
    files_per_page: int | None = field(name="filesPerPage", default=None)
    """The size of a page."""
    file_page_number: int | None = field(name="filePageNumber", default=None)
    """The page, from 1."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "localSearchCode"


class LocalSearchCodeContext(
    v1.Context[LocalSearchCodeKey, LocalSearchCodeCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of localSearchCode."""

    match_count: int | None = field(name="matchCount", default=None)
    """Matches across all pages."""
    file_count: int | None = field(name="fileCount", default=None)
    """Files across all pages."""
    search_engine: SearchEngine | None = field(name="searchEngine", default=None)
    """The program that searched."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    path: str | None = None
    """The path that was asked for."""
    top_path: str | None = field(name="topPath", default=None)
    """The file of the best hit, or a listing's first file."""
    top_match: str | None = field(name="topMatch", default=None)
    """The text that matched in that file."""
    closest_path: str | None = field(name="closestPath", default=None)
    """The existing path most like one that is missing."""
    is_bad_pattern: bool | None = field(name="isBadPattern", default=None)
    """The pattern is not a valid regular expression."""

    __tool__ = "localSearchCode"


class LocalGetFileContentCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to localGetFileContent."""

    path: str
    """The file to read."""
    match_string: str | None = field(name="matchString", default=None)
    """Return only the lines around this text."""
    full_content: bool | None = field(name="fullContent", default=None)
    """Return the whole file at once."""
    char_length: int | None = field(name="charLength", default=None)
    """Characters on a page."""
    char_offset: int | None = field(name="charOffset", default=None)
    """Where to start, from 0."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "localGetFileContent"


class LocalGetFileContentContext(
    v1.Context[LocalGetFileContentKey, LocalGetFileContentCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of localGetFileContent."""

    file_size: float | None = field(name="fileSize", default=None)
    """The file's size in KB."""
    kilo_tokens: int | None = field(name="kiloTokens", default=None)
    """The file's cost in thousands of tokens."""
    token_estimate: int | None = field(name="tokenEstimate", default=None)
    """Tokens that the answer would have taken."""
    is_large: bool | None = field(name="isLarge", default=None)
    """The file is too large to read whole with comfort."""
    has_more_content: bool | None = field(name="hasMoreContent", default=None)
    """The file goes on past what was returned."""
    has_pagination: bool | None = field(name="hasPagination", default=None)
    """The call asked for a page."""
    has_pattern: bool | None = field(name="hasPattern", default=None)
    """The call gave a text to match."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    path: str | None = None
    """The path that was asked for."""
    closest_path: str | None = field(name="closestPath", default=None)
    """The existing path most like one that is missing."""
    is_folder: bool | None = field(name="isFolder", default=None)
    """A folder was given where a file is needed."""

    __tool__ = "localGetFileContent"


class LocalViewStructureCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to localViewStructure."""

    path: str | None = None
    """Where to look. The default is the workspace."""
    depth: int | None = None
    """How many levels to go down."""
    entries_per_page: int | None = field(name="entriesPerPage", default=None)
    """The size of a page."""
    entry_page_number: int | None = field(name="entryPageNumber", default=None)
    """The page, from 1."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "localViewStructure"


class LocalViewStructureContext(
    v1.Context[LocalViewStructureKey, LocalViewStructureCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of localViewStructure."""

    entry_count: int | None = field(name="entryCount", default=None)
    """Entries in the whole listing."""
    token_estimate: int | None = field(name="tokenEstimate", default=None)
    """Tokens that the answer would have taken."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    path: str | None = None
    """The path that was asked for."""
    top_folder: str | None = field(name="topFolder", default=None)
    """A listing's first folder."""
    closest_path: str | None = field(name="closestPath", default=None)
    """The existing path most like one that is missing."""
    is_file: bool | None = field(name="isFile", default=None)
    """A file was given where a folder is needed."""

    __tool__ = "localViewStructure"


class LocalFindFilesCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to localFindFiles."""

    path: str | None = None
    """Where to look. The default is the workspace."""
    name: str | None = None
    """A glob that the name must match."""
    type: Literal["file", "directory"] | None = None
    """What to find. The default is both."""
    max_depth: int | None = field(name="maxDepth", default=None)
    """How many levels to go down."""
    files_per_page: int | None = field(name="filesPerPage", default=None)
    """The size of a page."""
    file_page_number: int | None = field(name="filePageNumber", default=None)
    """The page, from 1."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "localFindFiles"


class LocalFindFilesContext(
    v1.Context[LocalFindFilesKey, LocalFindFilesCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of localFindFiles."""

    file_count: int | None = field(name="fileCount", default=None)
    """Files across all pages."""
    has_config_files: bool | None = field(name="hasConfigFiles", default=None)
    """Configuration files are among the hits."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    path: str | None = None
    """The path that was asked for."""
    top_path: str | None = field(name="topPath", default=None)
    """The file of the best hit, or a listing's first file."""
    closest_path: str | None = field(name="closestPath", default=None)
    """The existing path most like one that is missing."""
    is_file: bool | None = field(name="isFile", default=None)
    """A file was given where a folder is needed."""

    __tool__ = "localFindFiles"


class LspGotoDefinitionCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to lspGotoDefinition."""

    uri: str
    """A file in which the symbol occurs."""
    symbol_name: str = field(name="symbolName")
    """The symbol's exact name."""
    line_hint: int = field(name="lineHint")
    """The line on which it occurs."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "lspGotoDefinition"


class LspGotoDefinitionContext(
    v1.Context[LspGotoDefinitionKey, LspGotoDefinitionCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of lspGotoDefinition."""

    location_count: int | None = field(name="locationCount", default=None)
    """Definitions or references found."""
    has_external_package: bool | None = field(name="hasExternalPackage", default=None)
    """The definition lies in a dependency."""
    is_fallback: bool | None = field(name="isFallback", default=None)
    """Text matching stood in for the language server."""
    search_radius: int | None = field(name="searchRadius", default=None)
    """Lines searched on each side of the line hint."""
    line_hint: int | None = field(name="lineHint", default=None)
    """The line on which the symbol was expected."""
    symbol_name: str | None = field(name="symbolName", default=None)
    """The symbol that was asked for."""
    uri: str | None = None
    """The file in which the symbol was expected."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    top_path: str | None = field(name="topPath", default=None)
    """The file of the best hit, or a listing's first file."""
    top_line: int | None = field(name="topLine", default=None)
    """The line of the best hit."""

    __tool__ = "lspGotoDefinition"


class LspFindReferencesCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to lspFindReferences."""

    uri: str
    """A file in which the symbol occurs."""
    symbol_name: str = field(name="symbolName")
    """The symbol's exact name."""
    line_hint: int = field(name="lineHint")
    """The line on which it occurs."""
    references_per_page: int | None = field(name="referencesPerPage", default=None)
    """The size of a page."""
    page: int | None = None
    """The page, from 1."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "lspFindReferences"


class LspFindReferencesContext(
    v1.Context[LspFindReferencesKey, LspFindReferencesCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of lspFindReferences."""

    location_count: int | None = field(name="locationCount", default=None)
    """Definitions or references found."""
    file_count: int | None = field(name="fileCount", default=None)
    """Files across all pages."""
    has_multiple_files: bool | None = field(name="hasMultipleFiles", default=None)
    """The references span several files."""
    has_more_pages: bool | None = field(name="hasMorePages", default=None)
    """Another page follows."""
    current_page: int | None = field(name="currentPage", default=None)
    """The page returned, from 1."""
    total_pages: int | None = field(name="totalPages", default=None)
    """Pages in the whole answer."""
    is_fallback: bool | None = field(name="isFallback", default=None)
    """Text matching stood in for the language server."""
    symbol_name: str | None = field(name="symbolName", default=None)
    """The symbol that was asked for."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    top_path: str | None = field(name="topPath", default=None)
    """The file of the best hit, or a listing's first file."""

    __tool__ = "lspFindReferences"


class LspCallHierarchyCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to lspCallHierarchy."""

    direction: Literal["incoming", "outgoing"]
    """Callers or callees."""
    uri: str
    """A file in which the symbol occurs."""
    symbol_name: str = field(name="symbolName")
    """The symbol's exact name."""
    line_hint: int = field(name="lineHint")
    """The line on which it occurs."""
    depth: int | None = None
    """How many levels to go down."""
    calls_per_page: int | None = field(name="callsPerPage", default=None)
    """The size of a page."""
    page: int | None = None
    """The page, from 1."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "lspCallHierarchy"


class LspCallHierarchyContext(
    v1.Context[LspCallHierarchyKey, LspCallHierarchyCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of lspCallHierarchy."""

    direction: Direction | None = None
    """Which way calls were followed."""
    call_count: int | None = field(name="callCount", default=None)
    """Callers or callees found."""
    depth: int | None = None
    """Levels of calls followed."""
    has_more_pages: bool | None = field(name="hasMorePages", default=None)
    """Another page follows."""
    current_page: int | None = field(name="currentPage", default=None)
    """The page returned, from 1."""
    total_pages: int | None = field(name="totalPages", default=None)
    """Pages in the whole answer."""
    is_fallback: bool | None = field(name="isFallback", default=None)
    """Text matching stood in for the language server."""
    symbol_name: str | None = field(name="symbolName", default=None)
    """The symbol that was asked for."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    top_path: str | None = field(name="topPath", default=None)
    """The file of the best hit, or a listing's first file."""
    top_line: int | None = field(name="topLine", default=None)
    """The line of the best hit."""
    top_symbol: str | None = field(name="topSymbol", default=None)
    """The first caller or callee."""

    __tool__ = "lspCallHierarchy"


class GithubSearchCodeCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to githubSearchCode."""

    keywords_to_search: list[str] = field(name="keywordsToSearch")
    """Words that must all occur."""
    owner: str | None = None
    """The user or organisation."""
    repo: str | None = None
    """The repository's name."""
    extension: str | None = None
    """A file extension without its dot."""
    path: str | None = None
    """A folder to search in."""
    match: Literal["file", "path"] | None = None
    """Search file bodies or paths."""
    limit: int | None = None
    """The size of a page."""
    page: int | None = None
    """The page, from 1."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "githubSearchCode"


class GithubSearchCodeContext(
    v1.Context[GithubSearchCodeKey, GithubSearchCodeCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of githubSearchCode."""

    has_owner_repo: bool | None = field(name="hasOwnerRepo", default=None)
    """The search was limited to one repository."""
    match: Match | None = None
    """Whether file bodies or paths were searched."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    top_owner: str | None = field(name="topOwner", default=None)
    """The owner of the best hit's repository."""
    top_repo: str | None = field(name="topRepo", default=None)
    """The best hit's repository."""
    top_path: str | None = field(name="topPath", default=None)
    """The file of the best hit, or a listing's first file."""
    top_match: str | None = field(name="topMatch", default=None)
    """The text that matched in that file."""

    __tool__ = "githubSearchCode"


class GithubGetFileContentCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to githubGetFileContent."""

    owner: str
    """The user or organisation."""
    repo: str
    """The repository's name."""
    path: str
    """The file to read."""
    branch: str | None = None
    """A branch, tag or commit."""
    match_string: str | None = field(name="matchString", default=None)
    """Return only the lines around this text."""
    char_length: int | None = field(name="charLength", default=None)
    """Characters on a page."""
    char_offset: int | None = field(name="charOffset", default=None)
    """Where to start, from 0."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "githubGetFileContent"


class GithubGetFileContentContext(
    v1.Context[GithubGetFileContentKey, GithubGetFileContentCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of githubGetFileContent."""

    is_large: bool | None = field(name="isLarge", default=None)
    """The file is too large to read whole with comfort."""
    file_size: float | None = field(name="fileSize", default=None)
    """The file's size in KB."""
    result_size: int | None = field(name="resultSize", default=None)
    """Characters that the answer would have taken."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    original_error: str | None = field(name="originalError", default=None)
    """What the back end said."""

    __tool__ = "githubGetFileContent"


class GithubViewRepoStructureCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to githubViewRepoStructure."""

    owner: str
    """The user or organisation."""
    repo: str
    """The repository's name."""
    branch: str | None = None
    """A branch, tag or commit."""
    path: str | None = None
    """The folder to list. The default is the root."""
    depth: int | None = None
    """How many levels to go down."""
    entries_per_page: int | None = field(name="entriesPerPage", default=None)
    """The size of a page."""
    entry_page_number: int | None = field(name="entryPageNumber", default=None)
    """The page, from 1."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "githubViewRepoStructure"


class GithubViewRepoStructureContext(
    v1.Context[GithubViewRepoStructureKey, GithubViewRepoStructureCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of githubViewRepoStructure."""

    entry_count: int | None = field(name="entryCount", default=None)
    """Entries in the whole listing."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    top_path: str | None = field(name="topPath", default=None)
    """The file of the best hit, or a listing's first file."""

    __tool__ = "githubViewRepoStructure"


class GithubSearchRepositoriesCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to githubSearchRepositories."""

    keywords_to_search: list[str] | None = field(name="keywordsToSearch", default=None)
    """Words that must all occur."""
    topics_to_search: list[str] | None = field(name="topicsToSearch", default=None)
    """Topics that must all apply."""
    owner: str | None = None
    """The user or organisation."""
    sort: Literal["best-match", "stars", "forks", "updated"] | None = None
    """The order of the results."""
    limit: int | None = None
    """The size of a page."""
    page: int | None = None
    """The page, from 1."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "githubSearchRepositories"


class GithubSearchRepositoriesContext(
    v1.Context[GithubSearchRepositoriesKey, GithubSearchRepositoriesCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of githubSearchRepositories."""

    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    top_owner: str | None = field(name="topOwner", default=None)
    """The owner of the best hit's repository."""
    top_repo: str | None = field(name="topRepo", default=None)
    """The best hit's repository."""

    __tool__ = "githubSearchRepositories"


class GithubSearchPullRequestsCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to githubSearchPullRequests."""

    query: str | None = None
    """Words in the title or the discussion."""
    owner: str | None = None
    """The user or organisation."""
    repo: str | None = None
    """The repository's name."""
    pr_number: int | None = field(name="prNumber", default=None)
    """The one pull request to fetch."""
    state: Literal["open", "closed"] | None = None
    """The default is both."""
    limit: int | None = None
    """The size of a page."""
    page: int | None = None
    """The page, from 1."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "githubSearchPullRequests"


class GithubSearchPullRequestsContext(
    v1.Context[GithubSearchPullRequestsKey, GithubSearchPullRequestsCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of githubSearchPullRequests."""

    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    top_owner: str | None = field(name="topOwner", default=None)
    """The owner of the best hit's repository."""
    top_repo: str | None = field(name="topRepo", default=None)
    """The best hit's repository."""
    top_number: int | None = field(name="topNumber", default=None)
    """The number of the first pull request."""

    __tool__ = "githubSearchPullRequests"


class PackageSearchCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to packageSearch."""

    ecosystem: Literal["npm", "python"]
    """The registry to ask."""
    name: str
    """The package's name."""
    search_limit: int | None = field(name="searchLimit", default=None)
    """How many similar names to return."""
    main_research_goal: str | None = field(name="mainResearchGoal", default=None)
    """What the whole research is for."""
    research_goal: str | None = field(name="researchGoal", default=None)
    """What this query should find out."""
    reasoning: str | None = None
    """Why this query serves that goal."""

    __tool__ = "packageSearch"


class PackageSearchContext(
    v1.Context[PackageSearchKey, PackageSearchCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of packageSearch."""

    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure."""
    top_owner: str | None = field(name="topOwner", default=None)
    """The owner of the best hit's repository."""
    top_repo: str | None = field(name="topRepo", default=None)
    """The best hit's repository."""

    __tool__ = "packageSearch"


HintContext: TypeAlias = Union[  # noqa: UP007
    LocalSearchCodeContext,
    LocalGetFileContentContext,
    LocalViewStructureContext,
    LocalFindFilesContext,
    LspGotoDefinitionContext,
    LspFindReferencesContext,
    LspCallHierarchyContext,
    GithubSearchCodeContext,
    GithubGetFileContentContext,
    GithubViewRepoStructureContext,
    GithubSearchRepositoriesContext,
    GithubSearchPullRequestsContext,
    PackageSearchContext,
]

hints: Final[v1.Hints] = v1.embedded(r'''{
  "description": "Code research over local files, language servers, GitHub and package registries.",
  "toolNames": {
    "LOCAL_RIPGREP": "localSearchCode",
    "LOCAL_FETCH_CONTENT": "localGetFileContent",
    "LOCAL_VIEW_STRUCTURE": "localViewStructure",
    "LOCAL_FIND_FILES": "localFindFiles",
    "LSP_GOTO_DEFINITION": "lspGotoDefinition",
    "LSP_FIND_REFERENCES": "lspFindReferences",
    "LSP_CALL_HIERARCHY": "lspCallHierarchy",
    "GITHUB_SEARCH_CODE": "githubSearchCode",
    "GITHUB_FETCH_CONTENT": "githubGetFileContent",
    "GITHUB_VIEW_REPO_STRUCTURE": "githubViewRepoStructure",
    "GITHUB_SEARCH_REPOSITORIES": "githubSearchRepositories",
    "GITHUB_SEARCH_PULL_REQUESTS": "githubSearchPullRequests",
    "PACKAGE_SEARCH": "packageSearch"
  },
  "context": {
    "callCount": {"type": "integer", "description": "Callers or callees found."},

    "currentPage": {"type": "integer", "description": "The page returned, from 1."},

    "depth": {"type": "integer", "description": "Levels of calls followed."},

    "entryCount": {"type": "integer", "description": "Entries in the whole listing."},

    "fileCount": {"type": "integer", "description": "Files across all pages."},

    "fileSize": {"type": "number", "description": "The file's size in KB."},

    "lineHint": {"type": "integer", "description": "The line on which the symbol was expected."},

    "locationCount": {"type": "integer", "description": "Definitions or references found."},

    "matchCount": {"type": "integer", "description": "Matches across all pages."},

    "resultSize": {
      "type": "integer",
      "description": "Characters that the answer would have taken."
    },

    "searchRadius": {
      "type": "integer",
      "description": "Lines searched on each side of the line hint."
    },

    "tokenEstimate": {"type": "integer", "description": "Tokens that the answer would have taken."},

    "totalPages": {"type": "integer", "description": "Pages in the whole answer."},

    "hasConfigFiles": {"type": "boolean", "description": "Configuration files are among the hits."},

    "hasExternalPackage": {
      "type": "boolean",
      "description": "The definition lies in a dependency."
    },

    "hasMoreContent": {
      "type": "boolean",
      "description": "The file goes on past what was returned."
    },

    "hasMorePages": {"type": "boolean", "description": "Another page follows."},

    "hasMultipleFiles": {"type": "boolean", "description": "The references span several files."},

    "hasOwnerRepo": {"type": "boolean", "description": "The search was limited to one repository."},

    "hasPagination": {"type": "boolean", "description": "The call asked for a page."},

    "hasPattern": {"type": "boolean", "description": "The call gave a text to match."},

    "isFallback": {
      "type": "boolean",
      "description": "Text matching stood in for the language server."
    },

    "isLarge": {
      "type": "boolean",
      "description": "The file is too large to read whole with comfort."
    },

    "originalError": {"type": "string", "description": "What the back end said."},

    "path": {"type": "string", "description": "The path that was asked for."},

    "symbolName": {"type": "string", "description": "The symbol that was asked for."},

    "uri": {"type": "string", "description": "The file in which the symbol was expected."},

    "direction": {
      "enum": ["incoming", "outgoing"],
      "description": "Which way calls were followed."
    },

    "match": {
      "enum": ["file", "path"],
      "description": "Whether file bodies or paths were searched."
    },

    "searchEngine": {"enum": ["rg", "grep"], "description": "The program that searched."},

    "errorType": {
      "description": "The kind of failure.",
      "enum": [
        "size_limit",
        "not_found",
        "permission",
        "pattern_too_broad",
        "symbol_not_found",
        "file_not_found",
        "timeout",
        "not_a_function"
      ]
    },

    "topPath": {
      "type": "string",
      "description": "The file of the best hit, or a listing's first file."
    },

    "topMatch": {"type": "string", "description": "The text that matched in that file."},

    "topLine": {"type": "integer", "description": "The line of the best hit."},

    "topSymbol": {"type": "string", "description": "The first caller or callee."},

    "topFolder": {"type": "string", "description": "A listing's first folder."},

    "topOwner": {"type": "string", "description": "The owner of the best hit's repository."},

    "topRepo": {"type": "string", "description": "The best hit's repository."},

    "topNumber": {"type": "integer", "description": "The number of the first pull request."},

    "closestPath": {
      "type": "string",
      "description": "The existing path most like one that is missing."
    },

    "isBadPattern": {
      "type": "boolean",
      "description": "The pattern is not a valid regular expression."
    },

    "isFile": {"type": "boolean", "description": "A file was given where a folder is needed."},

    "isFolder": {"type": "boolean", "description": "A folder was given where a file is needed."},

    "kiloTokens": {
      "type": "integer",
      "description": "The file's cost in thousands of tokens.",

      "from": "(fileSize + 2) // 4"
    }
  },
  "errors": {
    "TimeoutError": {"errorType": "timeout"},
    "FileNotFoundError": {"errorType": "file_not_found"},
    "PermissionError": {"errorType": "permission"}
  },
  "echo": ["mainResearchGoal", "researchGoal", "reasoning"],
  "baseHints": {
    "hasResults": [
      "Check whether this answers the question, and stop searching once you have enough.",

      "Reuse the owners, repositories, branches and paths exactly as they were returned.",

      "Look at when code last changed before relying on it; old files and forks may be stale.",

      "Confirm what documentation claims against the source that implements it."
    ],

    "empty": [
      "If the call has filters, drop one at a time.",

      "If it searches for several terms, search for each on its own.",

      "Switch between package, repository and code search; each indexes different things.",

      "If several variations find nothing, ask the user instead of trying more."
    ]
  },

  "genericErrorHints": [
    {
      "text": "If the same error comes back, try another tool or tell the user what failed.",
      "level": "detail"
    }
  ],

  "groups": {
    "local": {
      "description": "Tools that read the workspace, directly or through a language server.",

      "baseHints": {
        "hasResults": [
          "Check whether this answers the question, and stop searching once you have enough.",

          "Reuse the paths and line numbers exactly as they were returned.",

          "Generated, vendored and backup files may be stale; prefer the source they come from.",

          "Read the part of a file that matters instead of the whole file."
        ],

        "empty": [
          "If the call has filters, drop one at a time.",

          "If it searches for several terms, search for each on its own.",

          "If several variations find nothing, ask the user instead of trying more."
        ]
      }
    }
  },

  "tools": {
    "localSearchCode": {
      "description": "Search the contents of local files by regular expression or fixed text.",
      "group": "local",
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["pattern"],
        "properties": {
          "pattern": {
            "type": "string",
            "minLength": 1,
            "description": "The regular expression to find."
          },

          "path": {"type": "string", "description": "Where to look. The default is the workspace."},

          "type": {"type": "string", "description": "A file type, such as py or js."},

          "include": {
            "type": "array",
            "items": {"type": "string"},
            "description": "Globs that a file must match."
          },

          "filesOnly": {
            "type": "boolean",
            "description": "List the matching files without their lines."
          },

          "fixedString": {"type": "boolean", "description": "Read the pattern as plain text."},

          "filesPerPage": {"type": "integer", "minimum": 1, "description": "The size of a page."},

          "filePageNumber": {"type": "integer", "minimum": 1, "description": "The page, from 1."},

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": [
        "matchCount",
        "fileCount",
        "searchEngine",
        "errorType",
        "path",
        "topPath",
        "topMatch",
        "closestPath",
        "isBadPattern"
      ],
      "paging": {
        "arg": "filePageNumber",
        "unit": "files",
        "count": {"field": "matchCount", "unit": "matches"}
      },
      "hints": {
        "hasResults": [
          "Search finds text, not meaning; a name in a comment or a string matches too."
        ],

        "empty": [
          "Unless fixedString is set, the pattern is a regular expression and punctuation is \
            special."
        ],

        "dynamic": {
          "readMatch": [
            {
              "text": "Read the best match.",
              "call": {
                "tool": "localGetFileContent",
                "bind": {"path": "topPath", "matchString": "topMatch"}
              }
            }
          ],

          "grepFallback": [
            "The search ran on grep, which is slower than ripgrep and also reads ignored files."
          ],

          "parallelTip": [
            {
              "text": "When many files match, read the relevant ones in one batch instead of one \
                by one.",
              "level": "detail"
            }
          ],

          "multipleFiles": [
            {
              "text": "When matches span several files, start with the one that defines the name.",
              "level": "detail"
            }
          ],

          "grepFallbackEmpty": [
            "The search ran on grep, whose patterns differ from ripgrep's. Try a simpler one."
          ],

          "dropFilters": [
            {
              "text": "Nothing matched under these filters. Search without them.",
              "call": {
                "tool": "localSearchCode",
                "keep": true,
                "drop": ["type", "include", "filePageNumber"]
              }
            }
          ],

          "searchEverywhere": [
            {
              "text": "Nothing matched under that path. Search the whole workspace.",
              "call": {"tool": "localSearchCode", "keep": true, "drop": ["path", "filePageNumber"]}
            }
          ],

          "findByName": [
            {
              "text": "If the pattern is part of a file's name, look for it by name.",

              "call": {"tool": "localFindFiles", "bind": {"name": "'*' + args.pattern + '*'"}}
            }
          ],

          "tooManyMatches": [
            {
              "text": [
                "{matchCount} matches are too many to return. Use a more specific pattern.",

                "There are too many matches to return. Use a more specific pattern."
              ],
              "call": {
                "tool": "localSearchCode",
                "keep": true,
                "drop": ["filePageNumber"],
                "fill": ["pattern"]
              }
            }
          ],

          "nodeModulesSearch": [
            "Dependencies are huge. Limit the path to the one package that matters."
          ],

          "largeResult": [
            {
              "text": "List only the matching files, and then read the few that matter.",
              "call": {"tool": "localSearchCode", "args": {"filesOnly": true}, "keep": true}
            }
          ],

          "closestPath": [
            {
              "text": "That path does not exist. The closest is {closestPath}.",
              "call": {"tool": "localSearchCode", "bind": {"path": "closestPath"}, "keep": true}
            }
          ],

          "plainText": [
            {
              "text": "The pattern is not a valid regular expression. Search for it as plain text.",
              "call": {"tool": "localSearchCode", "args": {"fixedString": true}, "keep": true}
            }
          ],

          "timeout": [
            {
              "text": "The search took too long. Limit it to one folder.",
              "call": {
                "tool": "localSearchCode",
                "keep": true,
                "drop": ["filePageNumber"],
                "fill": ["path"]
              }
            }
          ],

          "largeFileWorkflow": [
            {
              "text": "For large files, list the matching files first by setting filesOnly.",
              "level": "detail",
              "manual": true
            },

            {
              "text": "Filter that list by type or include, then read each file by its match.",
              "level": "detail",
              "manual": true
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "grepFallback", "when": "searchEngine == 'grep'"},

        {"status": "hasResults", "use": "parallelTip", "when": "fileCount > 5"},

        {"status": "hasResults", "use": "multipleFiles", "when": "fileCount > 1"},

        {"status": "hasResults", "use": "readMatch", "when": "topPath and topMatch"},

        {"status": "empty", "use": "grepFallbackEmpty", "when": "searchEngine == 'grep'"},

        {"status": "empty", "use": "dropFilters", "when": "args.type or args.include"},

        {"status": "empty", "use": "searchEverywhere", "when": "args.path and args.path != '.'"},

        {
          "status": "empty",
          "use": "findByName",
          "when": "args.pattern and not (args.type or args.include or ' ' in args.pattern)"
        },

        {"status": "error", "use": "tooManyMatches", "when": "errorType == 'size_limit'"},

        {
          "status": "error",
          "use": "nodeModulesSearch",
          "when": "errorType == 'size_limit' and 'node_modules' in path"
        },

        {"status": "error", "use": "largeResult", "when": "errorType == 'size_limit'"},
        {"status": "error", "use": "closestPath", "when": "closestPath"},
        {"status": "error", "use": "plainText", "when": "isBadPattern and not args.fixedString"},

        {"status": "error", "use": "timeout", "when": "errorType == 'timeout' and args.pattern"}
      ]
    },

    "localGetFileContent": {
      "description": "Read a local file, whole, around a matching text, or a page at a time.",
      "group": "local",
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["path"],
        "properties": {
          "path": {"type": "string", "minLength": 1, "description": "The file to read."},

          "matchString": {
            "type": "string",
            "description": "Return only the lines around this text."
          },

          "fullContent": {"type": "boolean", "description": "Return the whole file at once."},

          "charLength": {"type": "integer", "minimum": 1, "description": "Characters on a page."},

          "charOffset": {"type": "integer", "minimum": 0, "description": "Where to start, from 0."},

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": [
        "fileSize",
        "kiloTokens",
        "tokenEstimate",
        "isLarge",
        "hasMoreContent",
        "hasPagination",
        "hasPattern",
        "errorType",
        "path",
        "closestPath",
        "isFolder"
      ],
      "paging": {"arg": "charOffset", "unit": "characters"},
      "hints": {
        "hasResults": ["Follow the imports and calls in this code to see how it is used."],

        "dynamic": {
          "moreContent": [
            {"text": "This is part of the file. A later charOffset continues it.", "partial": true}
          ],

          "readFromStart": [
            {
              "text": "That text is not in the file. Read the file from its start.",
              "call": {
                "tool": "localGetFileContent",
                "keep": true,
                "drop": ["matchString", "charOffset"]
              }
            }
          ],

          "fileTokens": [
            {
              "text": [
                "The file has {fileSize} KB, about {kiloTokens}K tokens.",

                "The file would take too many tokens."
              ]
            }
          ],

          "largeFile": [
            {
              "text": "Read it a page at a time.",
              "call": {
                "tool": "localGetFileContent",
                "args": {"charLength": 8000},
                "keep": true,
                "drop": ["fullContent"]
              }
            },

            {
              "text": "Or read only the lines around a text that you expect in it.",
              "call": {
                "tool": "localGetFileContent",
                "keep": true,
                "drop": ["fullContent"],
                "fill": ["matchString"]
              }
            }
          ],

          "patternTokens": [
            {
              "text": [
                "The matching lines would take about {tokenEstimate} tokens.",

                "The matching lines would take too many tokens."
              ]
            }
          ],

          "patternTooBroad": [
            {
              "text": "Match a longer, rarer text, such as a whole signature.",
              "call": {"tool": "localGetFileContent", "keep": true, "fill": ["matchString"]}
            }
          ],

          "closestPath": [
            {
              "text": "That file does not exist. The closest is {closestPath}.",
              "call": {"tool": "localGetFileContent", "bind": {"path": "closestPath"}, "keep": true}
            }
          ],

          "findFile": [
            {
              "text": "That file does not exist. Look for it by name.",
              "call": {"tool": "localFindFiles", "fill": ["name"]}
            }
          ],

          "listFolder": [
            {
              "text": "That path is a folder. List it.",

              "call": {"tool": "localViewStructure", "bind": {"path": "args.path"}}
            }
          ],

          "largeFileWorkflow": [
            {
              "text": "Read a large file by match, and follow usages with {@lspFindReferences}.",
              "level": "detail",
              "manual": true
            },

            {
              "text": "Page it by charLength when you need a stretch of it; never read it whole.",
              "level": "detail",
              "manual": true
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "moreContent", "when": "hasMoreContent"},
        {"status": "empty", "use": "readFromStart", "when": "args.matchString"},

        {
          "status": "error",
          "use": "fileTokens",
          "when": "errorType == 'size_limit' and isLarge and fileSize"
        },

        {"status": "error", "use": "largeFile", "when": "errorType == 'size_limit' and isLarge"},

        {
          "status": "error",
          "use": "patternTokens",
          "when": "errorType == 'pattern_too_broad' and tokenEstimate"
        },

        {"status": "error", "use": "patternTooBroad", "when": "errorType == 'pattern_too_broad'"},
        {"status": "error", "use": "closestPath", "when": "closestPath"},
        {
          "status": "error",
          "use": "findFile",
          "when": "errorType == 'file_not_found' and args.path and not closestPath"
        },
        {"status": "error", "use": "listFolder", "when": "isFolder"}
      ]
    },

    "localViewStructure": {
      "description": "List the files and folders under a local path.",
      "group": "local",
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "properties": {
          "path": {"type": "string", "description": "Where to look. The default is the workspace."},

          "depth": {"type": "integer", "minimum": 1, "description": "How many levels to go down."},

          "entriesPerPage": {"type": "integer", "minimum": 1, "description": "The size of a page."},

          "entryPageNumber": {"type": "integer", "minimum": 1, "description": "The page, from 1."},

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": [
        "entryCount",
        "tokenEstimate",
        "errorType",
        "path",
        "topFolder",
        "closestPath",
        "isFile"
      ],
      "paging": {"arg": "entryPageNumber", "unit": "entries"},
      "hints": {
        "hasResults": [
          "Entry points and configuration files near the top show how a project is organised."
        ],

        "dynamic": {
          "parallelize": [
            {
              "text": "Explore the promising folders in one batch instead of one by one.",
              "level": "detail"
            }
          ],

          "openFolder": [
            {
              "text": "Look inside the first folder.",
              "call": {"tool": "localViewStructure", "bind": {"path": "topFolder"}}
            }
          ],

          "dirSize": [
            {
              "text": [
                "The folder has {entryCount} entries, about {tokenEstimate} tokens.",

                "The folder has {entryCount} entries.",

                "The folder has too many entries."
              ]
            }
          ],

          "largeDirectory": [
            {
              "text": "List one level, a page at a time.",
              "call": {
                "tool": "localViewStructure",
                "args": {"depth": 1, "entriesPerPage": 50},
                "keep": true,
                "drop": ["entryPageNumber"]
              }
            }
          ],

          "closestPath": [
            {
              "text": "That folder does not exist. The closest is {closestPath}.",
              "call": {"tool": "localViewStructure", "bind": {"path": "closestPath"}, "keep": true}
            }
          ],

          "readFile": [
            {
              "text": "That path is a file. Read it.",

              "call": {"tool": "localGetFileContent", "bind": {"path": "args.path"}}
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "parallelize", "when": "entryCount > 10"},
        {"status": "hasResults", "use": "openFolder", "when": "topFolder"},
        {"status": "error", "use": "dirSize", "when": "errorType == 'size_limit' and entryCount"},

        {
          "status": "error",
          "use": "largeDirectory",
          "when": "errorType == 'size_limit' and entryCount"
        },
        {"status": "error", "use": "closestPath", "when": "closestPath"},
        {"status": "error", "use": "readFile", "when": "isFile"}
      ]
    },

    "localFindFiles": {
      "description": "Find local files or folders by name.",
      "group": "local",
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "properties": {
          "path": {"type": "string", "description": "Where to look. The default is the workspace."},

          "name": {"type": "string", "description": "A glob that the name must match."},

          "type": {
            "enum": ["file", "directory"],
            "description": "What to find. The default is both."
          },

          "maxDepth": {
            "type": "integer",
            "minimum": 1,
            "description": "How many levels to go down."
          },

          "filesPerPage": {"type": "integer", "minimum": 1, "description": "The size of a page."},

          "filePageNumber": {"type": "integer", "minimum": 1, "description": "The page, from 1."},

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": [
        "fileCount",
        "hasConfigFiles",
        "errorType",
        "path",
        "topPath",
        "closestPath",
        "isFile"
      ],
      "paging": {"arg": "filePageNumber", "unit": "files"},
      "hints": {
        "hasResults": ["These were found by name alone; {@localSearchCode} looks inside files."],

        "empty": ["The name is a glob over the whole name; put * around a part of one."],

        "dynamic": {
          "batchParallel": [
            {
              "text": "Read the relevant files in one batch instead of one by one.",
              "level": "detail"
            }
          ],

          "manyResults": [
            {"text": "Narrow a long list by name, type or maxDepth.", "level": "detail"}
          ],

          "configFiles": [
            "Configuration files are among these; they show how the project is built and run."
          ],

          "readFirst": [
            {
              "text": "Read the first file.",
              "call": {"tool": "localGetFileContent", "bind": {"path": "topPath"}}
            }
          ],

          "dropFilters": [
            {
              "text": "Nothing matched under these filters. Look without them.",
              "call": {
                "tool": "localFindFiles",
                "keep": true,
                "drop": ["type", "maxDepth", "filePageNumber"]
              }
            }
          ],

          "closestPath": [
            {
              "text": "That folder does not exist. The closest is {closestPath}.",
              "call": {"tool": "localFindFiles", "bind": {"path": "closestPath"}, "keep": true}
            }
          ],

          "readFile": [
            {
              "text": "That path is a file. Read it.",

              "call": {"tool": "localGetFileContent", "bind": {"path": "args.path"}}
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "batchParallel", "when": "fileCount > 3"},

        {"status": "hasResults", "use": "manyResults", "when": "fileCount > 20"},
        {"status": "hasResults", "use": "configFiles", "when": "hasConfigFiles"},
        {"status": "hasResults", "use": "readFirst", "when": "topPath"},
        {"status": "empty", "use": "dropFilters", "when": "args.type or args.maxDepth"},
        {"status": "error", "use": "closestPath", "when": "closestPath"},
        {"status": "error", "use": "readFile", "when": "isFile"}
      ]
    },

    "lspGotoDefinition": {
      "description": "Find where a symbol is defined.",
      "group": "local",
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["uri", "symbolName", "lineHint"],
        "properties": {
          "uri": {
            "type": "string",
            "minLength": 1,
            "description": "A file in which the symbol occurs."
          },

          "symbolName": {
            "type": "string",
            "minLength": 1,
            "description": "The symbol's exact name."
          },

          "lineHint": {
            "type": "integer",
            "minimum": 1,
            "description": "The line on which it occurs."
          },

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": [
        "locationCount",
        "hasExternalPackage",
        "isFallback",
        "searchRadius",
        "lineHint",
        "symbolName",
        "uri",
        "errorType",
        "topPath",
        "topLine"
      ],
      "hints": {
        "hasResults": [
          "A definition may only re-export a name; follow it until you reach the implementation."
        ],

        "dynamic": {
          "definitionCount": [
            {
              "text": [
                "The symbol has {locationCount} definitions.",

                "The symbol has several definitions."
              ]
            }
          ],

          "multipleDefinitions": [
            {
              "text": "Overloads and declarations count too. Prefer the one with a body.",
              "level": "detail"
            }
          ],

          "externalPackage": [
            {
              "text": "The definition lies in a dependency. Look up the package for its source.",
              "call": {"tool": "packageSearch", "fill": ["ecosystem", "name"]}
            }
          ],

          "fallbackMode": [
            "This came from text matching, not a language server. Check that it is the same symbol."
          ],

          "findReferences": [
            {
              "text": "See where it is used.",

              "call": {
                "tool": "lspFindReferences",
                "bind": {
                  "uri": "topPath",
                  "lineHint": "topLine",
                  "symbolName": "symbolName or args.symbolName"
                }
              }
            }
          ],

          "searchWindow": [
            {
              "text": [
                "Only {searchRadius} lines on each side of line {lineHint} were searched.",

                "Only {searchRadius} lines on each side of the given line were searched.",

                "Only the lines near the given one were searched."
              ],
              "partial": true
            }
          ],

          "symbolNotFound": [
            {
              "text": "Search for the name to get its exact file and line.",

              "call": {
                "tool": "localSearchCode",
                "args": {"fixedString": true},
                "bind": {"pattern": "symbolName or args.symbolName"}
              }
            }
          ],

          "symbolMissing": [
            {
              "text": [
                "{symbolName} was not found at line {lineHint}.",

                "{symbolName} was not found at the given line.",

                "The symbol was not found at line {lineHint}.",

                "The symbol was not found at the given line."
              ]
            }
          ],

          "fileMissing": [
            {
              "text": [
                "The file {uri} does not exist.",

                "The file does not exist."
              ]
            }
          ],

          "fileNotFound": [
            {
              "text": "Look for the file by name.",
              "call": {"tool": "localFindFiles", "fill": ["name"]}
            }
          ],

          "timeout": [
            {
              "text": "The language server may still be indexing. Repeat the call once.",
              "call": {"tool": "lspGotoDefinition", "keep": true}
            },

            {
              "text": "A text search needs no language server.",

              "call": {
                "tool": "localSearchCode",
                "args": {"fixedString": true},
                "bind": {"pattern": "symbolName or args.symbolName"}
              }
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "definitionCount", "when": "locationCount > 1"},

        {"status": "hasResults", "use": "multipleDefinitions", "when": "locationCount > 1"},
        {"status": "hasResults", "use": "externalPackage", "when": "hasExternalPackage"},
        {"status": "hasResults", "use": "fallbackMode", "when": "isFallback"},
        {"status": "hasResults", "use": "findReferences", "when": "topPath and topLine"},
        {"status": "empty", "use": "searchWindow", "when": "searchRadius"},
        {"status": "empty", "use": "symbolNotFound", "when": "symbolName"},
        {"status": "error", "use": "symbolMissing", "when": "errorType == 'symbol_not_found'"},

        {"status": "error", "use": "symbolNotFound", "when": "errorType == 'symbol_not_found'"},

        {"status": "error", "use": "fileMissing", "when": "errorType == 'file_not_found'"},

        {"status": "error", "use": "fileNotFound", "when": "errorType == 'file_not_found'"},

        {"status": "error", "use": "timeout", "when": "errorType == 'timeout'"}
      ]
    },

    "lspFindReferences": {
      "description": "Find where a symbol is used.",
      "group": "local",
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["uri", "symbolName", "lineHint"],
        "properties": {
          "referencesPerPage": {
            "type": "integer",
            "minimum": 1,
            "description": "The size of a page."
          },

          "page": {"type": "integer", "minimum": 1, "description": "The page, from 1."},

          "uri": {
            "type": "string",
            "minLength": 1,
            "description": "A file in which the symbol occurs."
          },

          "symbolName": {
            "type": "string",
            "minLength": 1,
            "description": "The symbol's exact name."
          },

          "lineHint": {
            "type": "integer",
            "minimum": 1,
            "description": "The line on which it occurs."
          },

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": [
        "locationCount",
        "fileCount",
        "hasMultipleFiles",
        "hasMorePages",
        "currentPage",
        "totalPages",
        "isFallback",
        "symbolName",
        "errorType",
        "topPath"
      ],
      "paging": {
        "arg": "page",
        "unit": "references",
        "count": {"field": "fileCount", "unit": "files"}
      },
      "hints": {
        "hasResults": [
          "References include imports and types; {@lspCallHierarchy} lists calls alone."
        ],

        "dynamic": {
          "referenceCount": [
            {
              "text": [
                "The symbol has {locationCount} references.",

                "The symbol has many references."
              ]
            }
          ],

          "manyReferences": [
            {"text": "Read one reference from each file instead of all of them.", "level": "detail"}
          ],

          "fileSpread": [
            {
              "text": [
                "The references span {fileCount} files.",

                "The references span several files."
              ]
            }
          ],

          "multipleFiles": [
            {
              "text": "Before changing a symbol, check each file that refers to it.",
              "level": "detail"
            }
          ],

          "pagePosition": [
            {
              "text": [
                "This is page {currentPage} of {totalPages}.",

                "This is page {currentPage}.",

                "This is not the last page."
              ],
              "partial": true
            }
          ],

          "pagination": [
            {
              "text": "Fetch the following page for more references.",

              "call": {
                "tool": "lspFindReferences",
                "bind": {"page": "currentPage + 1"},
                "keep": true
              },
              "partial": true
            }
          ],

          "fallbackMode": [
            "This came from text matching, not a language server. Check that it is the same symbol."
          ],

          "readReference": [
            {
              "text": "Read the first reference.",

              "call": {
                "tool": "localGetFileContent",
                "bind": {"path": "topPath", "matchString": "symbolName or args.symbolName"}
              }
            }
          ],

          "symbolNotFound": [
            {
              "text": "Search for the name to get its exact file and line.",

              "call": {
                "tool": "localSearchCode",
                "args": {"fixedString": true},
                "bind": {"pattern": "symbolName or args.symbolName"}
              }
            }
          ],

          "timeout": [
            {
              "text": "The language server may still be indexing. Repeat the call once.",
              "call": {"tool": "lspFindReferences", "keep": true}
            },

            {
              "text": "A text search needs no language server.",

              "call": {
                "tool": "localSearchCode",
                "args": {"fixedString": true},
                "bind": {"pattern": "symbolName or args.symbolName"}
              }
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "referenceCount", "when": "locationCount > 20"},

        {"status": "hasResults", "use": "manyReferences", "when": "locationCount > 20"},
        {"status": "hasResults", "use": "fileSpread", "when": "hasMultipleFiles"},
        {"status": "hasResults", "use": "multipleFiles", "when": "hasMultipleFiles"},
        {"status": "hasResults", "use": "pagePosition", "when": "hasMorePages"},
        {"status": "hasResults", "use": "pagination", "when": "hasMorePages"},
        {"status": "hasResults", "use": "fallbackMode", "when": "isFallback"},
        {"status": "hasResults", "use": "readReference", "when": "topPath"},
        {"status": "empty", "use": "symbolNotFound", "when": "symbolName"},
        {"status": "error", "use": "symbolNotFound", "when": "errorType == 'symbol_not_found'"},

        {"status": "error", "use": "timeout", "when": "errorType == 'timeout'"}
      ]
    },

    "lspCallHierarchy": {
      "description": "List the functions that call a function, or those that it calls.",
      "group": "local",
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["uri", "symbolName", "lineHint", "direction"],
        "properties": {
          "direction": {"enum": ["incoming", "outgoing"], "description": "Callers or callees."},

          "depth": {"type": "integer", "minimum": 1, "description": "How many levels to go down."},

          "callsPerPage": {"type": "integer", "minimum": 1, "description": "The size of a page."},

          "page": {"type": "integer", "minimum": 1, "description": "The page, from 1."},

          "uri": {
            "type": "string",
            "minLength": 1,
            "description": "A file in which the symbol occurs."
          },

          "symbolName": {
            "type": "string",
            "minLength": 1,
            "description": "The symbol's exact name."
          },

          "lineHint": {
            "type": "integer",
            "minimum": 1,
            "description": "The line on which it occurs."
          },

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": [
        "direction",
        "callCount",
        "depth",
        "hasMorePages",
        "currentPage",
        "totalPages",
        "isFallback",
        "symbolName",
        "errorType",
        "topPath",
        "topLine",
        "topSymbol"
      ],
      "paging": {"arg": "page", "unit": "calls"},
      "hints": {
        "hasResults": ["Calls made through callbacks or reflection do not show here."],

        "dynamic": {
          "callerCount": [
            {
              "text": [
                "Callers found: {callCount}.",

                "These functions call this one."
              ]
            }
          ],

          "incomingResults": [
            {
              "text": "Follow a caller upward to find the entry point.",
              "call": {
                "tool": "lspCallHierarchy",
                "args": {"direction": "incoming"},
                "bind": {"uri": "topPath", "symbolName": "topSymbol", "lineHint": "topLine"}
              }
            }
          ],

          "calleeCount": [
            {
              "text": [
                "Callees found: {callCount}.",

                "This function calls these."
              ]
            }
          ],

          "outgoingResults": [
            {
              "text": "Go to a callee's definition to see what it does.",
              "call": {
                "tool": "lspGotoDefinition",
                "bind": {"uri": "topPath", "symbolName": "topSymbol", "lineHint": "topLine"}
              }
            }
          ],

          "chainDepth": [
            {
              "text": [
                "The chain is {depth} levels deep.",

                "The chain is several levels deep."
              ]
            }
          ],

          "deepChain": [
            {
              "text": "Output grows quickly with each level. Follow one branch at a time.",
              "level": "detail"
            }
          ],

          "pagePosition": [
            {
              "text": [
                "This is page {currentPage} of {totalPages}.",

                "This is page {currentPage}.",

                "This is not the last page."
              ],
              "partial": true
            }
          ],

          "pagination": [
            {
              "text": "Fetch the following page for more calls.",

              "call": {
                "tool": "lspCallHierarchy",
                "bind": {"page": "currentPage + 1"},
                "keep": true
              },
              "partial": true
            }
          ],

          "fallbackMode": [
            "This came from text matching, not a language server. Check that it is the same symbol."
          ],

          "noCallers": [
            {
              "text": "Nothing calls it directly. \
                It may be an entry point, or be passed as a value.",
              "call": {"tool": "lspFindReferences", "keep": true, "drop": ["page"]}
            }
          ],

          "noCallees": [
            {
              "text": "It calls no function that could be resolved. Read its body.",

              "call": {
                "tool": "localGetFileContent",
                "bind": {
                  "path": "args.uri",

                  "matchString": "symbolName or args.symbolName"
                }
              }
            }
          ],

          "symbolNotFound": [
            {
              "text": "Search for the name to get its exact file and line.",

              "call": {
                "tool": "localSearchCode",
                "args": {"fixedString": true},
                "bind": {"pattern": "symbolName or args.symbolName"}
              }
            }
          ],

          "notAFunction": [
            {
              "text": "The symbol cannot be called, so it has no call hierarchy. \
                List its references.",
              "call": {"tool": "lspFindReferences", "keep": true, "drop": ["page"]}
            }
          ],

          "timeoutDepth": [
            {
              "text": [
                "Following calls to depth {depth} took too long.",

                "Following the calls took too long."
              ]
            }
          ],

          "timeout": [
            {
              "text": "Ask for one level, and go on from its results.",
              "call": {"tool": "lspCallHierarchy", "args": {"depth": 1}, "keep": true}
            },

            {
              "text": "A text search needs no language server.",

              "call": {
                "tool": "localSearchCode",
                "args": {"fixedString": true},
                "bind": {"pattern": "symbolName or args.symbolName"}
              }
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "callerCount", "when": "direction == 'incoming'"},

        {"status": "hasResults", "use": "incomingResults", "when": "direction == 'incoming'"},

        {"status": "hasResults", "use": "calleeCount", "when": "direction == 'outgoing'"},

        {"status": "hasResults", "use": "outgoingResults", "when": "direction == 'outgoing'"},

        {"status": "hasResults", "use": "chainDepth", "when": "depth > 1"},

        {"status": "hasResults", "use": "deepChain", "when": "depth > 1"},
        {"status": "hasResults", "use": "pagePosition", "when": "hasMorePages"},
        {"status": "hasResults", "use": "pagination", "when": "hasMorePages"},
        {"status": "hasResults", "use": "fallbackMode", "when": "isFallback"},
        {"status": "empty", "use": "noCallers", "when": "direction == 'incoming'"},

        {"status": "empty", "use": "noCallees", "when": "direction == 'outgoing'"},
        {"status": "empty", "use": "symbolNotFound", "when": "symbolName"},
        {"status": "error", "use": "notAFunction", "when": "errorType == 'not_a_function'"},

        {"status": "error", "use": "timeoutDepth", "when": "errorType == 'timeout'"},

        {"status": "error", "use": "timeout", "when": "errorType == 'timeout'"}
      ]
    },

    "githubSearchCode": {
      "description": "Search the code of GitHub repositories.",
      "annotations": {"readOnlyHint": true, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "required": ["keywordsToSearch"],
        "properties": {
          "keywordsToSearch": {
            "type": "array",
            "items": {"type": "string"},
            "minItems": 1,
            "description": "Words that must all occur."
          },

          "owner": {"type": "string", "minLength": 1, "description": "The user or organisation."},

          "repo": {"type": "string", "minLength": 1, "description": "The repository's name."},

          "extension": {"type": "string", "description": "A file extension without its dot."},

          "path": {"type": "string", "description": "A folder to search in."},

          "match": {"enum": ["file", "path"], "description": "Search file bodies or paths."},

          "limit": {
            "type": "integer",
            "minimum": 1,
            "maximum": 100,
            "description": "The size of a page."
          },

          "page": {"type": "integer", "minimum": 1, "description": "The page, from 1."},

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": [
        "hasOwnerRepo",
        "match",
        "errorType",
        "topOwner",
        "topRepo",
        "topPath",
        "topMatch"
      ],
      "paging": {"arg": "page", "unit": "matches"},
      "hints": {
        "hasResults": [
          "Code search covers default branches only, and shows fragments without their \
            surroundings."
        ],

        "empty": ["All keywords must occur in the same file. Fewer keywords match more."],

        "dynamic": {
          "singleRepo": [
            {
              "text": "All matches are in one repository. Its layout shows where they fit.",

              "call": {
                "tool": "githubViewRepoStructure",
                "bind": {
                  "owner": "args.owner",

                  "repo": "args.repo"
                }
              }
            }
          ],

          "multiRepo": [
            {
              "text": "The matches may come from many repositories. \
                Limit the search to the best one.",
              "call": {
                "tool": "githubSearchCode",
                "bind": {"owner": "topOwner", "repo": "topRepo"},
                "keep": true,
                "drop": ["page"]
              }
            }
          ],

          "readMatch": [
            {
              "text": "Read the best match.",

              "call": {
                "tool": "githubGetFileContent",
                "bind": {
                  "owner": "topOwner or args.owner",

                  "repo": "topRepo or args.repo",
                  "path": "topPath",
                  "matchString": "topMatch"
                }
              }
            }
          ],

          "pathEmpty": [
            {
              "text": "A path search ignores what files contain. Search their bodies.",
              "call": {
                "tool": "githubSearchCode",
                "args": {"match": "file"},
                "keep": true,
                "drop": ["page"]
              }
            }
          ],

          "crossRepoEmpty": [
            {
              "text": "Nothing matched across GitHub. \
                Find the repository first, then search inside it.",

              "call": {
                "tool": "githubSearchRepositories",
                "bind": {"keywordsToSearch": "args.keywordsToSearch"}
              }
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "singleRepo", "when": "hasOwnerRepo"},
        {"status": "hasResults", "use": "multiRepo", "when": "not hasOwnerRepo"},

        {"status": "hasResults", "use": "readMatch", "when": "topPath and topMatch"},

        {"status": "empty", "use": "pathEmpty", "when": "match == 'path'"},

        {"status": "empty", "use": "crossRepoEmpty", "when": "not hasOwnerRepo"}
      ]
    },

    "githubGetFileContent": {
      "description": "Read a file of a GitHub repository.",
      "annotations": {"readOnlyHint": true, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "required": ["owner", "repo", "path"],
        "properties": {
          "owner": {"type": "string", "minLength": 1, "description": "The user or organisation."},

          "repo": {"type": "string", "minLength": 1, "description": "The repository's name."},

          "branch": {"type": "string", "description": "A branch, tag or commit."},

          "path": {"type": "string", "minLength": 1, "description": "The file to read."},

          "matchString": {
            "type": "string",
            "description": "Return only the lines around this text."
          },

          "charLength": {"type": "integer", "minimum": 1, "description": "Characters on a page."},

          "charOffset": {"type": "integer", "minimum": 0, "description": "Where to start, from 0."},

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": ["isLarge", "fileSize", "resultSize", "errorType", "originalError"],
      "paging": {"arg": "charOffset", "unit": "characters"},
      "hints": {
        "hasResults": [
          "The file's imports lead to the rest of the implementation, and its tests show its use."
        ],

        "empty": ["Paths are case-sensitive and start at the repository's root."],

        "dynamic": {
          "largeFile": [
            {
              "text": "The file is large. Read only the lines around the text you need.",
              "call": {
                "tool": "githubGetFileContent",
                "keep": true,
                "drop": ["charOffset"],
                "fill": ["matchString"]
              }
            }
          ],

          "fileTooLarge": [
            {
              "text": "The file is over the size limit. \
                Read only the lines around the text you need.",
              "call": {
                "tool": "githubGetFileContent",
                "keep": true,
                "drop": ["charOffset"],
                "fill": ["matchString"]
              }
            },

            {
              "text": "Or read it a page at a time.",
              "call": {"tool": "githubGetFileContent", "args": {"charLength": 8000}, "keep": true}
            }
          ],

          "browse": [
            {
              "text": "That file is not on this branch. List the repository to find its path.",
              "call": {"tool": "githubViewRepoStructure", "keep": true, "drop": ["path"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "largeFile", "when": "isLarge"},
        {"status": "error", "use": "fileTooLarge", "when": "errorType == 'size_limit'"},

        {
          "status": "error",
          "use": "browse",
          "when": "errorType in ['not_found', 'file_not_found'] and args.repo"
        }
      ]
    },

    "githubViewRepoStructure": {
      "description": "List the files and folders of a GitHub repository.",
      "annotations": {"readOnlyHint": true, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "required": ["owner", "repo"],
        "properties": {
          "owner": {"type": "string", "minLength": 1, "description": "The user or organisation."},

          "repo": {"type": "string", "minLength": 1, "description": "The repository's name."},

          "branch": {"type": "string", "description": "A branch, tag or commit."},

          "path": {"type": "string", "description": "The folder to list. The default is the root."},

          "depth": {"type": "integer", "minimum": 1, "description": "How many levels to go down."},

          "entriesPerPage": {"type": "integer", "minimum": 1, "description": "The size of a page."},

          "entryPageNumber": {"type": "integer", "minimum": 1, "description": "The page, from 1."},

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": ["entryCount", "errorType", "topPath"],
      "paging": {"arg": "entryPageNumber", "unit": "entries"},
      "hints": {
        "hasResults": [
          "The README and the package manifest are the quickest way into a repository."
        ],

        "empty": ["The folder may exist only on another branch. Start from the root."],

        "dynamic": {
          "entryCount": [
            {
              "text": [
                "The listing has {entryCount} entries.",

                "The listing has many entries."
              ]
            }
          ],

          "largeDirectory": [
            {
              "text": "List one folder, one level deep.",
              "call": {
                "tool": "githubViewRepoStructure",
                "args": {"depth": 1},
                "keep": true,
                "drop": ["entryPageNumber"],
                "fill": ["path"]
              }
            }
          ],

          "readFirst": [
            {
              "text": "Read the first file.",
              "call": {"tool": "githubGetFileContent", "bind": {"path": "topPath"}, "keep": true}
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "entryCount", "when": "entryCount > 50"},

        {"status": "hasResults", "use": "largeDirectory", "when": "entryCount > 50"},
        {"status": "hasResults", "use": "readFirst", "when": "topPath"}
      ]
    },

    "githubSearchRepositories": {
      "description": "Find GitHub repositories by keyword or topic.",
      "annotations": {"readOnlyHint": true, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "properties": {
          "keywordsToSearch": {
            "type": "array",
            "items": {"type": "string"},
            "minItems": 1,
            "description": "Words that must all occur."
          },

          "topicsToSearch": {
            "type": "array",
            "items": {"type": "string"},
            "minItems": 1,
            "description": "Topics that must all apply."
          },

          "owner": {"type": "string", "minLength": 1, "description": "The user or organisation."},

          "sort": {
            "enum": ["best-match", "stars", "forks", "updated"],
            "description": "The order of the results."
          },

          "limit": {
            "type": "integer",
            "minimum": 1,
            "maximum": 100,
            "description": "The size of a page."
          },

          "page": {"type": "integer", "minimum": 1, "description": "The page, from 1."},

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": ["errorType", "topOwner", "topRepo"],
      "paging": {"arg": "page", "unit": "repositories"},
      "hints": {
        "hasResults": ["Stars show popularity, and the last update shows upkeep. Weigh both."],

        "empty": [
          "If you know the package's name, {@packageSearch} leads straight to its repository."
        ],

        "dynamic": {
          "exploreTop": [
            {
              "text": "Look inside the best match.",
              "call": {
                "tool": "githubViewRepoStructure",
                "bind": {"owner": "topOwner", "repo": "topRepo"}
              }
            }
          ],

          "topicsHasResults": [
            {
              "text": "Owners choose topics themselves. \
                A keyword search finds projects that set none.",
              "level": "detail",
              "manual": true
            }
          ],

          "topicsEmpty": [
            {
              "text": "No repository has all these topics. Search for the same words as keywords.",

              "call": {
                "tool": "githubSearchRepositories",
                "bind": {"keywordsToSearch": "args.topicsToSearch"}
              },
              "manual": true
            }
          ],

          "keywordsEmpty": [
            {
              "text": "No repository has all these keywords. \
                Search with fewer, or more general ones.",
              "call": {
                "tool": "githubSearchRepositories",
                "keep": true,
                "drop": ["page"],
                "fill": ["keywordsToSearch"]
              },
              "manual": true
            }
          ]
        }
      },

      "rules": [{"status": "hasResults", "use": "exploreTop", "when": "topOwner and topRepo"}]
    },

    "githubSearchPullRequests": {
      "description": "Find pull requests on GitHub, or fetch one by its number.",
      "annotations": {"readOnlyHint": true, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "properties": {
          "query": {"type": "string", "description": "Words in the title or the discussion."},

          "owner": {"type": "string", "minLength": 1, "description": "The user or organisation."},

          "repo": {"type": "string", "minLength": 1, "description": "The repository's name."},

          "prNumber": {
            "type": "integer",
            "minimum": 1,
            "description": "The one pull request to fetch."
          },

          "state": {"enum": ["open", "closed"], "description": "The default is both."},

          "limit": {
            "type": "integer",
            "minimum": 1,
            "maximum": 100,
            "description": "The size of a page."
          },

          "page": {"type": "integer", "minimum": 1, "description": "The page, from 1."},

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": ["errorType", "topOwner", "topRepo", "topNumber"],
      "paging": {"arg": "page", "unit": "pull requests"},

      "hints": {
        "hasResults": [
          "A closed pull request may not have been merged. Check before citing it as shipped."
        ],

        "empty": ["Titles describe intent, so search for the feature's name instead of a symbol."],

        "dynamic": {
          "openTop": [
            {
              "text": "Fetch the first pull request in full.",

              "call": {
                "tool": "githubSearchPullRequests",
                "bind": {
                  "owner": "topOwner or args.owner",

                  "repo": "topRepo or args.repo",
                  "prNumber": "topNumber"
                }
              }
            }
          ],

          "anyState": [
            {
              "text": "Nothing matched in that state. Search open and closed ones alike.",
              "call": {"tool": "githubSearchPullRequests", "keep": true, "drop": ["state", "page"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "openTop", "when": "topNumber and not args.prNumber"},

        {"status": "empty", "use": "anyState", "when": "args.state"}
      ]
    },

    "packageSearch": {
      "description": "Look up an npm or Python package and the repository it comes from.",
      "annotations": {"readOnlyHint": true, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "required": ["ecosystem", "name"],
        "properties": {
          "ecosystem": {"enum": ["npm", "python"], "description": "The registry to ask."},

          "name": {"type": "string", "minLength": 1, "description": "The package's name."},

          "searchLimit": {
            "type": "integer",
            "minimum": 1,
            "description": "How many similar names to return."
          },

          "mainResearchGoal": {"type": "string", "description": "What the whole research is for."},

          "researchGoal": {"type": "string", "description": "What this query should find out."},

          "reasoning": {"type": "string", "description": "Why this query serves that goal."}
        }
      },
      "context": ["errorType", "topOwner", "topRepo"],
      "hints": {
        "hasResults": ["The published version may lag behind the repository's default branch."],

        "empty": ["A package's name can differ from the name it is imported by."],

        "dynamic": {
          "openRepository": [
            {
              "text": "Look inside the package's repository.",
              "call": {
                "tool": "githubViewRepoStructure",
                "bind": {"owner": "topOwner", "repo": "topRepo"}
              }
            }
          ],

          "searchRepositories": [
            {
              "text": "No package has that name. Look for a repository instead.",

              "call": {
                "tool": "githubSearchRepositories",
                "bind": {"keywordsToSearch": "[args.name]"}
              }
            }
          ],

          "deprecated": [
            {
              "text": "The package is deprecated. Look for its successor before recommending it.",
              "manual": true
            }
          ],

          "install": [
            {
              "text": "When recommending a package, give the exact name and version returned.",
              "level": "detail",
              "manual": true
            }
          ],

          "explore": [
            {
              "text": "The package's source shows how it works.",
              "call": {
                "tool": "githubViewRepoStructure",
                "bind": {"owner": "topOwner", "repo": "topRepo"}
              },
              "manual": true
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "openRepository", "when": "topOwner and topRepo"},

        {"status": "empty", "use": "searchRepositories", "when": "args.name"}
      ]
    }
  },

  "check": {
    "ignore": [
      {
        "code": "unused-field",
        "at": "context.resultSize",

        "reason": "Tools ported from Octocode pass this field."
      },

      {
        "code": "unused-field",
        "at": "context.hasPagination",

        "reason": "Tools ported from Octocode pass this field."
      },

      {
        "code": "unused-field",
        "at": "context.hasPattern",

        "reason": "Tools ported from Octocode pass this field."
      },

      {
        "code": "unused-field",
        "at": "context.originalError",

        "reason": "Tools ported from Octocode pass this field."
      }
    ]
  }
}''')
