-- Gives restored tables the order of pairs that they had.
--
-- That takes a new table of the right size, so all that refers to the old one is pointed at it.
local host = ...
local variables = host.variables
local getmetatable, setmetatable = debug.getmetatable, debug.setmetatable
local next, rawget, rawset = next, rawget, rawset

-- A copy with its keys in that order, or nil if it has other keys by now, or no copy can.
local function rebuilt(object, keys)
  local count = 0
  for _ in next, object do
    count = count + 1
  end
  local is_list = true
  for i = 1, #keys do
    if host.places.is_object(keys[i]) or rawget(object, keys[i]) == nil then return nil end
    is_list = is_list and keys[i] == i
  end
  if count ~= #keys or count < 2 then return nil end
  -- The keys may be over a limit of data that has been lowered since the save.
  local ok, fresh, insertion_order = pcall(host.table_for, is_list and count or keys)
  if not (ok and fresh) then return nil end
  for i = 1, count do
    local key = keys[insertion_order and insertion_order[i] or i]
    fresh[key] = rawget(object, key)
  end
  setmetatable(fresh, getmetatable(object))
  return fresh
end

-- Whether something that no walk can see may refer to a table.
local function is_pinned(object)
  return variables.library[object]
    or host.entries.metatable_names[object]
    or variables.loaded.copies[object] and (host.has_coroutines or host.has_callbacks())
end

local function repoint(object, successors)
  local moved_keys = {}
  for key, value in next, object do
    if successors[value] then rawset(object, key, successors[value]) end
    if successors[key] then moved_keys[#moved_keys + 1] = key end
  end
  for _, key in next, moved_keys do
    rawset(object, successors[key], rawget(object, key))
    rawset(object, key, nil)
  end
  local meta = successors[getmetatable(object)]
  if meta then setmetatable(object, meta) end
end

-- `orders` has the keys of each table. `others` is one more table that refers to them.
function host.reorder(orders, others)
  local successors = {}
  for object, keys in next, orders do
    if not is_pinned(object) then successors[object] = rebuilt(object, keys) end
  end
  if not next(successors) then return end
  local loaded, ids = variables.loaded, variables.all()
  local now = variables.record(ids)
  for _, tables in next, { now.copies, loaded.copies } do
    for object in next, tables do
      repoint(successors[object] or object, successors)
    end
  end
  for id in next, ids do
    if successors[now.values[id]] then variables.set(id, successors[now.values[id]]) end
  end
  for _, slots in next, now.locals_of do
    for _, slot in next, slots do
      if successors[slot.value] then
        debug.setupvalue(slot.f, slot.index, successors[slot.value])
      end
    end
  end
  for _, copy in next, loaded.copies do
    repoint(copy, successors)
  end
  for _, index in next, { loaded.values, loaded.copies, loaded.metas, others } do
    repoint(index, successors)
  end
end
