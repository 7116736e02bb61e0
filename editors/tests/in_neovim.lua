-- Edits main.grid as a user would, through Neovim's own client. test_neovim.py starts it.
local function await(what, holds)
  assert(vim.wait(20000, holds, 10), "never happened: " .. what)
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), "\n")
end

local function await_text(part, buffer)
  await(part, function()
    return text(buffer):find(part, 1, true) ~= nil
  end)
end

local function go_to(part)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search([[\V]] .. part, "c") > 0, part)
end

local function await_errors(count)
  await(count .. " errors", function()
    return #vim.diagnostic.get(0) == count
  end)
  return vim.diagnostic.get(0)
end

local function ask(method)
  local client = vim.lsp.get_clients()[1]
  local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync(method, place, 20000, 0).result
end

local function labels()
  return vim.tbl_map(function(item)
    return item.label
  end, ask("textDocument/completion"))
end

vim.cmd.edit("main.grid")
local main = vim.api.nvim_get_current_buf()

-- An error is underlined in the right bytes, after an emoji, and its repair mends it.
local error = await_errors(1)[1]
local line = vim.fn.getline(error.lnum + 1)
assert(line:sub(error.col + 1, error.end_col) == "duoble", vim.inspect(error))
assert(error.code == "unknown-name" and error.message:find("did you mean `double`"))
go_to("duoble")
vim.lsp.buf.code_action({ apply = true })
await_text('"😀 {double(2)}"')
await_errors(0)

for word, type in pairs({ emit = "keyword", double = "function", width = "parameter" }) do
  go_to(word)
  await("the colour of " .. word, function()
    local token = (vim.lsp.semantic_tokens.get_at_pos() or {})[1]
    return token ~= nil and token.type == type and token.end_col - token.start_col == #word
  end)
end

go_to("double")
assert(vim.list_contains(labels(), "endless"))
assert(ask("textDocument/hover").contents.value:find("Twice as much"))
go_to("width")
assert(vim.list_contains(labels(), "ink:"))
go_to("count")
assert(vim.list_contains(labels(), "shape"))
go_to("order")
assert(vim.list_contains(labels(), "values:"))

vim.lsp.buf.format()
await_text("print endless.count()")

go_to("double")
vim.lsp.buf.definition()
await("the jump", function()
  return vim.fn.expand("%:t") == "my library é.grid"
end)
assert(vim.fn.line(".") == 2 and vim.fn.expand("<cword>") == "double")

-- A rename reaches the open script, and one that was never opened.
vim.lsp.buf.rename("twice")
await_text("let twice(n)")
await_text("{twice(2)}", main)
await_text("print twice(n: 3)", vim.fn.bufadd("more/other.grid"))

-- A change that is not saved shows in the script that uses it.
vim.api.nvim_buf_set_lines(0, 1, 2, false, { "let half(n) = n / 2" })
vim.api.nvim_set_current_buf(main)
-- The rename came a file at a time, so an error from halfway through it may still show.
await("the error about `twice`", function()
  local errors = vim.diagnostic.get(0)
  return #errors == 1 and errors[1].message:find("no function `twice`") ~= nil
end)
io.write("all done")
