-- Makes functions that can build many times their input ask for the memory first. It replaces
-- Lua's own functions, before sandbox.lua hands them on.
local host = ...
local entries, reserve, reserve_strings = host.entries, host.reserve, host.reserve_strings
local concat, format, rep, loadstring = table.concat, string.format, string.rep, loadstring
local dump, find, match, floor = string.dump, string.find, string.match, math.floor
local getmetatable, pcall, rawget, tonumber, type = getmetatable, pcall, rawget, tonumber, type

-- An instruction and its line take 8 bytes for as few as 2 of source, in arrays that double.
local COMPILED_PER_BYTE = 8
-- The longest that a number is written.
local NUMBER_BYTES = 21
local LONG_BYTES = 2 ^ 20

local function with_concat_checks(f) return host.with_concat_checks(dump(f)) end

function entries.bind_file(f) return entries.bind(with_concat_checks(f)) end

function _G.loadstring(source, name)
  reserve(COMPILED_PER_BYTE * #source)
  local f, problem = loadstring(source, name)
  if not (f and find(source, "..", 1, true)) then return f, problem end
  local fits, checked = pcall(with_concat_checks, f)
  if fits then return checked end
  return nil, checked
end

function table.concat(...)
  local list, separator, first, last = ...
  if type(list) == "table" then
    local bytes, gap, is_plain = 0, 0, getmetatable(list) == nil
    if separator then gap = type(separator) == "string" and #separator or NUMBER_BYTES end
    for i = first and floor(tonumber(first) or 1) or 1, last and tonumber(last) or #list do
      local item = is_plain and list[i] or rawget(list, i)
      if not item then break end
      bytes = bytes + gap + (type(item) == "string" and #item or NUMBER_BYTES)
    end
    reserve_strings(bytes)
  end
  return concat(...)
end

-- Lua's own rep makes so many intermediate strings that it takes five times the result.
function string.rep(text, count)
  local times = type(text) == "string" and type(count) == "number" and floor(count) or 0
  if not (times >= 16 and #text * times > LONG_BYTES) then return rep(text, count) end
  local p, rest = rep(text, floor(times / 16)), rep(text, times % 16)
  return p .. p .. p .. p .. p .. p .. p .. p .. p .. p .. p .. p .. p .. p .. p .. p .. rest
end

local function reserve_all(bytes, a, b, c, ...)
  local _, sum = reserve_strings(bytes, a, b, c)
  if ... then return reserve_all(sum, ...) end
end

-- Lua's own message would name a line of this file.
local function fail_at_caller(problem)
  local index, why = match(problem, "^bad argument #(%d+) to '%?' %((.*)%)$")
  if index then host.bad_argument("format", tonumber(index), why) end
  host.fail(problem)
end

function string.format(...)
  -- As for .., a few values need no check.
  local _, _, _, _, fourth = ...
  if fourth then reserve_all(0, ...) end
  local ok, text = pcall(format, ...)
  if not ok then fail_at_caller(text) end
  return text
end
