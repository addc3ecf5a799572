-- Luanti's ValueNoise and ValueNoiseMap. An object holds only its parameters and never changes, so
-- a job can use one that was preloaded without costing its worker a new state.
local host = ...
local G, expect, fail, offer = host.globals, host.expect, host.fail, host.offer
local check, noise_at, noise_map = host.noise_check, host.noise_at, host.noise_map
local gmatch, max, min, round, type = G.string.gmatch, math.max, math.min, G.math.round, type

local Noise, as_noise = host.class("orrery:ValueNoise")
local Map, as_map = host.class("orrery:ValueNoiseMap")

local FLAGS = { defaults = true, eased = true, absvalue = true }

local function read_flags(given)
  local flags = {}
  local function set(word, is_on)
    local name = type(word) == "string" and string.gsub(word, "^no", "")
    if not FLAGS[name] then
      fail("a noise's flags are defaults, eased and absvalue, not " .. host.show(word))
    end
    flags[name] = flags[name] ~= false and name == word and is_on
  end
  if type(given) == "table" then
    for word, is_on in next, given do
      if is_on or FLAGS[word] then set(word, is_on and true) end
    end
  else
    for word in gmatch(expect("string", given, "the noise's flags"), "[^,%s]+") do
      set(string.lower(word), true)
    end
  end
  return flags
end

local function read_parameters(given)
  expect("table", given, "the noise's parameters")
  local spread = expect("table", given.spread, "the noise's spread")
  local flags = read_flags(given.flags or "defaults")
  return {
    offset = given.offset or 0,
    scale = given.scale or 1,
    spread = { x = spread.x, y = spread.y, z = spread.z or spread.x },
    seed = given.seed or 12345,
    octaves = given.octaves or 3,
    persistence = given.persistence or given.persist or 0.6,
    lacunarity = given.lacunarity or 2,
    eased_2d = flags.eased or flags.defaults or false,
    eased_3d = flags.eased or false,
    absvalue = flags.absvalue or false,
  }
end

local function expect_self(self)
  if type(self) ~= "table" or not self.spread then fail("call a noise's method with a colon") end
end

-- Calls one of the functions in NoiseFunctions.java.
local function call(f, self, is_3d, ...)
  local spread = self.spread
  -- stylua: ignore
  return f(self.offset, self.scale, spread.x, spread.y, spread.z, self.seed, self.octaves,
    self.persistence, self.lacunarity, self[is_3d and "eased_3d" or "eased_2d"], self.absvalue,
    is_3d, ...)
end

-- Single values

local function value_at(self, is_3d, pos)
  expect_self(self)
  expect("table", pos, "the position")
  return call(noise_at, self, is_3d, pos.x, pos.y, pos.z)
end

function Noise:get_2d(pos) return value_at(self, false, pos) end

function Noise:get_3d(pos) return value_at(self, true, pos) end

local function new_noise(given, octaves, persistence, spread)
  if type(given) == "number" then
    given = { seed = given, octaves = octaves, persistence = persistence }
    given.spread = { x = spread, y = spread }
  end
  local noise = read_parameters(given)
  call(check, noise, false)
  return as_noise(noise)
end

-- Maps

-- Where each map was last computed. That counts only within one job or hook, as no save has it.
local origins = setmetatable({}, { __mode = "k" })

-- Returns nil for three dimensions of a flat map, as Luanti does.
local function move_to(self, is_3d, pos)
  expect_self(self)
  expect("table", pos, "the position")
  if is_3d and self.size.z == 1 then return nil end
  local origin = { x = pos.x, y = pos.y, z = 0, is_3d = is_3d, call = host.calls }
  if is_3d then origin.z = pos.z end
  origins[self] = origin
  return origin
end

-- The origin on one axis, the cells to skip there, and the cells to give.
local function cut(origin, axis, cells, offset, size)
  local skipped = min(round(offset and offset[axis] or 0), cells + 1) - 1
  if skipped < 0 then return origin[axis], 0, cells end
  return origin[axis], skipped, max(0, min(round(size[axis] or 0), cells - skipped))
end

local function values(self, origin, is_nested, buffer, offset, size)
  if not origin then return nil end
  if host.stale[buffer] then host.refuse_stale() end
  local x, skip_x, count_x = cut(origin, "x", self.size.x, offset, size)
  local y, skip_y, count_y = cut(origin, "y", self.size.y, offset, size)
  local z, skip_z, count_z = cut(origin, "z", origin.is_3d and self.size.z or 1, offset, size)
  -- stylua: ignore
  return call(noise_map, self, origin.is_3d, x, skip_x, count_x, y, skip_y, count_y,
    z, skip_z, count_z, is_nested, buffer) or buffer
end

function Map:get_2d_map(pos) return values(self, move_to(self, false, pos), true) end

function Map:get_3d_map(pos) return values(self, move_to(self, true, pos), true) end

function Map:get_2d_map_flat(pos, buffer)
  return values(self, move_to(self, false, pos), false, buffer)
end

function Map:get_3d_map_flat(pos, buffer)
  return values(self, move_to(self, true, pos), false, buffer)
end

function Map:calc_2d_map(pos) move_to(self, false, pos) end

function Map:calc_3d_map(pos) move_to(self, true, pos) end

function Map:get_map_slice(offset, size, buffer)
  expect_self(self)
  expect("table", offset, "the slice's offset")
  expect("table", size, "the slice's size")
  local origin = origins[self]
  if not origin or origin.call ~= host.calls then
    fail("get_map_slice needs calc_2d_map or calc_3d_map before it, in the same job or hook")
  end
  return values(self, origin, false, buffer, offset, size)
end

local function new_map(given, size)
  local map = read_parameters(given)
  expect("table", size, "the size of a noise map")
  local x, y, z = size.x, size.y, size.z ~= 0 and size.z or 1
  call(check, map, z ~= 1, x, y, z)
  map.size = { x = x, y = y, z = z }
  return as_map(map)
end

offer(G, "ValueNoise", new_noise)
offer(G, "ValueNoiseMap", new_map)

-- The names of Luanti's older versions

offer(G, "PerlinNoise", new_noise)
offer(G, "PerlinNoiseMap", new_map)
Noise.get2d, Noise.get3d = Noise.get_2d, Noise.get_3d
Map.get2dMap, Map.get2dMap_flat, Map.calc2dMap =
  Map.get_2d_map, Map.get_2d_map_flat, Map.calc_2d_map
Map.get3dMap, Map.get3dMap_flat, Map.calc3dMap =
  Map.get_3d_map, Map.get_3d_map_flat, Map.calc_3d_map
Map.getMapSlice = Map.get_map_slice
