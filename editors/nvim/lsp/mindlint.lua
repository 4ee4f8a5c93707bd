local CONFIG_NAMES = { 'mindlint.toml', '.mindlint.toml', 'pyproject.toml' }

--- Of all JSON and TOML, mindlint reads only the harness's files and its own config.
local function may_be_checked(path, filetype)
  if filetype == 'toml' then
    return vim.list_contains(CONFIG_NAMES, vim.fs.basename(path))
  end
  if filetype == 'json' or filetype == 'jsonc' then
    return path:find('/.claude/', 1, true) ~= nil or vim.endswith(path, '/hooks/hooks.json')
  end
  return true
end

---@type vim.lsp.Config
return {
  cmd = { 'mindlint', 'server' },

  -- Broad on purpose: only the server knows the project's scope, and it is quiet outside it.
  filetypes = { 'markdown', 'python', 'ps1', 'sh', 'bash', 'zsh', 'javascript', 'typescript', 'toml', 'json', 'jsonc' },

  root_markers = { '.git', 'mindlint.toml', '.mindlint.toml' },

  root_dir = function(buffer, attach)
    local path = vim.fs.normalize(vim.api.nvim_buf_get_name(buffer))
    -- Neovim gives all nameless buffers one URI, so no server can tell them apart.
    if path ~= '' and may_be_checked(path, vim.bo[buffer].filetype) then
      attach(vim.fs.root(buffer, vim.lsp.config.mindlint.root_markers))
    end
  end,

  -- Neovim 0.11 offers to pull diagnostics but can't be asked to pull again, so it would miss a change in another
  -- file. Without the offer, the server pushes. `capabilities` can only add to the defaults, hence this hook.
  before_init = function(params)
    params.capabilities.textDocument.diagnostic = nil
    params.capabilities.workspace.diagnostics = nil
  end,
}
