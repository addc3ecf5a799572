-- A script's variables: records what they hold, compares them with a record, and puts them back.
--
-- A variable is a global, a local that a function of the file uses, or one of `host.roots`. A
-- global is known by its key, and the others by a table that describes them.
--
-- Invariants:
--   * Only raw operations are used, so no code of a script's runs.
--   * Nothing recurses, so data may have any depth.
local host = ...
local G, stale = host.globals, host.stale
local getinfo, getupvalue, setupvalue = debug.getinfo, debug.getupvalue, debug.setupvalue
local getmetatable, setmetatable = debug.getmetatable, debug.setmetatable
local next, rawequal, rawget, rawset, type = next, rawequal, rawget, rawset, type

local variables = {}
host.variables = variables

-- The variables that are not globals: {name, f, index} for a local, and {root = name}.
local described = {}
local GLOBALS_META = { root = "the metatable of _G" }
described[GLOBALS_META] = true
for name in next, host.roots do
  described[{ root = name }] = true
end
variables.described = described

local function get(id)
  if not described[id] then return rawget(G, id) end
  if id == GLOBALS_META then return getmetatable(G) end
  if id.root then return host.roots[id.root] end
  return (select(2, getupvalue(id.f, id.index)))
end

local function set(id, value)
  if not described[id] then
    rawset(G, id, value)
  elseif id == GLOBALS_META then
    setmetatable(G, value)
  elseif id.f then
    setupvalue(id.f, id.index, value)
  end
end

variables.get, variables.set = get, set

-- The set of all variables, with the globals that a record has and that are now nil.
function variables.all(record)
  local ids = {}
  for _, source in next, { G, described, record and record.values } do
    for id in next, source do
      ids[id] = true
    end
  end
  return ids
end

local function same(a, b)
  if rawequal(a, b) then return a ~= 0 or 1 / a == 1 / b end
  return type(a) == "number" and type(b) == "number" and a ~= a and b ~= b
end

local function is_scripted(f)
  local origin = getinfo(f, "S")
  return origin.what ~= "C" and origin.source ~= "=[orrery]"
end

-- The globals are variables each, and a table that storage has invalidated holds nothing.
local function is_data(value)
  return type(value) == "table" and not rawequal(value, G) and not stale[value]
end

variables.same, variables.is_data = same, is_data

-- Lua 5.1 cannot say whether two functions share a local. So each local that is met holds its own
-- description until the walk ends, and is known by that when it is met again.
local function record(ids)
  local values, copies, metas, locals_of = {}, {}, {}, {}
  local seen, waiting, count, masked = {}, {}, 0, {}
  local function visit(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not seen[value] then
      count = count + 1
      seen[value], waiting[count] = true, value
    end
  end
  local function mask(slot, value)
    masked[slot] = { value }
    setupvalue(slot.f, slot.index, slot)
  end
  for id in next, ids do
    values[id] = get(id)
    visit(values[id])
  end
  for id in next, described do
    if id.f then mask(id, get(id)) end
  end
  while count > 0 do
    local object = waiting[count]
    count = count - 1
    if is_data(object) then
      local copy = {}
      for key, value in next, object do
        copy[key] = value
        visit(key)
        visit(value)
      end
      copies[object], metas[object] = copy, getmetatable(object)
      visit(metas[object])
    elseif type(object) == "function" and is_scripted(object) then
      local slots = {}
      for index = 1, getinfo(object, "u").nups do
        local name, value = getupvalue(object, index)
        slots[index] = masked[value] and value
          or { name = name, f = object, index = index, value = value }
        if not masked[value] then
          mask(slots[index], value)
          visit(value)
        end
      end
      locals_of[object] = slots
    end
  end
  for slot, box in next, masked do
    setupvalue(slot.f, slot.index, box[1])
  end
  return { values = values, copies = copies, metas = metas, locals_of = locals_of }, seen
end

-- What those variables hold now, down to the locals of the functions that hooks have made.
function variables.record(ids) return (record(ids)) end

-- The tables and functions that a script is given.
local library

function variables.note_library()
  library = select(2, record(variables.all()))
  variables.library = library
end

-- The file has run. The locals that its functions use are variables from here on.
function variables.note_file()
  local loaded = record(variables.all())
  for _, slots in next, loaded.locals_of do
    for _, slot in next, slots do
      if not described[slot] then
        described[slot], loaded.values[slot], slot.value = true, slot.value, nil
      end
    end
  end
  variables.loaded = loaded
end

-- Whether a value's contents cannot be inspected, as with a coroutine or what gmatch returns.
local function is_opaque(value)
  local kind = type(value)
  return kind == "thread" or kind == "function" and not library[value] and not is_scripted(value)
end

variables.is_opaque = is_opaque

local function differs(object, past)
  local copy = past.copies[object]
  if not copy or not rawequal(getmetatable(object), past.metas[object]) then return true end
  for key, value in next, object do
    if not same(value, copy[key]) then return true end
  end
  for key in next, copy do
    if rawget(object, key) == nil then return true end
  end
  return false
end

-- `clean` gathers the objects that lead to no change, so that each is compared once.
local function leads_to_change(start, past, clean)
  local seen, waiting, count = {}, {}, 0
  local function visit(value)
    local kind = type(value)
    if kind ~= "table" and kind ~= "function" and kind ~= "thread" then return end
    if not seen[value] and not clean[value] then
      count = count + 1
      seen[value], waiting[count] = true, value
    end
  end
  visit(start)
  while count > 0 do
    local object = waiting[count]
    count = count - 1
    if is_data(object) then
      if differs(object, past) then return true end
      for key, value in next, object do
        visit(key)
        visit(value)
      end
      visit(getmetatable(object))
    elseif past.locals_of[object] then
      for index, slot in next, past.locals_of[object] do
        if not described[slot] then
          if not same(select(2, getupvalue(object, index)), slot.value) then return true end
          visit(slot.value)
        end
      end
    elseif is_opaque(object) then
      return true
    end
  end
  for object in next, seen do
    clean[object] = true
  end
  return false
end

-- The variables of a set that differ from a record, or may differ.
function variables.changed(ids, past)
  local changed, clean = {}, {}
  for id in next, ids do
    local value = get(id)
    if not same(value, past.values[id]) or leads_to_change(value, past, clean) then
      changed[id] = true
    end
  end
  return changed
end

-- Gives a table just those entries. One that has the keys already keeps its order.
function variables.fill(object, entries, meta)
  for key in next, object do
    if entries[key] == nil then rawset(object, key, nil) end
  end
  for key, value in next, entries do
    rawset(object, key, value)
  end
  setmetatable(object, meta)
end

-- Puts those variables, and all that the record has, back as they were.
function variables.revert(ids, past)
  for id in next, ids do
    set(id, past.values[id])
  end
  for object, copy in next, past.copies do
    if not stale[object] then variables.fill(object, copy, past.metas[object]) end
  end
  for _, slots in next, past.locals_of do
    for _, slot in next, slots do
      if not described[slot] then setupvalue(slot.f, slot.index, slot.value) end
    end
  end
end
