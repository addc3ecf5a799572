-- Keeps jobs from seeing anything of one another.
--
-- Each job has globals of its own, which fall back on the shared ones. It can still change a
-- library, or what a preloaded file made. So all of that is recorded once, and what a job has
-- reached is compared afterwards. If anything differs, Java throws the state away.
local host = ...
local G, entries = host.globals, host.entries
local aim, fail = host.aim, host.fail
local getinfo, getupvalue, getmetatable = debug.getinfo, debug.getupvalue, debug.getmetatable
local next, rawequal, rawset, type = next, rawequal, rawset, type
local setfenv, setmetatable = setfenv, setmetatable

-- Lists each table and each closure of a script's that the roots lead to, with its contents.
local function record(...)
  local records, seen, waiting = {}, {}, {}
  local function meet(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not seen[value] then
      seen[value], waiting[#waiting + 1] = true, value
    end
  end
  for _, root in next, { ... } do
    meet(root)
  end
  while #waiting > 0 do
    local object = table.remove(waiting)
    local keys, values, count = {}, {}, 0
    if type(object) == "table" then
      for key, value in next, object do
        count = count + 1
        keys[count], values[count] = key, value
        meet(key)
        meet(value)
      end
      meet(getmetatable(object))
      records[#records + 1] = { object, values, count, keys, getmetatable(object) }
    else
      local origin = getinfo(object, "Su")
      if origin.what ~= "C" and origin.short_src ~= "[orrery]" and origin.nups > 0 then
        for i = 1, origin.nups do
          values[i] = select(2, getupvalue(object, i))
          meet(values[i])
        end
        records[#records + 1] = { object, values, origin.nups }
      end
    end
  end
  return records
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
      local i = 0
      for key, value in next, object do
        i = i + 1
        if
          not (rawequal(key, keys[i]) and rawequal(value, values[i]))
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

local everything, always
local reached, spoiled, routine = {}, false, nil

local fallback = { __metatable = "globals" }

function fallback.__index(own, name)
  local value = G[name]
  if value ~= nil then
    rawset(own, name, value)
    if reach[name] then reached[reach[name]] = true end
  end
  return value
end

local function renew_globals()
  local own = setmetatable({}, fallback)
  own._G, host.environment = own, own
end

function entries.preload(file) aim(file)() end

function entries.seal()
  local pristine = true
  for name, value in next, G do
    if not rawequal(value, initial[name]) or reach[name] and not is_unchanged(reach[name]) then
      everything = everything or record(G, host.portable)
      -- Any string leads to the methods of strings.
      always = always or name == "string"
      reach[name], pristine = everything, false
    end
  end
  -- No one can tell whether a coroutine has moved on.
  local has_coroutines = host.has_coroutines and not pristine
  if has_coroutines then table.insert(everything, { {}, {}, 1, {} }) end
  everything = everything or record(G, host.portable)
  always = always or getmetatable(G) ~= nil

  function host.on_register() spoiled = true end

  function host.on_metatable(name)
    if host.portable[name] then
      reached[name == "__builtin:vector" and reach.vector or everything] = true
    end
  end

  renew_globals()
end

local function look_up(path)
  local found = host.environment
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
  if type(f) == "string" then
    f = look_up(f)
  else
    routine = setfenv(f, host.environment)
  end
  if not needs_value then return aim(f)(...) end
  local result, reason = aim(f)(...)
  if result == nil then
    fail("the job returned no value" .. (type(reason) == "string" and ": " .. reason or ""))
  end
  return result
end

-- Says whether the state is as it was, and so fit for another job.
function entries.tidy_up()
  if spoiled or always and not is_unchanged(everything) then return false end
  for records in next, reached do
    if not is_unchanged(records) then return false end
    reached[records] = nil
  end
  if routine then setfenv(routine, G) end
  routine = aim(nil)
  host.forget_stand_ins()
  renew_globals()
  return true
end
