-- The parts of the library that are easier to say in Lua.
local host = ...
local G, fail = host.globals, host.fail
local core, pcall = G.core, G.pcall
local concat, select, tostring, type = table.concat, select, tostring, type

G.minetest = core
host.show = G.dump
core.register_portable_metatable = host.register_metatable

function G.print(...)
  local parts = { ... }
  for i = 1, select("#", ...) do
    parts[i] = tostring(parts[i])
    if type(parts[i]) ~= "string" then fail("'tostring' must return a string to 'print'") end
  end
  host.print(concat(parts, "\t"))
end

function core.log(...)
  local level, text = ...
  if select("#", ...) < 2 then
    level, text = "none", level
  end
  host.log(level, tostring(text))
end

local function without_place(problem) return (string.gsub(problem, "^[^\n:]*:%d+: ", "")) end

local null = {}
host.register_metatable("orrery:null", null)

local function fill_nulls(value, null_value)
  local waiting = { { value } }
  local box = waiting[1]
  while #waiting > 0 do
    local parent = table.remove(waiting)
    for key, part in next, parent do
      if type(part) == "table" and getmetatable(part) == null then
        parent[key] = null_value
      elseif type(part) == "table" then
        waiting[#waiting + 1] = part
      end
    end
  end
  return box[1]
end

function core.parse_json(text, null_value, return_error)
  if type(text) ~= "string" then fail("bad argument #1 to 'parse_json' (string expected)") end
  local ok, value = pcall(host.parse_json, text, null_value ~= nil)
  if ok and null_value ~= nil then return fill_nulls(value, null_value) end
  if ok then return value end
  if return_error then return nil, without_place(value) end
  host.log("error", value)
  return nil
end

function core.write_json(data, styled)
  local ok, text = pcall(host.write_json, data, styled)
  if ok then return text end
  return nil, without_place(text)
end
