-- Scripts run in loopgraph's sandbox: see docs/scripts.md.
stds.loopgraph = {
  globals = {"init", "finish", "pause", "resume", "event", "update", "after_physics", "draw", "vars", "kept", "world"},
  read_globals = {"after", "clock", "every", "gfx", "input", "keep", "log", "params", "say", "signal", "sound", "store"},
}
std = "lua54+loopgraph"
not_globals = {"collectgarbage", "debug", "dofile", "io", "loadfile", "os", "package", "warn"}
max_line_length = 120
self = false

-- Empty functions that show their parameters; and the definitions of the globals above.
files["resources/lua"] = {unused_args = false}
files["resources/lua/loopgraph.lua"] = {ignore = {"12.", "241"}}
