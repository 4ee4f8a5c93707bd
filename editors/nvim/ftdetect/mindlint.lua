-- Cursor's rules are markdown, but Neovim has no filetype for them.
vim.filetype.add({ extension = { mdc = 'markdown' } })
