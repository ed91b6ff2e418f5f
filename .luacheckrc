-- Scripts run in loopgraph's sandbox: see docs/scripts.md.
stds.loopgraph = {
  globals = {"init", "finish", "pause", "resume", "event", "update", "after_physics", "draw", "vars", "kept", "world"},
  read_globals = {
    "after", "clock", "every", "gfx", "input", "keep", "log", "loop_id", "params", "read_json", "say", "signal", "sound", "store",
  },
}
std = "lua54+loopgraph"
max_line_length = 120
self = false

-- Empty functions that show their parameters; and the definitions of the globals above.
files["resources/lua"] = {unused_args = false}
files["resources/lua/annotations"] = {ignore = {"12.", "14.", "241"}}
-- What the sandbox leaves out.
files["resources"] = {
  not_globals = {"debug", "dofile", "io", "loadfile", "os", "package", "warn"},
}
-- The benchmark's peer.
files["tests/bench/swarm/love"] = {std = "luajit+love"}
-- A host of the C interface.
files["resources/embedding/love"] = {std = "luajit+love"}
