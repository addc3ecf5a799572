-- Names what the file made by its place, so that it can be found when the file has run again.
--
-- A place is {global = key}, {root = name}, {parent, key = key}, {parent, metatable = true}, or
-- {parent, upvalue = name, only = true if no other local has that name}.
local host = ...
local G, variables = host.globals, host.variables
local described = variables.described
local next, rawequal, type = next, rawequal, type

local places = {}
host.places = places

local OBJECTS = { table = true, ["function"] = true, userdata = true, thread = true }

local function is_object(value) return OBJECTS[type(value)] end

places.is_object = is_object

-- By name: the one local that has it, or false if there are several.
local function locals_by_name()
  local found = {}
  for id in next, described do
    if id.f then found[id.name] = found[id.name] == nil and id end
  end
  return found
end

-- Gives the place of each object and of each variable that is not a global, and the parent of each
-- table. Any way to an object would do for the same file. An edit is least likely to move one that
-- has no index in it, and no variable that hooks assign, so those come first.
function places.index()
  local loaded, only = variables.loaded, locals_by_name()
  local place_of, parent_of = {}, {}
  local first, later = { from = 1, to = 0 }, { from = 1, to = 0 }
  local function enqueue(queue, value, place, parent)
    if is_object(value) and not place_of[value] then
      queue.to = queue.to + 1
      queue[queue.to] = { value, place, parent }
    end
  end
  local function enqueue_variable(id, place)
    local value = loaded.values[id]
    if described[id] then place_of[id] = place end
    enqueue(rawequal(value, variables.get(id)) and first or later, value, place)
  end
  local function look_into(object, place)
    local is_hooks = place[1] and place[1].root == "hooks"
    for key, value in next, loaded.copies[object] or {} do
      if is_object(value) and not is_object(key) then
        local queue = (is_hooks or type(key) == "string") and first or later
        enqueue(queue, value, { place, key = key }, object)
      end
    end
    if loaded.metas[object] then
      enqueue(later, loaded.metas[object], { place, metatable = true }, object)
    end
    for _, id in next, loaded.locals_of[object] or {} do
      if not place_of[id] then
        enqueue_variable(id, { place, upvalue = id.name, only = only[id.name] and true or nil })
      end
    end
  end
  local function drain()
    while first.from <= first.to or later.from <= later.to do
      local queue = first.from <= first.to and first or later
      local item = queue[queue.from]
      queue[queue.from], queue.from = nil, queue.from + 1
      local object = item[1]
      if not place_of[object] then
        place_of[object], parent_of[object] = item[2], item[3]
        look_into(object, item[2])
      end
    end
  end
  place_of[G] = { root = "_G" }
  for id in next, variables.all(loaded) do
    if described[id] and id.root then
      enqueue_variable(id, { root = id.root })
    elseif not is_object(id) then
      enqueue_variable(id, { global = id })
    end
  end
  drain()
  for name, id in next, only do
    if id and not place_of[id] then enqueue_variable(id, { upvalue = name, only = true }) end
  end
  drain()
  return place_of, parent_of
end

-- Gives two functions of a place: one finds what the file left there, and one its variable. Each
-- gives nil if there is none.
function places.finder()
  local loaded, only, found = variables.loaded, locals_by_name(), {}
  local function variable_at(place, parent)
    if place.global ~= nil then return place.global end
    if place.only and only[place.upvalue] then return only[place.upvalue] end
    if place.upvalue then
      for _, id in next, loaded.locals_of[parent] or {} do
        if id.name == place.upvalue then return id end
      end
      return nil
    end
    for id in next, described do
      if id.root and id.root == place.root then return id end
    end
  end
  local function step(place, parent)
    if place.root == "_G" then return G end
    if place.metatable then return loaded.metas[parent] end
    if place.key ~= nil then return (loaded.copies[parent] or {})[place.key] end
    return loaded.values[variable_at(place, parent)]
  end
  local function object_at(place)
    local way, at = {}, place
    while at and found[at] == nil do
      way[#way + 1], found[at] = at, false
      at = at[1]
    end
    for i = #way, 1, -1 do
      found[way[i]] = step(way[i], found[way[i][1]]) or false
    end
    return found[place] or nil
  end
  return object_at, function(place) return variable_at(place, object_at(place[1])) end
end

local MAX_STEPS, MAX_KEY_BYTES = 8, 40

-- How Lua code reaches a key.
function places.step(key)
  if is_object(key) then return "[a " .. type(key) .. "]" end
  if type(key) ~= "string" then return "[" .. tostring(key) .. "]" end
  local short = string.sub(key, 1, MAX_KEY_BYTES)
  if string.find(short, "^[%a_][%w_]*$") then return "." .. short end
  return '["' .. string.gsub(short, "%c", "?") .. '"]'
end

-- A place in words, with any more steps after it. Both go from the inside out.
function places.name(place, steps)
  steps = steps or {}
  while place[1] and not place.upvalue and #steps < 1e6 do
    steps[#steps + 1] = place.metatable and "<metatable>" or places.step(place.key)
    place = place[1]
  end
  local name = place.upvalue and "local " .. place.upvalue
    or place.root
    or "global " .. string.gsub(places.step(place.global), "^%.", "")
  for i = #steps, math.max(#steps - MAX_STEPS + 1, 1), -1 do
    name = name .. steps[i]
  end
  return #steps > MAX_STEPS and name .. "..." or name
end
