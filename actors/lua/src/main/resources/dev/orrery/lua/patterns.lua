-- Replaces string.find, match, gmatch, gfind and gsub with versions that cannot hang or overflow
-- the C stack. The native ones run where they are sure to be quick, and Patterns.java elsewhere.
--
-- Invariants:
-- * A native function is never left to raise an error, since that would name this file.
-- * The instructions that a call runs depend on its arguments and nesting, never on a cache.
-- * At most MAX_NESTING calls of gsub are on the C stack, where each takes some 9 KB.
--
-- host.pattern_limit must give -1 for a key that is not a string, nil included. If there is a
-- host.getinfo (debug.getinfo), bad arguments are named and numbered as the script's call has them.
local host = ...

local pattern, charge, reserve, fail = host.pattern, host.charge, host.reserve, host.fail
local getinfo = host.getinfo
local error, pcall, select, tonumber, type = error, pcall, select, tonumber, type
local find, match, gmatch, gsub = string.find, string.match, string.gmatch, string.gsub
local byte, sub, concat, floor = string.byte, string.sub, table.concat, math.floor

local MAX_NESTING = 16
-- A result up to about this size is built without asking for the memory.
local SMALL_BYTES = 65536
-- A plain find costs up to #subject * (#text + PLAIN_OVERHEAD), at some 20 million a millisecond.
local PLAIN_OVERHEAD, PLAIN_FREE, PLAIN_CHARGED = 200, 1e7, 2.2e8
local BYTES_PER_STEP = 8
-- Fewer steps than this take less time than charging for them would.
local FREE_STEPS = 256
local CARET = byte("^")
-- What C makes of a number too large for an integer depends on the processor.
local HUGE_INIT = find("a", "", 2 ^ 63) == 1 and 1 or 2 ^ 53

-- For each pattern, the longest subject that the native matcher may have.
local limits = setmetatable({}, { __index = host.pattern_limit })
local nesting = 0

-- Arguments

-- Level 3 is the function that the script called: it calls a check, which calls this.
local function bad_argument(name, index, problem)
  local call = getinfo and getinfo(3, "n")
  name = call and call.name or name
  if call and call.namewhat == "method" then
    index = index - 1
    if index == 0 then fail("calling '" .. name .. "' on bad self (" .. problem .. ")") end
  end
  fail("bad argument #" .. index .. " to '" .. name .. "' (" .. problem .. ")")
end
host.bad_argument = bad_argument

local function check_string(name, index, ...)
  local value = select(index, ...)
  local kind = type(value)
  if kind ~= "string" and kind ~= "number" then
    kind = select("#", ...) < index and "no value" or kind
    bad_argument(name, index, "string expected, got " .. kind)
  end
  return value .. ""
end

local function check_number(name, index, value)
  local number = tonumber(value)
  if not number then bad_argument(name, index, "number expected, got " .. type(value)) end
  return number
end

local function check_replacement(value)
  local kind = type(value)
  if kind == "number" then
    return value .. "", "string"
  elseif kind ~= "string" and kind ~= "function" and kind ~= "table" then
    bad_argument("gsub", 3, "string/function/table expected")
  end
  return value, kind
end

-- The C int that the native gsub makes of its limit.
local function to_int(number)
  if number > -2 ^ 63 and number < 2 ^ 63 then
    number = number - number % (number < 0 and -1 or 1)
    number = number % 2 ^ 32
    return number < 2 ^ 31 and number or 0
  end
  return 0
end

-- find and match

-- Turns pairs of positions into captures.
local function cut(s, first, last, more, ...)
  if last then first = sub(s, first, last) end
  if more then return first, cut(s, more, ...) end
  return first
end

local function found(s, first, last, more, ...)
  if more then
    return first, last, cut(s, more, ...)
  elseif first then
    return first, last
  end
  return nil
end

