-- :MindlintFixAll and :MindlintRename

local TIMEOUT_MS = 60000

local function complain(message)
  vim.notify(message, vim.log.levels.ERROR)
end

--- The server's answer. On a failure, says why and returns false.
local function ask(client, method, params)
  local response, failure = client:request_sync(method, params, TIMEOUT_MS)
  if not response or response.err then
    complain('mindlint did not answer: ' .. tostring(response and response.err.message or failure))
    return false
  end
  return true, response.result
end

local function fix_all()
  local client = vim.lsp.get_clients({ name = 'mindlint', bufnr = 0 })[1]
  if not client then
    return complain('mindlint is not attached to this buffer')
  end
  local params = vim.lsp.util.make_range_params(0, client.offset_encoding)
  params.context = { only = { 'source.fixAll.mindlint' }, diagnostics = {} }
  local answered, actions = ask(client, 'textDocument/codeAction', params)
  if actions and actions[1] then
    vim.lsp.util.apply_workspace_edit(actions[1].edit, client.offset_encoding)
  elseif answered then
    local others_are_unsaved = #vim.fn.getbufinfo({ bufmodified = 1 }) > (vim.bo.modified and 1 or 0)
    local about_saving = others_are_unsaved and ' A fix that rests on another file waits until that file is saved.'
    vim.notify('mindlint has no safe fix for this file.' .. (about_saving or ''))
  end
end

--- Applies the edit, and writes each file that had no unsaved changes before it.
local function apply_and_write(edit, encoding)
  local buffers = vim.tbl_map(vim.uri_to_bufnr, vim.tbl_keys(edit.changes))
  local saved = vim.tbl_filter(function(buffer)
    return not vim.bo[buffer].modified
  end, buffers)
  vim.lsp.util.apply_workspace_edit(edit, encoding)
  for _, buffer in ipairs(saved) do
    vim.api.nvim_buf_call(buffer, function()
      vim.cmd('silent update')
    end)
  end
  return #buffers
end

--- With one name, renames the current file. `vim.lsp.util.rename` alone would tell no server.
local function rename(old, new)
  if not new then
    old, new = vim.api.nvim_buf_get_name(0), old
  end
  old, new = vim.fs.normalize(vim.fs.abspath(old)), vim.fs.normalize(vim.fs.abspath(new))
  local client = vim.lsp.get_clients({ name = 'mindlint', bufnr = 0 })[1]
    or vim.lsp.get_clients({ name = 'mindlint' })[1]
  if not client then
    return complain('mindlint is not running. Open one of the files that it checks first')
  elseif not vim.uv.fs_lstat(old) then
    return complain(old .. ' does not exist')
  elseif vim.uv.fs_lstat(new) then
    return complain(new .. ' exists already')
  end
  local params = { files = { { oldUri = vim.uri_from_fname(old), newUri = vim.uri_from_fname(new) } } }
  local answered, edit = ask(client, 'workspace/willRenameFiles', params)
  if answered then
    local mended = edit and apply_and_write(edit, client.offset_encoding) or 0
    vim.lsp.util.rename(old, new)
    client:notify('workspace/didRenameFiles', params)
    vim.notify(('Renamed, and mended %d %s.'):format(mended, mended == 1 and 'file' or 'files'))
  end
end

return { fix_all = fix_all, rename = rename }
