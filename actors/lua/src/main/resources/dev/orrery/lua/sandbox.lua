-- Makes the globals that scripts see, from the parts of Lua that cannot reach outside the state.
local host = ...
local entries, guard = host.entries, host.guard
local charge, reserve, fail = host.charge, host.reserve, host.fail
local getinfo, getupvalue = debug.getinfo, debug.getupvalue
local byte, dump, rep, sort, unpack = string.byte, string.dump, string.rep, table.sort, unpack
local concat, insert, remove = table.concat, table.insert, table.remove
local select, setfenv, tonumber, type = select, setfenv, tonumber, type

local function pick(from, names)
  local to = {}
  for name in string.gmatch(names, "%S+") do
    to[name] = from[name]
  end
  return to
end

local G = pick(
  _G,
  [[_VERSION assert error getmetatable ipairs next pairs rawequal rawget rawset
  select setmetatable tonumber tostring type]]
)
G._G, G.pcall, G.xpcall, G.core = G, guard.pcall, guard.xpcall, {}
G.string = pick(string, "byte char find format gmatch gsub len lower match reverse sub upper")
G.table = pick(table, "getn insert maxn remove")
G.math = pick(
  math,
  [[abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp huge ldexp log
  log10 max min modf pi pow rad sin sinh sqrt tan tanh]]
)
G.coroutine = pick(coroutine, "running status yield")
G.coroutine.create, G.coroutine.resume, G.coroutine.wrap = guard.create, guard.resume, guard.wrap
G.bit = jit and pick(bit, "arshift band bnot bor bswap bxor lshift rol ror rshift tobit tohex")

local string_meta = getmetatable("")
local string_members = { ["orrery:reserve"] = host.reserve_strings }
string_meta.__index = setmetatable(string_members, { __index = G.string })
string_meta.__metatable = "string"

-- Where functions that come into this state find their globals. A worker has another.
host.globals, host.environment, host.getinfo = G, G, getinfo

function entries.bind(f) return setfenv(f, host.environment) end
entries.bind_file = entries.bind_file or entries.bind

function entries.dump(f)
  local name = getupvalue(f, 1)
  if name == nil then
    local ok, bytecode = pcall(dump, f)
    if ok then return bytecode end
  end
  local origin = getinfo(f, "S")
  if origin.what == "C" or origin.short_src == "[orrery]" then
    return nil, "is a built-in function, which cannot be copied; call it from one of your own"
  end
  return nil,
    "uses the local '"
      .. tostring(name)
      .. "' from outside itself ("
      .. origin.short_src
      .. ":"
      .. origin.linedefined
      .. "), which cannot be copied; pass its value as data"
end

-- Functions of C that can take long, or much memory, in one instruction.

function G.string.rep(text, count)
  local times = tonumber(count)
  if times and times > 1 and (type(text) == "string" or type(text) == "number") then
    local bytes = #(text .. "") * times
    if text == "" then return "" end
    if bytes > 4096 then
      reserve(bytes)
      charge(bytes)
    end
  elseif times and times < 0 then
    return rep(text, 0)
  end
  return rep(text, count)
end

-- Tables that storage has invalidated. These functions of C would not ask their metatable.
local stale = setmetatable({}, { __mode = "k" })
host.stale = stale

