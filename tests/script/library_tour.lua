-- Calls the functions that the sandbox has its own of, on random arguments, and gives what they answered.
-- Stock Lua must answer the same.

local seed = 1
local function pick(count)
  seed = (seed * 1103515245 + 12345) % 2147483648
  return seed // 65536 % count + 1
end

local function mix(parts, most)
  local text = ""
  for _ = 2, pick(most + 1) do text = text .. parts[pick(#parts)] end
  return text
end

local lines = {}
local function note(what, ok, ...)
  local line = what .. (ok and " gives" or " fails")
  for i = 1, ok and select("#", ...) or 0 do line = line .. " <" .. tostring((select(i, ...))) .. ">" end
  lines[#lines + 1] = line
end

local letters = {"a", "a", "b", "B", "1", " ", "(", ")", "]", "-", "%", "^", "é"}
local items = {
  "a", "b", ".", "%a", "%D", "%s", "%w", "%p", "%u", "%x", "%%", "[ab]", "[^a]", "[a-c%d]",
  "[]]", "[a-]", "[^]a]", "[%]]",
  "*", "+", "-", "?", "*", "+", "(", ")", "(.)", "(a*)", "()", "^", "$",
  "%b()", "%f[%w]", "%f[^a]", "%1", "%2", "[", "%",
}
local replacements = {"", "<%0>", "%1%1", "%2", "%%", "%x", 7, {a = "A", b = false}, string.upper}

local function allMatches(text, pattern, start)
  local all = ""
  for first, second in string.gmatch(text, pattern, start) do all = all .. first .. "," .. tostring(second) .. ";" end
  return all
end

for _ = 1, 20000 do
  local text, pattern, start = mix(letters, 8), mix(items, 5), pick(3) == 1 and pick(21) - 11 or nil
  local what = text .. " ~ " .. pattern .. " from " .. tostring(start)
  note("find " .. what, pcall(string.find, text, pattern, start, pick(8) == 1))
  note("match " .. what, pcall(string.match, text, pattern, start))
  note("gmatch " .. what, pcall(allMatches, text, pattern, start))
  note("gsub " .. what, pcall(string.gsub, text, pattern, replacements[pick(#replacements)], start))
end

for _ = 1, 3000 do
  local list = {}
  for i = 1, pick(6) - 1 do list[i] = pick(9) end
  local a, b, c = pick(8) - 2, pick(8) - 2, pick(8) - 2
  local name = ({"insert", "remove", "move", "concat", "sort"})[pick(5)]
  local arguments = {insert = {a, b}, remove = {a}, move = {a, b, c}, concat = {"+", a, b}, sort = {}}
  local ok, result = pcall(table[name], list, table.unpack(arguments[name], 1, pick(2) == 1 and 1 or nil))
  note(("%s %d %d %d"):format(name, a, b, c), ok, result == list or result, table.unpack(list, -2, 12))
  note("rep", pcall(string.rep, mix(letters, 2), a, mix(letters, 1)))
end

local function walker(...)
  local _ <close> = setmetatable({}, {__close = function() note("closed", true) end})
  note("yield in pcall", pcall(coroutine.yield, ...))
  note("yield in xpcall", select(2, xpcall(function() error(coroutine.yield(1, nil), 0) end, string.upper)) == "UP")
  error("out", 0)
end
local wrapped = coroutine.wrap(walker)
for _, answer in ipairs{"go", "on", "up", "dead"} do note("wrap", pcall(wrapped, answer, 2)) end
local waiting = coroutine.create(walker)
note("resume", coroutine.resume(waiting, 5))
note("close", coroutine.close(waiting))
note("main", true, select(2, coroutine.running()), coroutine.isyieldable(), (pcall(coroutine.yield)))
note("load", pcall(load("return x", "=x", "t", {x = 4})))
local named = setmetatable({}, {__tostring = function() return "t" end})
note("format", pcall(string.format, "%5s|%%|%-3d|%q|%.2f", named, 1, "a", 0.5))

return table.concat(lines, "\n")
