-- Describes, as plain data, how variables differ from what the file left in them. The form is in
-- docs/save-format.md.
--
-- A variable is described whole or not at all, since half of a cache is worse than none.
local host = ...
local variables, places = host.variables, host.places
local described, is_data, same = variables.described, variables.is_data, variables.same
local is_object = places.is_object
local getmetatable = debug.getmetatable
local next, rawequal, rawget, type = next, rawequal, rawget, type

-- The sizes that any copy out of Lua counts, as in LuaTable.java.
local VALUE_BYTES, TABLE_BYTES = 16, 64
local METATABLE = {}

local capture = {}
capture.__index = capture

-- Whether the entries whose keys are no strings differ from the file's. They are kept together,
-- since an index means nothing in another list.
function capture:has_new_list(object)
  if self.new_lists[object] == nil then
    local copy, is_new = variables.loaded.copies[object], false
    for key, value in next, object do
      is_new = is_new or type(key) ~= "string" and (is_object(key) or not same(value, copy[key]))
    end
    for key in next, copy do
      is_new = is_new or type(key) ~= "string" and rawget(object, key) == nil
    end
    self.new_lists[object] = is_new
  end
  return self.new_lists[object]
end

-- Whether a table of the file's lies in such a list, so that its place may mean another table.
function capture:has_moved(object)
  local way, at = {}, object
  while at and self.moved[at] == nil do
    way[#way + 1], at = at, self.parent_of[at]
  end
  for i = #way, 1, -1 do
    local parent, key = self.parent_of[way[i]], self.place_of[way[i]].key
    self.moved[way[i]] = parent ~= nil
      and (self.moved[parent] or type(key) == "number" and self:has_new_list(parent))
  end
  return self.moved[object]
end

function capture:refuse(parent, key, what)
  self.problem = self.problem or { parent = parent, key = key, what = what }
end

-- Queues a value to be examined, whether or not it is itself new.
function capture:visit(value, parent, key)
  if not is_object(value) then return end
  if variables.is_opaque(value) then
    self:refuse(parent, key, type(value) == "thread" and "a coroutine" or "a coroutine or iterator")
  elseif is_data(value) and not self.met[value] then
    self.met[value], self.queue[#self.queue + 1] = true, value
    self.came_from[value], self.came_by[value] = parent, key
  end
end

function capture:node_of(object)
  local node = self.nodes[object]
  if node then return node end
  local kind, place = type(object), self.place_of[object]
  if host.stale[object] then
    node = { type = "stale" }
  elseif kind == "userdata" and getmetatable(object).__metatable == "entity" then
    node = { type = "entity" }
  elseif kind ~= "table" then
    node = place and { type = kind, at = place }
  elseif not place and host.is_placeholder(object) then
    node = { type = "metatable", name = host.entries.metatable_names[object] }
  else
    node = { at = place }
  end
  self.nodes[object], self.room = node, self.room - TABLE_BYTES
  return node
end

function capture:write(value, parent, key)
  self.room = self.room - VALUE_BYTES - (type(value) == "string" and #value or 0)
  if not is_object(value) then return value end
  local node = self:node_of(value)
  if not node then self:refuse(parent, key, "a " .. type(value) .. " that a hook made") end
  return node or false
end

-- Gives the node of a table its entries, or what is new in them. It says whether there are any.
function capture:describe(object)
  local loaded, place = variables.loaded, self.place_of[object]
  local whole = not place or self:has_moved(object)
  local copy = not whole and loaded.copies[object] or {}
  local new_list = not whole and self:has_new_list(object)
  local node, removed, has_new_keys = nil, {}, false
  local function changed()
    node = node or self:node_of(object)
    return node
  end
  local count = 0
  for key, value in next, object do
    self:visit(key, object, key)
    self:visit(value, object, key)
    if new_list and type(key) ~= "string" or not same(value, copy[key]) then
      changed()[count + 1] = self:write(key, object, key)
      node[count + 2], count = self:write(value, object, key), count + 2
      has_new_keys = has_new_keys or copy[key] == nil
      if self.room < 0 then return false end
    end
  end
  for key in next, copy do
    if rawget(object, key) == nil then
      has_new_keys = true
      if type(key) == "string" then removed[#removed + 1] = self:write(key) end
    end
  end
  local meta = getmetatable(object)
  self:visit(meta, object, METATABLE)
  if not rawequal(meta, not whole and loaded.metas[object] or nil) then
    changed().metatable = meta ~= nil and self:write(meta, object, METATABLE)
  end
  if whole then
    changed().replaces = place and "all"
  elseif new_list or has_new_keys then
    changed().replaces = new_list and "list" or nil
    node.removed = removed[1] and removed
    node.order = has_new_keys and self:keys_of(object) or nil
  end
  return node ~= nil
end

-- A table's keys in the order of pairs, or nil if that order depends on addresses.
function capture:keys_of(object)
  local keys = {}
  for key in next, object do
    if is_object(key) then return nil end
    keys[#keys + 1] = self:write(key)
  end
  return keys
end

function capture:explain(place)
  local problem, steps = self.problem, {}
  if not problem then return places.name(place) .. " is too large (orrery.lua.data-limit)" end
  local at, key = problem.parent, problem.key
  while at do
    steps[#steps + 1] = rawequal(key, METATABLE) and "<metatable>" or places.step(key)
    at, key = self.came_from[at], self.came_by[at]
  end
  return places.name(place, steps) .. " is " .. problem.what
end

-- Gives a variable's description. If it cannot be kept, that says only so, and the reason follows.
function capture:variable(id)
  local place = described[id] and self.place_of[id] or not is_object(id) and { global = id }
  if not place then
    return nil, (described[id] and "local " .. id.name or "a global") .. " has no name of its own"
  end
  local value, room, tables = variables.get(id), self.room, {}
  local entry = { at = place }
  self.queue, self.came_from, self.came_by, self.problem = {}, {}, {}, nil
  -- The job is lost, so a script that goes by this variable must start it again.
  if host.is_pending_job(value) then self:refuse(nil, nil, "a pending job") end
  self:visit(value)
  if not same(value, variables.loaded.values[id]) then
    entry.assigned, entry.value = true, self:write(value)
  end
  local done = 0
  while done < #self.queue and not self.problem and self.room >= 0 do
    done = done + 1
    local object = self.queue[done]
    if self:describe(object) and self.place_of[object] then
      tables[#tables + 1] = self.nodes[object]
    end
  end
  if self.problem or self.room < 0 then
    local reason = self:explain(place)
    for _, object in next, self.queue do
      self.met[object], self.nodes[object] = nil, nil
    end
    self.room = room
    return { at = place, lost = true }, reason
  end
  entry.tables = tables[1] and tables
  return entry
end

-- Gives a function that describes one variable after another, in up to that many bytes in all. A
-- table that several share is described with the first.
function host.capturer(room)
  local place_of, parent_of = places.index()
  local self = { place_of = place_of, parent_of = parent_of, room = room }
  self.nodes, self.met, self.new_lists, self.moved = {}, {}, {}, {}
  setmetatable(self, capture)
  return function(id) return self:variable(id) end
end
