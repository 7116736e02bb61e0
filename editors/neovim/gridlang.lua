-- Starts `gridlang lsp` for .grid scripts, in Neovim 0.11 or later.
vim.filetype.add({ extension = { grid = "gridlang" } })

vim.lsp.config("gridlang", {
  cmd = { "gridlang", "lsp" },
  filetypes = { "gridlang" },
  root_markers = { ".git" },
  on_attach = function(client, buffer)
    vim.bo[buffer].commentstring = "# %s"
    vim.lsp.completion.enable(true, client.id, buffer)
  end,
})
vim.lsp.enable("gridlang")
