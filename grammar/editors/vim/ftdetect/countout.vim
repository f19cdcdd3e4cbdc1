autocmd BufNewFile,BufRead *.rule setfiletype countout
