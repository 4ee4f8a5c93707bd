-- A server attaches only to a buffer that has a filetype, and Neovim has none for `.mdc`, `.cursorrules` and their like.
vim.filetype.add({
  extension = { mdc = 'markdown' },
  pattern = {
    ['.*[^/].*'] = { -- any name; spelled so as not to replace another plugin's `.*`
      function(path)
        if require('mindlint.files').matches_a_pattern(vim.fs.normalize(path)) then
          return vim.endswith(path, '.hook') and 'json' or 'markdown'
        end
      end,
      { priority = -math.huge },
    },
  },
})
