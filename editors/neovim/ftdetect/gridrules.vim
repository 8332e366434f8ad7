" Neovim gives `*.rules` a type of its own, so this overrides it, except for udev's files.
autocmd BufRead,BufNewFile *.rules if expand('<afile>:p') !~# '/udev/\|/rules\.d/' | set filetype=gridrules | endif
