-- Keeps jobs from seeing anything of one another.
--
-- All code, preloaded or a job's, has one environment, which no script can get hold of. It starts
-- each job empty, and copies a global from _G at its first use, which tells what the job has
-- reached. Writes stay in it, and are dropped afterwards. Once a job could look at the table _G
-- itself, the writes are moved there, and the environment only forwards.
--
-- A job can still change _G, a library, or what a preloaded file made. So all of that is recorded
-- once, and what a job has reached is compared afterwards. If anything differs, Java throws the
-- state away.
local host = ...
local G, entries = host.globals, host.entries
local track, fail = host.track, host.fail
local getinfo, getupvalue, getmetatable = debug.getinfo, debug.getupvalue, debug.getmetatable
local next, rawequal, rawget, rawset, type = next, rawequal, rawget, rawset, type
local setmetatable = setmetatable

-- Lists each table and each closure of a script's that the roots lead to, with its contents. It
-- also counts the references to each.
local function record(...)
  local records, seen, waiting = {}, {}, {}
  local function visit(value)
    local kind = type(value)
    if kind == "table" or kind == "function" then
      if not seen[value] then waiting[#waiting + 1] = value end
      seen[value] = (seen[value] or 0) + 1
    end
  end
  for _, root in next, { ... } do
    visit(root)
  end
  while #waiting > 0 do
    local object = table.remove(waiting)
    local keys, values, count = {}, {}, 0
    if type(object) == "table" then
      local has_tables = false
      for key, value in next, object do
        count = count + 1
        keys[count], values[count] = key, value
        has_tables = has_tables or type(key) == "table" or type(value) == "table"
        visit(key)
        visit(value)
      end
      visit(getmetatable(object))
      records[#records + 1] = { object, values, count, keys, getmetatable(object), has_tables }
    else
      local origin = getinfo(object, "Su")
      if origin.what ~= "C" and origin.short_src ~= "[orrery]" and origin.nups > 0 then
        for i = 1, origin.nups do
          values[i] = select(2, getupvalue(object, i))
          visit(values[i])
        end
        records[#records + 1] = { object, values, origin.nups }
      end
    end
  end
  return records, seen
end

-- Only two tables can have a metamethod for ==.
local function differs(now, was)
  if type(was) == "table" then return not rawequal(now, was) end
  return now ~= was and (now == now or was == was)
end

local function is_unchanged(records)
  for r = 1, #records do
    local entry = records[r]
    local object, values, count, keys = entry[1], entry[2], entry[3], entry[4]
    if keys then
      -- Where no metamethod can run, ~= is several times quicker than rawequal.
      local i, has_tables = 0, entry[6]
      for key, value in next, object do
        i = i + 1
        if
          (has_tables or key ~= keys[i] or value ~= values[i])
          and not (rawequal(key, keys[i]) and rawequal(value, values[i]))
          and (differs(key, keys[i]) or differs(value, values[i]))
        then
          return false
        end
      end
      if i ~= count or not rawequal(getmetatable(object), entry[5]) then return false end
    else
      for i = 1, count do
        local _, value = getupvalue(object, i)
        if differs(value, values[i]) then return false end
      end
    end
  end
  return true
end

-- By the name of a global: what a job can change through it.
local reach, initial = {}, {}
for name, value in next, G do
  initial[name] = value
  if type(value) == "table" and value ~= G then reach[name] = record(value) end
end

local strings = G.string
local everything, preloads_hold_globals, preloads_always_reached
local reached, is_dirty = {}, false

local forwarding, copying = { __index = G, __newindex = G }, {}
local environment = setmetatable({}, forwarding)
host.environment = environment

-- The globals that the job has used: in order, since that decides the order of pairs, and as a set.
local used, is_used = {}, {}

local function use(name)
  if not is_used[name] then
    used[#used + 1], is_used[name] = name, true
  end
end

local function empty_environment()
  for i = #used, 1, -1 do
    local name = used[i]
    rawset(environment, name, nil)
    used[i], is_used[name] = nil, nil
  end
end

local function expose_globals()
  reached[everything] = true
  for _, name in ipairs(used) do
    local value = rawget(environment, name)
    if not rawequal(value, rawget(G, name)) then rawset(G, name, value) end
  end
  empty_environment()
  setmetatable(environment, forwarding)
end

local function note_reach(records)
  reached[records] = true
  if records == everything and preloads_hold_globals then expose_globals() end
end

function copying.__index(_, name)
  local value = G[name]
  -- One that is used, and absent here, has been set to nil.
  if value == nil or is_used[name] then return nil end
  environment[name] = value
  if rawequal(value, G) then
    expose_globals()
  elseif reach[name] then
    note_reach(reach[name])
  end
  return value
end

function copying.__newindex(_, name, value)
  use(name)
  rawset(environment, name, value)
end

local function begin_job()
  empty_environment()
  setmetatable(environment, copying)
  if getmetatable(G) then expose_globals() end
  if preloads_always_reached then note_reach(everything) end
end

-- A Java function that is registered as dofile takes precedence.
G.dofile = G.dofile or function(path) return host.file(path)() end
initial.dofile = G.dofile

function host.on_preloaded_module()
  if everything then note_reach(everything) end
end

function entries.preload(file) track(file)() end

function entries.seal()
  local references
  everything, references = record(G, host.portable, strings, host.modules)
  -- No one can tell whether a coroutine has moved on, or what it holds.
  if host.has_coroutines then table.insert(everything, { {}, {}, 1, {} }) end
  local usual_references = rawequal(rawget(G, "_G"), G) and 2 or 1
  preloads_hold_globals = host.has_coroutines or references[G] > usual_references

  for name, records in next, reach do
    if not is_unchanged(records) then reach[name] = everything end
  end
  -- Any string leads to the methods of strings.
  preloads_always_reached = reach.string == everything
  for name, value in next, G do
    if references[value] and not rawequal(value, initial[name]) then reach[name] = everything end
  end

  host.seal_modules()

  function host.on_register() is_dirty = true end

  function host.on_metatable(name)
    if host.portable[name] then
      note_reach(name == "__builtin:vector" and reach.vector or everything)
    end
  end

  begin_job()
end

local function look_up(path)
  local found = environment
  for name in string.gmatch(path, "[^.]+") do
    found = type(found) == "table" and found[name] or nil
  end
  if type(found) ~= "function" then
    error("there is no job '" .. path .. "'; declare it, or preload a function of that name", 0)
  end
  return found
end

function entries.origin(f)
  if type(f) == "string" then
    local path = f
    f = G
    for name in string.gmatch(path, "[^.]+") do
      f = type(f) == "table" and rawget(f, name)
    end
  end
  return host.origin_of(f)
end

function entries.job(f, needs_value, ...)
  if type(f) == "string" then f = look_up(f) end
  if not needs_value then return track(f)(...) end
  local result, reason = track(f)(...)
  if result == nil then
    fail("the job returned no value" .. (type(reason) == "string" and ": " .. reason or ""))
  end
  return result
end

-- Says whether the state is as it was, and so fit for another job.
function entries.reset()
  if is_dirty then return false end
  for records in next, reached do
    if not is_unchanged(records) then return false end
    reached[records] = nil
  end
  track(nil)
  host.clear_placeholders()
  host.forget_modules()
  begin_job()
  return true
end
