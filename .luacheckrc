std = "lua54"
max_line_length = 100
-- A rule's Lua offers its functions and strategies as globals.
files["rules/**/*.lua"] = { allow_defined_top = true, ignore = { "131" } }
files["tests/language/*.lua"] = { allow_defined_top = true, ignore = { "131" } }
