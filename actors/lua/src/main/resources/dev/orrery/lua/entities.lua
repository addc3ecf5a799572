-- Entities, as userdata that lasts for one hook. Java knows each by a number.
local host = ...
local dim, fail = host.globals.dim, host.fail
local get, set, is_alive = host.get, host.set, host.is_alive
local newproxy, type = newproxy, type

local model = newproxy(true)
local methods = {}
local entities, numbers, indexes, any_gone

function host.begin_hook()
  entities, numbers, indexes, any_gone = {}, {}, host.field_indexes, false
end

local function entity(number)
  if not number then return nil end
  local known = entities[number]
  if not known then
    known = newproxy(model)
    entities[number], numbers[known] = known, number
  end
  return known
end

host.entity = entity

function host.stale_entity() return newproxy(model) end

local function refuse(value)
  if getmetatable(value) == "entity" then
    fail("this entity is from an earlier hook; keep its id, and use dim.find")
  end
  fail("an entity is expected, not " .. type(value) .. "; call methods with a colon")
end

function host.number_of(value) return numbers[value] or refuse(value) end

local meta = getmetatable(model)
meta.__metatable = "entity"

function meta.__index(self, name)
  local index = indexes[name]
  if not index or methods[name] then
    return methods[name] or host.no_field(numbers[self] or refuse(self), name)
  elseif index < 0 then
    return entity(get(numbers[self] or refuse(self), index))
  end
  return get(numbers[self] or refuse(self), index)
end

function meta.__newindex(self, name, value)
  local number = numbers[self] or refuse(self)
  local index = indexes[name] or host.no_field(number, name)
  if methods[name] then
    fail("field '" .. name .. "' is out of Lua's reach, since entities have a method of that name")
  elseif index > 0 then
    set(number, index, value)
  elseif value == nil then
    host.set_ref(number, index)
  elseif type(value) ~= "userdata" then
    fail("field '" .. name .. "' holds an entity or nil, not a " .. type(value))
  else
    host.set_ref(number, index, numbers[value] or refuse(value))
  end
end

function meta.__tostring(self)
  local number = numbers[self]
  return number and host.kind(number) .. " " .. host.id(number) or "an entity of an earlier hook"
end

for name in string.gmatch("id kind is_alive change_kind detach", "%S+") do
  local f = host[name]
  methods[name] = function(self, argument) return f(numbers[self] or refuse(self), argument) end
end

for name in string.gmatch("remove teleport", "%S+") do
  local f = host[name]
  methods[name] = function(self, argument)
    any_gone = true
    f(numbers[self] or refuse(self), argument)
  end
end

function methods:attach(mount)
  host.attach(numbers[self] or refuse(self), numbers[mount] or refuse(mount))
end

function methods:mount() return entity(host.mount(numbers[self] or refuse(self))) end

function methods:riders()
  local riders = host.riders(numbers[self] or refuse(self))
  for i = 1, #riders do
    riders[i] = entity(riders[i])
  end
  return riders
end

function methods:set_timer(delay, name, data)
  host.require_hook("on_entity_timer", name)
  return host.set_entity_timer(numbers[self] or refuse(self), delay, name, data)
end

function dim.spawn(kind, fields)
  if fields ~= nil and type(fields) ~= "table" then fail("the fields must be a table") end
  local spawned = entity(host.spawn(kind))
  if fields then
    for name, value in next, fields do
      spawned[name] = value
    end
  end
  return spawned
end

function dim.find(id) return entity(host.find(id)) end

function dim.all(kind)
  local all, i, of_this_hook = host.all(kind), 0, entities
  return function()
    if entities ~= of_this_hook then fail("this loop is from an earlier hook") end
    repeat
      i = i + 1
    until not (any_gone and all[i]) or is_alive(all[i])
    return entity(all[i])
  end
end
