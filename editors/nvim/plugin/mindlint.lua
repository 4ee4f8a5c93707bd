vim.api.nvim_create_user_command('MindlintFixAll', function()
  vim.lsp.buf.code_action({ context = { only = { 'source.fixAll.mindlint' }, diagnostics = {} }, apply = true })
end, { desc = "Apply all of mindlint's safe fixes to this buffer" })
