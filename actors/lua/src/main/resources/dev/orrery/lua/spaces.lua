-- The functions of `dim` on spaces. Java knows each entity by a number.
local host = ...
local dim, entity, number_of = host.globals.dim, host.entity, host.number_of

for name in string.gmatch("move_to move_by unplace position", "%S+") do
  local f = host[name]
  dim[name] = function(one, space, ...) return f(number_of(one), space, ...) end
end

for name in string.gmatch("distance connect disconnect weight", "%S+") do
  local f = host[name]
  dim[name] = function(one, space, other, ...)
    return f(number_of(one), space, number_of(other), ...)
  end
end

local function entities(list)
  for i = 1, #list do
    list[i] = entity(list[i])
  end
  return list
end

for name in string.gmatch("within nearest", "%S+") do
  local f = host[name]
  dim[name] = function(centre, space, amount, kind)
    local is_point = type(centre) == "table"
    return entities(f(is_point and centre or number_of(centre), space, amount, kind))
  end
end

for name in string.gmatch("neighbours leading_to", "%S+") do
  local f = host[name]
  dim[name] = function(one, space, kind) return entities(f(number_of(one), space, kind)) end
end
