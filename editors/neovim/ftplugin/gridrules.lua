vim.bo.commentstring = "# %s"
vim.bo.expandtab = true
vim.bo.shiftwidth = 4
vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"

local server = { name = "gridrules", cmd = { "gridrules", "lsp" } }
if vim.lsp.start then
  vim.lsp.start(server)
else -- Before Neovim 0.8.
  vim.g.gridrules_client = vim.g.gridrules_client or vim.lsp.start_client(server)
  vim.lsp.buf_attach_client(0, vim.g.gridrules_client)
end
