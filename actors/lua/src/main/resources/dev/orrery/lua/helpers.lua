-- Luanti's small helpers. It runs after vector.lua.
local host = ...
local error, getmetatable, pairs, setmetatable = error, getmetatable, pairs, setmetatable
local rawget, tonumber, tostring, type = rawget, tonumber, tostring, type
local abs, floor, huge, random, sqrt = math.abs, math.floor, math.huge, math.random, math.sqrt
local byte, find, format, gsub = string.byte, string.find, string.format, string.gsub
local rep, sub = string.rep, string.sub
local concat, sort = table.concat, table.sort
local readVector = vector.from_string

local function bad_argument(position, name, wanted, got)
  return format("bad argument #%d to '%s' (%s expected, got %s)", position, name, wanted, got)
end

-- The errors of expect and number have the line of the script that called the helper.
local function expect(wanted, value, position, name)
  if type(value) == wanted then
    return value
  elseif wanted == "string" and type(value) == "number" then
    return tostring(value)
  end
  error(bad_argument(position, name, wanted, type(value)), 3)
end

local function number(value, position, name)
  return tonumber(value) or error(bad_argument(position, name, "number", type(value)), 3)
end

-- Numbers

function math.round(x)
  x = number(x, 1, "round")
  -- Adding a half first would round the largest double below 0.5 up.
  local whole = floor(abs(x))
  if abs(x) - whole >= 0.5 then whole = whole + 1 end
  return x < 0 and 0 - whole or whole
end

function math.sign(x, tolerance)
  x, tolerance = number(x, 1, "sign"), number(tolerance or 0, 2, "sign")
  return x > tolerance and 1 or x < -tolerance and -1 or 0
end

function math.hypot(x, y)
  x, y = abs(number(x, 1, "hypot")), abs(number(y, 2, "hypot"))
  -- A power of two keeps the squares in range, and changes no digit.
  local scale = x + y > 2 ^ 500 and 2 ^ 600 or x + y < 2 ^ -500 and 2 ^ -600 or 1
  x, y = x / scale, y / scale
  return sqrt(x * x + y * y) * scale
end

function math.factorial(x)
  x = number(x, 1, "factorial")
  if x < 0 or x % 1 ~= 0 then
    error(bad_argument(1, "factorial", "whole number from 0 up", x), 2)
  elseif x > 170 then
    return huge
  end
  local product = 1
  for factor = 2, x do
    product = product * factor
  end
  return product
end

function math.isfinite(x)
  x = number(x, 1, "isfinite")
  return -huge < x and x < huge
end

-- Strings

function string.split(text, separator, includeEmpty, maxSplits, isPattern)
  text = expect("string", text, 1, "split")
  separator = expect("string", separator or ",", 2, "split")
  maxSplits = number(maxSplits or -1, 4, "split")
  if separator == "" then error("string.split needs a separator that is not empty", 2) end
  local pieces, count, at = {}, 0, 1
  while maxSplits < 0 or count < maxSplits do
    local first, last = find(text, separator, at, not isPattern)
    if not first then
      break
    elseif last < first then
      error("string.split needs a pattern that does not match an empty string", 2)
    elseif includeEmpty or first > at then
      count = count + 1
      pieces[count] = sub(text, at, first - 1)
    end
    at = last + 1
  end
  if includeEmpty or at <= #text then pieces[count + 1] = sub(text, at) end
  return pieces
end

local SPACES = { [9] = true, [10] = true, [11] = true, [12] = true, [13] = true, [32] = true }

local function trim(text)
  text = expect("string", text, 1, "trim")
  -- The usual pattern takes quadratic time on a long run of spaces.
  local first, last = 1, #text
  while first <= last and SPACES[byte(text, first)] do
    first = first + 1
  end
  while last > first and SPACES[byte(text, last)] do
    last = last - 1
  end
  return sub(text, first, last)
end
string.trim = trim

-- Tables

-- The copy keeps sharing and cycles, and has no limit on depth.
local function deepCopy(root, withMetatables)
  local copies, queue, count = {}, {}, 0
  local function copyOf(value)
    if type(value) ~= "table" then
      return value
    elseif not copies[value] then
      count = count + 1
      copies[value], queue[count] = {}, value
    end
    return copies[value]
  end
  local result, done = copyOf(root), 0
  while done < count do
    done = done + 1
    local original = queue[done]
    local copy = copies[original]
    for key, value in pairs(original) do
      copy[copyOf(key)] = copyOf(value)
    end
    local metatable = withMetatables and getmetatable(original)
    if type(metatable) == "table" then setmetatable(copy, metatable) end
  end
  return result
end

function table.copy(t) return deepCopy(expect("table", t, 1, "copy"), false) end

function table.copy_with_metatables(value) return deepCopy(value, true) end

function table.indexof(list, wanted)
  expect("table", list, 1, "indexof")
  local index, value = 1, rawget(list, 1)
  while value ~= nil do
    if value == wanted then return index end
    index = index + 1
    value = rawget(list, index)
  end
  return -1
end

function table.keyof(t, wanted)
  for key, value in pairs(expect("table", t, 1, "keyof")) do
    if value == wanted then return key end
  end
  return nil
end

