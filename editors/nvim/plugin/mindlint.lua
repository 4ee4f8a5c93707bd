vim.api.nvim_create_user_command('MindlintFixAll', function()
  require('mindlint.commands').fix_all()
end, { desc = "Apply all of mindlint's safe fixes to this buffer" })

vim.api.nvim_create_user_command('MindlintRename', function(call)
  require('mindlint.commands').rename(unpack(call.fargs))
end, { nargs = '+', complete = 'file', desc = 'Rename a file or a folder, and mend what points at it' })
