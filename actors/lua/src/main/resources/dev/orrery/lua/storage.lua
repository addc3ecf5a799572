-- The global `storage`: a table that is part of the world, and so is saved and hashed.
--
-- An entry is copied out of the world when it is first used in a phase, and back as the phase ends.
-- So a restored run has the very tables that an unbroken one has, down to the order of pairs.
local host = ...
local G, entries, fail = host.globals, host.entries, host.fail
local next, type = next, type
local getmetatable, setmetatable = debug.getmetatable, debug.setmetatable

local storage = newproxy(true)
G.storage = storage

-- By key: its value, and whether it must be written. `order` has those keys, as they came.
local values, known, order = {}, {}, {}

local function stale()
  fail(
    "this table was in storage in an earlier tick; read it from there again, or keep a"
      .. " table.copy of your own"
  )
end

local stale_meta = { __index = stale, __newindex = stale, __metatable = "stale" }
host.register_metatable("orrery:stale", stale_meta)
host.refuse_stale = stale

-- Makes any use of these tables, and of those in them, an error.
local function invalidate(waiting)
  while #waiting > 0 do
    local old = table.remove(waiting)
    for key, value in next, old do
      if type(value) == "table" then waiting[#waiting + 1] = value end
      old[key] = nil
    end
    setmetatable(old, stale_meta)
    host.stale[old] = true
  end
end

function host.stale_table()
  local old = {}
  invalidate { old }
  return old
end

local function must_write(key)
  if known[key] ~= "write" then
    known[key], order[#order + 1] = "write", key
  end
end

local meta = getmetatable(storage)
meta.__metatable = "storage"

function meta.__index(_, key)
  if not known[key] then
    local value = host.fetch(key)
    values[key], known[key] = value, "read"
    if type(value) == "table" then must_write(key) end
  end
  return values[key]
end

function meta.__newindex(_, key, value)
  local kind = type(value)
  if kind == "function" or kind == "userdata" or kind == "thread" then
    fail("storage cannot hold a " .. kind .. "; it takes plain data, such as an entity's id")
  end
  if known[key] ~= "write" then host.claim(key) end
  values[key] = value
  must_write(key)
end

function meta.__len()
  local length = 0
  while storage[length + 1] ~= nil do
    length = length + 1
  end
  return length
end

local function each_entry()
  local keys, listed = host.stored_keys(), {}
  for _, key in next, keys do
    listed[key] = true
  end
  for _, key in next, order do
    if not listed[key] then keys[#keys + 1] = key end
  end
  -- Numbers go first, upwards. Strings keep Java's order, since Lua's depends on the locale.
  local sorted, i = {}, 0
  for _, key in next, keys do
    if type(key) == "number" then sorted[#sorted + 1] = key end
  end
  table.sort(sorted)
  for _, key in next, keys do
    if type(key) == "string" then sorted[#sorted + 1] = key end
  end
  return function()
    repeat
      i = i + 1
    until sorted[i] == nil or storage[sorted[i]] ~= nil
    if sorted[i] ~= nil then return sorted[i], storage[sorted[i]] end
  end
end

local function next_in_list(_, i)
  local value = storage[i + 1]
  if value ~= nil then return i + 1, value end
end

function G.pairs(list)
  if list == storage then return each_entry() end
  if getmetatable(list) == stale_meta then stale() end
  return pairs(list)
end

function G.ipairs(list)
  if list == storage then return next_in_list, storage, 0 end
  if getmetatable(list) == stale_meta then stale() end
  return ipairs(list)
end

function entries.settle()
  local to_write, keys, stored, problem = values, order, {}, nil
  values, known, order = {}, {}, {}
  -- One bad entry must not cost the others.
  for _, key in next, keys do
    local ok, message = host.guard.pcall(host.store, key, to_write[key])
    problem = problem or not ok and message
    if ok and type(to_write[key]) == "table" then stored[#stored + 1] = to_write[key] end
  end
  -- A later change to one of them would be lost silently.
  invalidate(stored)
  if problem then error(problem, 0) end
end