local function find_long(s, p, init, plain)
  if init >= 2 ^ 63 then init = HUGE_INIT end
  if init >= 1 and init <= #s and (plain or #p <= 32 and not find(p, "[$%%(*+%-.?[^]")) then
    -- The native search is so much faster that it is worth paying for afterwards.
    local weight = #p + PLAIN_OVERHEAD
    if (#s - init) * weight <= PLAIN_CHARGED then
      local first, last = find(s, p, init, true)
      local steps = ((first or #s) - init) * weight / PLAIN_OVERHEAD + #p
      if steps > FREE_STEPS then charge(floor(steps)) end
      if first then return first, last end
      return nil
    end
  end
  return found(s, pattern("find", s, p, init, plain and true or false))
end

function string.find(...)
  local s, p, init, plain = ...
  if type(s) == "string" and (init == nil or type(init) == "number") then
    if not plain then
      if #s <= limits[p] then return find(...) end
    elseif type(p) == "string" and #s * (#p + PLAIN_OVERHEAD) <= PLAIN_FREE then
      return find(...)
    end
    if type(p) == "string" then return find_long(s, p, init or 1, plain) end
  end
  s, p = check_string("find", 1, ...), check_string("find", 2, ...)
  return find_long(s, p, init == nil and 1 or check_number("find", 3, init), plain)
end

function string.match(...)
  local s, p, init = ...
  local usual = type(s) == "string" and (init == nil or type(init) == "number")
  if usual and #s <= limits[p] then return match(...) end
  if not usual or type(p) ~= "string" then
    s, p = check_string("match", 1, ...), check_string("match", 2, ...)
    init = init ~= nil and check_number("match", 3, init)
  end
  init = init or 1
  return cut(s, pattern("match", s, p, init >= 2 ^ 63 and HUGE_INIT or init))
end

-- gmatch

-- Where it can, Java only finds a slice that is safe, and the native iterator makes the strings.
local function gmatch_long(s, p)
  local from, left, slice = 1, 0, nil

  local function resume(count, last, after, _, ...)
    if not count then
      from = #s + 2
      return
    end
    local first = from
    from = after
    if count == 0 then return cut(s, ...) end
    left, slice = count - 1, gmatch(sub(s, first, last), p)
    return slice()
  end

  return function()
    if left > 0 then
      left = left - 1
      return slice()
    end
    return resume(pattern("scan", s, p, from, #s + 1, false))
  end
end

function string.gmatch(...)
  local s, p = ...
  if type(s) ~= "string" or type(p) ~= "string" then
    s, p = check_string("gmatch", 1, ...), check_string("gmatch", 2, ...)
  end
  if byte(p) == CARET then
    -- Here it is no anchor.
    p = "%" .. p
  end
  if #s <= limits[p] then return gmatch(s, p) end
  return gmatch_long(s, p)
end

string.gfind = string.gmatch

-- gsub

local function substitute(s, p, template, most)
  if #s <= limits[p] and (#s + 1) * (#template + 1) <= 4 * SMALL_BYTES then
    -- The template may name a capture that is not there.
    local ok, text, count = pcall(gsub, s, p, template, most)
    if not ok then fail(text) end
    return text, count
  end
  most = most and to_int(most) or #s + 1
  local text, count = pattern("replace", s, p, template, most, 2 * #s + SMALL_BYTES)
  while not text do
    reserve(count)
    text, count = pattern("replace", s, p, template, most, count)
  end
  return text, count
end

-- Wraps a function or a table, to check what it gives before that is added to a result.
local function checked(replacement, is_table)
  local size, reserved = 0, 0
  return function(...)
    local value
    if is_table then
      value = replacement[(...)]
    else
      -- Called as an expression it has no name, as when C calls it.
      value = (replacement or nil)(...)
    end
    if value then
      local kind = type(value)
      if kind == "string" then
        size = size + #value
        if size > reserved + SMALL_BYTES then
          reserve(size)
          charge(floor((size - reserved) / BYTES_PER_STEP))
          reserved = size
        end
      elseif kind ~= "number" then
        fail("invalid replacement value (a " .. kind .. ")")
      end
    end
    return value
  end
end

-- Without slices, this has no C frame between itself and the callback.
local function gsub_long(s, p, callback, most, is_table, use_slices)
  most = most and to_int(most) or #s + 1
  if byte(p) == CARET and most > 1 then most = 1 end
  local pieces, size, total, copied, from = {}, 0, 0, 0, 1

  local function add(count, last, after, first, ...)
    if not count then return false end
    local piece
    if count > 0 then
      first, total = from, total + count
      piece = gsub(sub(s, first, last), p, callback, count)
    else
      total = total + 1
      piece = callback(cut(s, ...)) or sub(s, first, last)
    end
    pieces[size + 1], pieces[size + 2] = sub(s, copied + 1, first - 1), piece
    size, copied, from = size + 2, last, after
    return true
  end

  local more = true
  while more and total < most do
    more = add(pattern("scan", s, p, from, use_slices and most - total or 0, is_table))
  end
  pieces[size + 1] = sub(s, copied + 1)
  return concat(pieces), total
end

local THIS_FILE = match(select(2, pcall(function() error("") end)), "^(.*:)%d+: $") or "\0"

-- A callback's error may name its caller's line. Natively the caller is C, which has none.
local function rethrow(problem)
  if type(problem) == "string" and sub(problem, 1, #THIS_FILE) == THIS_FILE then
    problem = match(problem, "^%d+: (.*)", #THIS_FILE + 1) or problem
    if problem == "stack overflow" then fail(problem) end
  end
  error(problem, 0)
end

local function call_back(s, p, replacement, most, is_table)
  local callback, outer = checked(replacement, is_table), nesting
  if outer >= MAX_NESTING then return gsub_long(s, p, callback, most, is_table, false) end
  local short = #s <= limits[p] and #s <= SMALL_BYTES
  -- Nothing yields across pcall, so the count is always put back.
  nesting = outer + 1
  local ok, text, count = pcall(short and gsub or gsub_long, s, p, callback, most, is_table, true)
  nesting = outer
  if not ok then rethrow(text) end
  return text, count
end

function string.gsub(...)
  local s, p, replacement, most = ...
  local kind = type(replacement)
  if type(s) == "string" and (most == nil or type(most) == "number") and #s <= limits[p] then
    if kind == "string" then
      local size = #replacement
      if
        #s <= SMALL_BYTES
        and (size < 2 or #s * size <= SMALL_BYTES and not find(replacement, "%", 1, true))
      then
        return gsub(...)
      end
      return substitute(s, p, replacement, most)
    elseif kind == "function" or kind == "table" then
      return call_back(s, p, replacement, most, kind == "table")
    end
  end
  s, p = check_string("gsub", 1, ...), check_string("gsub", 2, ...)
  if most ~= nil then most = check_number("gsub", 4, most) end
  replacement, kind = check_replacement(replacement)
  if kind == "string" then return substitute(s, p, replacement, most) end
  return call_back(s, p, replacement, most, kind == "table")
end

-- Runs before each job, since a limit can stop the last one between any two instructions.
return function() nesting = 0 end