function table.insert_all(list, others)
  local size = #expect("table", list, 1, "insert_all")
  for index = 1, #expect("table", others, 2, "insert_all") do
    list[size + index] = others[index]
  end
  return list
end

function table.key_value_swap(t)
  local swapped = {}
  for key, value in pairs(expect("table", t, 1, "key_value_swap")) do
    if value ~= value then error("table.key_value_swap cannot make a key of NaN", 2) end
    swapped[value] = key
  end
  return swapped
end

function table.shuffle(list, from, to, pick)
  expect("table", list, 1, "shuffle")
  from, to = number(from or 1, 2, "shuffle"), number(to or #list, 3, "shuffle")
  pick = expect("function", pick or random, 4, "shuffle")
  for last = to, from + 1, -1 do
    local other = pick(from, last)
    list[last], list[other] = list[other], list[last]
  end
end

-- Positions

function core.pos_to_string(pos, decimals)
  expect("table", pos, 1, "pos_to_string")
  local x, y, z = tonumber(pos.x), tonumber(pos.y), tonumber(pos.z)
  if not (x and y and z) then
    error(bad_argument(1, "pos_to_string", "vector", "a table without x, y and z"), 2)
  end
  local style = "%.14g"
  if decimals then
    decimals = number(decimals, 2, "pos_to_string")
    if not (decimals >= 0 and decimals <= 99) then
      error(bad_argument(2, "pos_to_string", "number from 0 to 99", decimals), 2)
    end
    style = "%." .. floor(abs(decimals)) .. "f"
  end
  return "(" .. format(style, x) .. "," .. format(style, y) .. "," .. format(style, z) .. ")"
end

function core.string_to_pos(text)
  if text == nil then return nil end
  text = trim(expect("string", text, 1, "string_to_pos"))
  if sub(text, 1, 1) ~= "(" then text = "(" .. text .. ")" end
  -- A worker must know that its job can now reach the vectors' metatable.
  if host.on_metatable then host.on_metatable("__builtin:vector") end
  local pos, after = readVector(text)
  return after == #text + 1 and pos or nil
end

-- dump. Its text has no addresses, so it is the same in every run.

local RANKS = { number = 1, string = 2, boolean = 3 }
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
local KEYWORDS = " and break do else elseif end false for function if in local nil not or repeat"
  .. " return then true until while "

local function isBefore(a, b)
  local kind = type(a)
  if kind ~= type(b) then
    return (RANKS[kind] or 4) < (RANKS[type(b)] or 4)
  elseif kind == "string" then
    -- Lua's own < goes by the locale.
    for i = 1, #b do
      local x, y = byte(a, i) or -1, byte(b, i)
      if x ~= y then return x < y end
    end
    return false
  end
  return kind == "number" and a < b or kind == "boolean" and b and not a
end

local function escape(char) return ESCAPES[char] or format("\\%03d", byte(char)) end

local function describe(value)
  local kind = type(value)
  if kind == "string" then
    return '"' .. gsub(value, '[%z\1-\31"\\\127]', escape) .. '"'
  elseif kind == "number" then
    local short = value ~= value and "nan" or format("%.14g", value)
    return (value ~= value or tonumber(short) == value) and short or format("%.17g", value)
  end
  return (kind == "nil" or kind == "boolean") and tostring(value) or "<" .. kind .. ">"
end

local function isName(key)
  return type(key) == "string"
    and find(key, "^[A-Za-z_]")
    and not find(key, "[^A-Za-z0-9_]")
    and not find(KEYWORDS, " " .. key .. " ", 1, true)
end

-- The length of a table's list, and its other keys in order.
local function keysOf(t)
  local size, keys = 0, {}
  while rawget(t, size + 1) ~= nil do
    size = size + 1
  end
  for key in pairs(t) do
    if type(key) ~= "number" or key < 1 or key > size or key % 1 ~= 0 then keys[#keys + 1] = key end
  end
  sort(keys, isBefore)
  return size, keys
end
host.keys_of = keysOf

function dump(root, indent)
  indent = expect("string", indent or "\t", 2, "dump")
  local out, count, starts, labels, labelCount = {}, 0, {}, {}, 0
  local function add(text)
    count = count + 1
    out[count] = text
  end
  local function beginLine(depth, compact)
    add(indent == "" and compact or "\n" .. rep(indent, depth))
  end
  local function write(value, depth)
    if type(value) ~= "table" then
      return add(describe(value))
    elseif starts[value] then
      if not labels[value] then
        -- Only now is it known to need a label.
        labelCount = labelCount + 1
        labels[value] = labelCount
        out[starts[value]] = "setref(" .. labelCount .. "){"
      end
      return add("getref(" .. labels[value] .. ")")
    end
    add("{")
    starts[value] = count
    local size, keys = keysOf(value)
    for index = 1, size + #keys do
      beginLine(depth + 1, index > 1 and ", " or "")
      local key = index
      if index > size then
        key = keys[index - size]
        if isName(key) then
          add(key .. " = ")
        else
          add("[")
          write(key, depth + 1)
          add("] = ")
        end
      end
      write(value[key], depth + 1)
      add(indent == "" and "" or ",")
    end
    if size + #keys > 0 then beginLine(depth, "") end
    add("}")
  end
  write(root, 0)
  return concat(out)
end
