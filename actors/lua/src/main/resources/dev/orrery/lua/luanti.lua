-- Luanti's helpers for data, positions and text. It runs after the user's functions are registered.
local host = ...
local G, fail, show, keys_of = host.globals, host.fail, host.show, host.keys_of
local core, load_text, pcall, new_vector = G.core, G.loadstring, G.pcall, G.vector.new
local concat, gmatch, gsub, match = G.table.concat, G.string.gmatch, G.string.gsub, G.string.match
local floor, lower, split, trim = math.floor, string.lower, G.string.split, G.string.trim
local rawget, setmetatable, tonumber, tostring, type =
  rawget, setmetatable, tonumber, tostring, type

-- Adds a helper, unless a user's function has its name.
local function offer(owner, name, value)
  if owner[name] == nil then owner[name] = value end
end
host.offer = offer

-- Gives the methods of a new class, and a function that makes a table one of its objects. They are
-- plain tables with a portable metatable, so that jobs, storage and saves can hold them.
function host.class(name)
  local methods = {}
  local meta = { __index = methods }
  host.register_metatable(name, meta)
  return methods,
    function(object)
      -- A worker must know that its job can now reach the metatable.
      if host.on_metatable then host.on_metatable(name) end
      return setmetatable(object, meta)
    end
end

local function vector(x, y, z)
  if host.on_metatable then host.on_metatable("__builtin:vector") end
  return new_vector(x, y, z)
end
host.vector = vector

local function expect(wanted, value, what)
  if type(value) == wanted then return value end
  fail(what .. " must be a " .. wanted .. ", not " .. (value == nil and "" or "a ") .. type(value))
end
host.expect = expect

-- Data

for name in string.gmatch("serialize compress decompress encode_base64 decode_base64", "%S+") do
  offer(core, name, host[name])
end
offer(core, "sha1", host.sha1)
offer(core, "sha256", host.sha256)
offer(G.string, "pack", host.pack)
offer(G.string, "unpack", host.unpack)
offer(G.string, "packsize", host.packsize)

offer(core, "deserialize", function(text, safe)
  if text == nil then return nil, "there is no string to deserialize" end
  -- Some versions of Luanti wrote these two names.
  local environment = { inf = 1 / 0, nan = 0 / 0 }
  local function compile(source)
    local f, problem = load_text(source, "=(serialized)")
    if not f then error(problem, 0) end
    return setfenv(f, environment)
  end
  environment.loadstring = safe and function() end or compile
  expect("string", text, "the text")
  local ok, value = pcall(function() return compile(text)() end)
  if ok then return value end
  return nil, value
end)

-- Positions

local function biased(coordinate)
  expect("number", coordinate, "each of a position's x, y and z")
  if not (coordinate >= -32768 and coordinate <= 32767 and coordinate % 1 == 0) then
    fail("a hashed position has whole numbers from -32768 to 32767, not " .. show(coordinate))
  end
  return coordinate + 32768
end

offer(core, "hash_node_position", function(pos)
  expect("table", pos, "the position")
  return (biased(pos.z) * 65536 + biased(pos.y)) * 65536 + biased(pos.x)
end)

offer(core, "get_position_from_hash", function(hash)
  if not (expect("number", hash, "the hash") >= 0 and hash < 2 ^ 48 and hash % 1 == 0) then
    fail(show(hash) .. " is not the hash of a position")
  end
  local x, y, z = hash % 65536, floor(hash / 65536) % 65536, floor(hash / 2 ^ 32)
  return vector(x - 32768, y - 32768, z - 32768)
end)

local function corner(text, base)
  local words, parts = split(text, "[,%s]+", false, 3, true), {}
  for i, axis in ipairs { "x", "y", "z" } do
    local tilde, digits = match(words[i] or "?", "^(~?)([%d.-]*)$")
    local number = tonumber(digits or "")
    if tilde == "~" then
      number = base and (number or digits == "") and base[axis] + (number or 0)
    end
    if not number or #words > 3 then return nil end
    parts[i] = number
  end
  return vector(parts[1], parts[2], parts[3])
end

offer(core, "string_to_area", function(text, base)
  local first, second = match(expect("string", text, "the area"), "^%(([^()]*)%)%s*%(([^()]*)%)$")
  first, second = first and corner(first, base), second and corner(second, base)
  if first and second then return first, second end
  return nil
end)

-- Text

offer(core, "is_nan", function(value) return value ~= value end)

offer(core, "is_yes", function(value)
  local word = lower(trim(tostring(value)))
  return word == "y"
    or word == "yes"
    or word == "true"
    or (tonumber(match(word, "^[+-]?%d+")) or 0) ~= 0
end)

offer(core, "formspec_escape", function(text) return text and (gsub(text, "[][\\,;$]", "\\%0")) end)

offer(core, "wrap_text", function(text, limit, as_table)
  if #expect("string", text, "the text") <= expect("number", limit, "the limit") then
    return as_table and { text } or text
  end
  local lines, words, width = {}, {}, -1
  for word in gmatch(text, "%S+") do
    if words[1] and width + 1 + #word > limit then
      lines[#lines + 1], words, width = concat(words, " "), {}, -1
    end
    words[#words + 1], width = word, width + 1 + #word
  end
  lines[#lines + 1] = concat(words, " ")
  return as_table and lines or concat(lines, "\n")
end)

-- Like dump's, its text has no addresses.
offer(G, "dump2", function(root, root_name, names)
  local lines, key_tables = {}, 0
  names = names or {}
  local function write(value, name)
    local is_new = type(value) == "table" and not names[value]
    local text = is_new and "{}" or type(value) == "table" and names[value] or show(value)
    lines[#lines + 1] = name .. " = " .. text .. "\n"
    if not is_new then return end
    names[value] = name
    local size, keys = keys_of(value)
    for i = 1, size + #keys do
      local key = i
      if i > size then key = keys[i - size] end
      if type(key) == "table" and not names[key] then
        key_tables = key_tables + 1
        write(key, '_G["table ' .. key_tables .. '"]')
      end
      write(rawget(value, key), name .. "[" .. (names[key] or show(key)) .. "]")
    end
  end
  write(root, root_name or "_")
  return concat(lines)
end)
