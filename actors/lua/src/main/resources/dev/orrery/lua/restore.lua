-- Gives variables what capture.lua has described.
local host = ...
local variables, places = host.variables, host.places
local next, type = next, type

local function new_object(node)
  if node.type == "stale" then return host.stale_table() end
  if node.type == "entity" then return host.stale_entity() end
  if node.type == "metatable" then return host.entries.metatable_named(node.name) end
  return {}
end

-- Finds or makes the object of each node that a variable needs, and lists the nodes of the tables
-- among them. If the file no longer makes one of them, it gives nil and that one's place.
local function gather(entry, objects, object_at)
  local nodes, missing = {}, nil
  local function visit(node)
    if type(node) ~= "table" or objects[node] or missing then return end
    local object = node.at and object_at(node.at)
    if type(object) ~= (node.type or "table") then
      if node.at and node.replaces ~= "all" then
        missing = node.at
        return
      end
      object = new_object(node)
    end
    objects[node], nodes[#nodes + 1] = object, node
  end
  visit(entry.value)
  for _, node in next, entry.tables or {} do
    visit(node)
  end
  local done = 0
  while done < #nodes do
    done = done + 1
    for i = 1, #nodes[done] do
      visit(nodes[done][i])
    end
    visit(nodes[done].metatable)
  end
  if not missing then return nodes end
  for _, node in next, nodes do
    objects[node] = nil
  end
  return nil, missing
end

-- Fills the table of a node, and gives its keys in the order that they had, if that is known.
local function fill(node, objects)
  local object, whole = objects[node], not node.at or node.replaces == "all"
  local entries, keys, meta = {}, {}, nil
  if not whole then
    for key, value in next, object do
      if node.replaces ~= "list" or type(key) == "string" then entries[key] = value end
    end
    for _, key in next, node.removed or {} do
      entries[key] = nil
    end
    meta = debug.getmetatable(object)
  end
  for i = 1, #node, 2 do
    keys[#keys + 1] = objects[node[i]] or node[i]
    entries[keys[#keys]] = objects[node[i + 1]] or node[i + 1]
  end
  if node.metatable ~= nil then meta = objects[node.metatable] end
  variables.fill(object, entries, meta)
  return whole and keys or node.order
end

-- Gives a function that restores a list of variables, and returns the set of them. What an edited
-- file has no place for is added to `skipped`. Lists that are restored in turn share their tables.
function host.restorer(skipped)
  local objects = {}
  return function(list)
    local object_at, variable_at = places.finder()
    local ids, orders = {}, {}
    local function restore(entry)
      local id = variable_at(entry.at)
      if id == nil then return "the file no longer has it" end
      -- A changed table that is gone does not cost the variable its other ones.
      local tables = {}
      for _, node in next, entry.tables or {} do
        if type(object_at(node.at)) == "table" then
          tables[#tables + 1] = node
        elseif node.replaces ~= "all" then
          skipped[#skipped + 1] = places.name(node.at) .. ": the file no longer makes that table"
        end
      end
      local nodes, missing = gather({ value = entry.value, tables = tables }, objects, object_at)
      if not nodes then return "the file no longer makes " .. places.name(missing) end
      for _, node in next, nodes do
        if not node.type then orders[objects[node]] = fill(node, objects) end
      end
      if entry.assigned then variables.set(id, objects[entry.value] or entry.value) end
      ids[id] = true
    end
    for _, entry in ipairs(list) do
      local problem = restore(entry)
      if problem then skipped[#skipped + 1] = places.name(entry.at) .. ": " .. problem end
    end
    host.reorder(orders, objects)
    for name, meta in next, host.portable do
      host.entries.metatable_names[meta] = name
    end
    return ids
  end
end