-- The memory guard runs inside it, as it joins the pieces.
function G.table.concat(list, ...)
  if stale[list] then host.refuse_stale() end
  if type(list) == "table" then charge(#list) end
  return concat(list, ...)
end

-- C moves every item after the position, and counts down to it even below 1.
local function charge_moves(list, position)
  position = tonumber(position)
  if position and type(list) == "table" then
    if not (position > -1e6 and position < 2 ^ 31) then
      fail("position " .. position .. " is out of bounds; for a key, write list[key] = value")
    end
    if #list > position then charge(#list - position) end
  end
end

if host.hooked then
  function G.table.insert(list, ...)
    if stale[list] then host.refuse_stale() end
    if select("#", ...) > 1 then charge_moves(list, ...) end
    return insert(list, ...)
  end

  function G.table.remove(list, position)
    if stale[list] then host.refuse_stale() end
    if position then charge_moves(list, position) end
    return remove(list, position)
  end
end

function G.table.sort(list, before)
  if stale[list] then host.refuse_stale() end
  if type(list) == "table" then charge(20 * #list) end
  return sort(list, before)
end

-- LuaJIT does not count nested calls of C, and a full C stack ends the process.
local nesting = 0

if jit then
  local function leave(outer, ok, ...)
    nesting = outer
    if not ok then error(..., 0) end
    return ...
  end

  local function nest(f, ...)
    local outer = nesting
    if outer >= 32 then fail("stack overflow") end
    nesting = outer + 1
    return leave(outer, pcall(f, ...))
  end

  local gsub, plain_sort = string.gsub, sort
  function G.string.gsub(text, pattern, replacement, ...)
    if type(replacement) == "string" then return gsub(text, pattern, replacement, ...) end
    return nest(gsub, text, pattern, replacement, ...)
  end
  sort = function(list, before) return nest(plain_sort, list, before) end
end

-- Lua's own check of the count overflows, and it then writes past its stack.
function G.unpack(list, first, last)
  if last and not (last - (first or 1) < 1e6 and last < 2 ^ 31 - 1 and last > -2 ^ 31) then
    fail("too many results to unpack")
  end
  if first and not (first + 0 > -1e9 and first + 0 < 2 ^ 31) then
    fail("too many results to unpack")
  end
  return unpack(list, first, last)
end

function G.collectgarbage(option)
  if option == "count" then return collectgarbage("count") end
  if option ~= nil and option ~= "collect" and option ~= "step" then
    fail('collectgarbage takes only "collect", "step" or "count" here')
  end
  charge(100000)
  collectgarbage()
  return option == "step" or 0
end

function G.loadstring(source, name)
  if type(source) ~= "string" then fail("bad argument #1 to 'loadstring' (string expected)") end
  if byte(source) == 27 then return nil, "precompiled chunks are refused" end
  charge(20 * #source)
  local f, problem = loadstring(source, name)
  -- The parser catches a finalizer's error.
  reserve(0)
  if not f then return nil, problem end
  return entries.bind(f)
end

function G.load(reader, name)
  if type(reader) ~= "function" then return G.loadstring(reader, name) end
  local pieces = {}
  repeat
    local piece = reader()
    pieces[#pieces + 1] = piece
  until piece == nil or piece == ""
  return G.loadstring(table.concat(pieces), name or "=(load)")
end

-- Random numbers.

local draw, seed = host.draw, host.seed
local draws, left = {}, 0

function G.math.random(low, high)
  local i = left
  if i == 0 then i = draw(draws) end
  left = i - 1
  if not low then
    if high then fail("bad argument #1 to 'random' (number expected, got nil)") end
    return draws[i]
  end
  if not high then
    low, high = 1, low
  end
  if low % 1 ~= 0 or high % 1 ~= 0 then
    low, high = math.modf(low), math.modf(high)
  end
  local offset = draws[i] * (high - low + 1)
  if not (high - low >= 0 and offset < 2 ^ 63) then
    fail("bad argument to 'random' (interval is empty)")
  end
  return low + (offset - offset % 1)
end

function G.math.randomseed(number)
  seed(tonumber(number))
  left = 0
end

local reset_patterns = type

-- Numbers the calls from Java.
host.calls = 0

function host.begin_call()
  left, nesting, host.calls = 0, 0, host.calls + 1
  reset_patterns(nil)
end

-- Runs one of our own files that needs no more than a script has.
function entries.install(file) reset_patterns = setfenv(file, G)(host) or reset_patterns end

-- Makes one of Java's functions a global, or a member of a global table.
function entries.register(path, f)
  local owner, name = { G }, 1
  for step in string.gmatch(path, "[^.]+") do
    if owner[name] == nil then owner[name] = {} end
    owner, name = owner[name], step
    if type(owner) ~= "table" then break end
  end
  if type(owner) ~= "table" or owner[name] ~= nil then
    error("cannot register a function as " .. path .. ", since that name is taken", 0)
  end
  owner[name] = f
end

-- Portable metatables. A name that this state does not know gets a placeholder, so that a table
-- which only passes through keeps it.

local portable, placeholders = {}, {}
local names = setmetatable({}, { __mode = "k" })
host.portable, entries.metatable_names = portable, names

function host.register_metatable(name, meta)
  if type(name) ~= "string" or type(meta) ~= "table" then
    fail("register_portable_metatable takes a name and a table")
  end
  if portable[name] ~= nil and not rawequal(portable[name], meta) then
    fail("another metatable is registered as '" .. name .. "' already")
  end
  portable[name], names[meta] = meta, name
  if host.on_register then host.on_register() end
end

function entries.metatable_named(name)
  if host.on_metatable then host.on_metatable(name) end
  local meta = portable[name] or placeholders[name]
  if not meta then
    meta = {}
    placeholders[name], names[meta] = meta, name
  end
  return meta
end

function host.is_placeholder(meta) return rawequal(placeholders[names[meta]], meta) end

function host.clear_placeholders()
  if next(placeholders) then placeholders = {} end
end
