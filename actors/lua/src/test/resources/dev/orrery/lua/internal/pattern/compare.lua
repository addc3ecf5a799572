-- same(name, ...) makes a call with the native functions and with ours, and raises an error if the
-- results, the errors or the arguments of the callbacks differ.
local log

local function show(...)
  local parts = { ... }
  for i = 1, select("#", ...) do
    local value = parts[i]
    parts[i] = type(value) == "string" and string.format("%q", value) or tostring(value)
  end
  return "(" .. table.concat(parts, ", ") .. ")"
end

local function note(...)
  log[#log + 1] = show(...)
  return ...
end

echo = note
function keep(...)
  note(...)
  return #log % 2 == 0 and "kept" or #log % 3 == 0 and nil
end
function count(...)
  note(...)
  return #log / 2
end
function invalid(...)
  note(...)
  return #log > 1 and {} or ""
end
lookup = { a = "A", b = false, [""] = 7, [1] = "first", ["1"] = true }
indexed = setmetatable({}, { __index = function(_, key) return note(key) end })

local calls = {}
function calls.find(lib, ...) note(lib.find(...)) end
function calls.match(lib, ...) note(lib.match(...)) end
function calls.gsub(lib, ...) note(lib.gsub(...)) end
function calls.gfind(lib, ...) note(lib.gfind(...)()) end
function calls.self(lib, ...) note(lib:match(...)) end

function calls.method(lib, ...)
  getmetatable("").__index = lib
  note(("a121"):gsub(...))
end

function calls.gmatch(lib, ...)
  local iterator = lib.gmatch(...)
  while note(iterator()) do
  end
  note(iterator())
end

local function outcome(name, ...)
  log = {}
  note(pcall(calls[name], ...))
  return table.concat(log, " ")
end

local function expect(expected, actual, ...)
  if expected ~= actual then
    error(show(...):sub(-300) .. " gave " .. actual:sub(-300) .. ", not " .. expected:sub(-300))
  end
end

function same(name, ...) expect(outcome(name, native, ...), outcome(name, string, ...), name, ...) end

function same_plain(s, text, init)
  local expected = show(native.find(s, text, init, true))
  expect(expected, show(host.pattern("find", s, text, init, true)), s, text, init)
end
