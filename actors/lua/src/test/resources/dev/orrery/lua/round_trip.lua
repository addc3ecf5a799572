-- Sends random graphs through jobs. math.random comes from the world's seed.
local random = math.random
local EDGES = {
  0,
  -1 / math.huge,
  0.1,
  2 ^ 53,
  2 ^ -1074,
  1.7976931348623157e308,
  math.huge,
  -math.huge,
  0 / 0,
}
local metas = { {}, {}, getmetatable(vector.zero()) }
core.register_portable_metatable("test:one", metas[1])
core.register_portable_metatable("test:\0\255", metas[2])

local all_bytes = ""
for byte = 0, 255 do
  all_bytes = all_bytes .. string.char(byte)
end

local function text()
  local bytes = {}
  for i = 1, random(0, 6) do
    bytes[i] = random(2) == 1 and random(0, 255) or random(0, 57)
  end
  return string.char(unpack(bytes)) .. (random(20) == 1 and all_bytes:rep(random(30)) or "")
end

local function scalar()
  local sort = random(6)
  if sort == 1 then return random(2) == 1 end
  if sort == 2 then return EDGES[random(#EDGES)] end
  if sort == 3 then return random(-2, 9) end
  if sort == 4 then return (random() - 0.5) * 2 ^ random(-300, 300) end
  return text()
end

-- Up to 6 values, with nils. A table that is a key has its number in `id`, to be found again by.
local function graph()
  local tables = {}
  for id = 1, random(8) do
    tables[id] = { id = id }
  end
  local function any()
    if random(3) == 1 then return tables[random(#tables)] end
    return scalar()
  end
  for _, t in ipairs(tables) do
    for i = 1, random(0, 5) do
      t[i] = any()
    end
    for _ = 1, random(0, 5) do
      local key = any()
      if key == key then t[key] = any() end
    end
  end
  for _, t in ipairs(tables) do
    setmetatable(t, metas[random(8)])
  end
  local values = { n = random(6), tables[1] }
  for i = 2, values.n do
    if random(3) > 1 then values[i] = any() end
  end
  return values
end

local function same(a, b, twins)
  if type(a) == "number" and type(b) == "number" then
    return a == b and 1 / a == 1 / b or a ~= a and b ~= b
  elseif type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  elseif twins[a] or twins[b] then
    return rawequal(twins[a], b)
  end
  twins[a], twins[b] = b, a
  local by_id, surplus = {}, 0
  for key in next, b do
    if type(key) == "table" then by_id[key.id] = key end
    surplus = surplus + 1
  end
  for key, value in next, a do
    local twin = key
    if type(key) == "table" then twin = by_id[key.id] end
    if not (same(key, twin, twins) and same(value, rawget(b, twin), twins)) then return false end
    surplus = surplus - 1
  end
  return surplus == 0 and not rawequal(a, b) and getmetatable(a) == getmetatable(b)
end

local kept, told_apart = 0, 0
for _ = 1, 500 do
  local sent = graph()
  core.handle_async(function(...) return ... end, function(...)
    local back = { n = select("#", ...), ... }
    if same(sent, back, {}) then kept = kept + 1 end
    rawset(back[1], "extra", true)
    if not same(sent, back, {}) then told_apart = told_apart + 1 end
  end, unpack(sent, 1, sent.n))
end

orrery.on_stop(
  function() print(kept .. " came back the same, and " .. told_apart .. " changed ones did not") end
)
