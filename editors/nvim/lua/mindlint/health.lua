-- :checkhealth mindlint

local health = vim.health

local VERSION_TIMEOUT_MS = 10000

local function check_executable(cmd)
  if type(cmd) ~= 'table' then
    return health.info('`cmd` is a function, so the executable was not checked')
  end
  if vim.fn.executable(cmd[1]) == 0 then
    return health.error(('`%s` was not found'):format(cmd[1]), {
      -- Always by path or git URL: a package of this name in a registry would be somebody else's.
      'Install it from a checkout or the git URL of its repository: `uv tool install /path/to/mindlint`',
      "Or say where it is: `vim.lsp.config('mindlint', { cmd = { '/path/to/bin/mindlint', 'server' } })`",
    })
  end

  -- All that comes before `server` is kept, so that a launcher such as `uv run mindlint` is checked too.
  local command = vim.list_slice(cmd, 1, #cmd - 1)
  table.insert(command, '--version')
  local result = vim.system(command, { text = true }):wait(VERSION_TIMEOUT_MS)
  if result.code == 0 then
    health.ok(('%s (%s)'):format(vim.trim(result.stdout), vim.fn.exepath(cmd[1])))
  else
    health.error(('`%s` failed: %s'):format(table.concat(command, ' '), vim.trim(result.stderr or '')))
  end
end

local function check_enabled()
  if not vim.lsp.is_enabled then -- new in Neovim 0.11.2
    return
  end
  if vim.lsp.is_enabled('mindlint') then
    health.ok('The server is enabled')
  else
    health.warn('The server is not enabled', "Add `vim.lsp.enable('mindlint')` to your init.lua")
  end
end

local function list_clients()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'mindlint' })) do
    health.info('Running for ' .. (client.root_dir or 'files outside any project'))
  end
end

local function check()
  health.start('mindlint')
  if vim.fn.has('nvim-0.11') == 0 then
    return health.error('Neovim 0.11 or later is needed')
  end
  check_executable(vim.lsp.config.mindlint.cmd)
  check_enabled()
  list_clients()
end

return { check = check }
