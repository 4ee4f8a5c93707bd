-- Which files the server is attached to. Broad on purpose: only the server knows the project's scope.

local FILETYPES = { 'markdown', 'python', 'ps1', 'sh', 'bash', 'zsh', 'javascript', 'typescript' }
local PATTERNS = { '**/*.md', '**/{mindlint,.mindlint,pyproject}.toml', '**/.claude/**/*.json' }
vim.list_extend(PATTERNS, require('mindlint.patterns'))

local matchers

local function matches_a_pattern(path)
  matchers = matchers or vim.tbl_map(vim.glob.to_lpeg, PATTERNS)
  local from_the_top = path:gsub('^/+', '')
  return vim.iter(matchers):any(function(matcher)
    return matcher:match(from_the_top) ~= nil
  end)
end

local function may_be_checked(path, filetype)
  return vim.list_contains(FILETYPES, filetype) or matches_a_pattern(path)
end

return { matches_a_pattern = matches_a_pattern, may_be_checked = may_be_checked }
