local files = require('mindlint.files')

---@type vim.lsp.Config
return {
  cmd = { 'mindlint', 'server' },

  -- No `filetypes`: a harness's files are known by their paths, so `root_dir` chooses.
  root_markers = { '.git', 'mindlint.toml', '.mindlint.toml' },

  root_dir = function(buffer, attach)
    local path = vim.fs.normalize(vim.api.nvim_buf_get_name(buffer))
    -- Neovim gives all nameless buffers one URI, so no server can tell them apart.
    if path ~= '' and files.may_be_checked(path, vim.bo[buffer].filetype) then
      attach(vim.fs.root(buffer, vim.lsp.config.mindlint.root_markers))
    end
  end,

  -- For :MindlintRename, and for the file explorers that tell servers of a rename.
  capabilities = { workspace = { fileOperations = { willRename = true, didRename = true } } },

  commands = {
    -- A completed folder asks for its next level, by the name that VS Code gave this command.
    ['editor.action.triggerSuggest'] = function()
      vim.lsp.completion.get()
    end,
  },
}
