-- Luanti's `vector`. Each function takes plain {x, y, z} tables too, and returns real vectors.
-- A public function calls `parts` or `scalar` itself, so that their errors name its caller's line.
local host = ...

local error, getmetatable, rawset, setmetatable = error, getmetatable, rawset, setmetatable
local tonumber, type = tonumber, type
local abs, atan2, ceil, cos, floor = math.abs, math.atan2, math.ceil, math.cos, math.floor
local random, sin, sqrt = math.random, math.sin, math.sqrt
local find, format, sub = string.find, string.format, string.sub

local QUARTER_TURN = math.pi / 2
local AXES = { "x", "y", "z" }

local api = {}
local metatable = {}

local function make(x, y, z) return setmetatable({ x = x, y = y, z = z }, metatable) end

local function bad_argument(position, name, wanted, got)
  return format("bad argument #%d to '%s' (%s expected, got %s)", position, name, wanted, got)
end

local function parts(v, position, name)
  if type(v) ~= "table" then error(bad_argument(position, name, "vector", type(v)), 3) end
  local x, y, z = v.x, v.y, v.z
  if x and y and z then return x, y, z end
  local missing = not x and "x" or not y and "y" or "z"
  error(bad_argument(position, name, "vector", "a table with no " .. missing), 3)
end

local function scalar(s, position, name)
  return tonumber(s) or error(bad_argument(position, name, "number", type(s)), 3)
end

local function callable(func, position, name)
  if type(func) ~= "function" and type(func) ~= "table" then
    error(bad_argument(position, name, "function", type(func)), 3)
  end
end

local function unit(x, y, z)
  local length = sqrt(x * x + y * y + z * z)
  if length == 0 then return 0, 0, 0 end
  return x / length, y / length, z / length
end

local function cross(x, y, z, a, b, c) return y * c - z * b, z * a - x * c, x * b - y * a end

-- Making vectors

function api.new(x, y, z)
  if x and y and z then
    return setmetatable({ x = x, y = y, z = z }, metatable)
  elseif y == nil and z == nil then
    if x == nil then
      return make(0, 0, 0)
    elseif type(x) == "table" then
      return make(parts(x, 1, "new"))
    end
  end
  error(format("vector.new takes three numbers, and got %s, %s, %s", type(x), type(y), type(z)), 2)
end

function api.zero() return make(0, 0, 0) end

function api.copy(v) return make(parts(v, 1, "copy")) end

function api.check(v) return getmetatable(v) == metatable end

function api.random_direction()
  -- A point in a ball needs no sine, whose last bit differs between machines.
  while true do
    local x, y, z = random() * 2 - 1, random() * 2 - 1, random() * 2 - 1
    local square = x * x + y * y + z * z
    if square <= 1 and square > 1e-6 then return make(unit(x, y, z)) end
  end
end

-- Text

function api.to_string(v) return format("(%g, %g, %g)", parts(v, 1, "to_string")) end

-- The position after a pattern that starts at `at`, or nil.
local function after(s, pattern, at)
  local _, last = find(s, pattern, at)
  return last and last + 1
end

function api.from_string(s, init)
  if type(s) ~= "string" then error(bad_argument(1, "from_string", "string", type(s)), 2) end
  local at = after(s, "^%(", after(s, "^%s*", scalar(init or 1, 2, "from_string")) or #s + 1)
  local found = {}
  for axis = 1, 3 do
    local first = at and after(s, "^%s*", at)
    at = first and after(s, "^[^%s,)]+", first)
    found[axis] = at and tonumber(sub(s, first, at - 1))
    if not found[axis] then return nil end
    at = after(s, "^%s*,?", at)
  end
  at = after(s, "^%s*%)", at)
  if not at then return nil end
  return make(found[1], found[2], found[3]), at
end

-- One component at a time

local function round(x)
  -- Adding a half first would round the largest double below 0.5 up.
  local whole = floor(abs(x))
  if abs(x) - whole >= 0.5 then whole = whole + 1 end
  return x < 0 and 0 - whole or whole
end

local function sign(x, tolerance) return x > tolerance and 1 or x < -tolerance and -1 or 0 end

local function each(name, func)
  api[name] = function(v)
    local x, y, z = parts(v, 1, name)
    return make(func(x), func(y), func(z))
  end
end

each("floor", floor)
each("ceil", ceil)
each("round", round)
each("abs", abs)

function api.sign(v, tolerance)
  local x, y, z = parts(v, 1, "sign")
  tolerance = scalar(tolerance or 0, 2, "sign")
  return make(sign(x, tolerance), sign(y, tolerance), sign(z, tolerance))
end

function api.apply(v, func, ...)
  local x, y, z = parts(v, 1, "apply")
  callable(func, 2, "apply")
  return make(func(x, ...), func(y, ...), (func(z, ...)))
end

function api.combine(v, w, func)
  local x, y, z = parts(v, 1, "combine")
  local a, b, c = parts(w, 2, "combine")
  callable(func, 3, "combine")
  return make(func(x, a), func(y, b), (func(z, c)))
end

-- Arithmetic

local function partsOrScalar(w, name)
  if type(w) == "table" then
    local x, y, z = w.x, w.y, w.z
    if x and y and z then return x, y, z end
  end
  local s = tonumber(w) or error(bad_argument(2, name, "vector or number", type(w)), 3)
  return s, s, s
end

function api.add(v, w)
  local x, y, z = parts(v, 1, "add")
  local a, b, c = partsOrScalar(w, "add")
  return setmetatable({ x = x + a, y = y + b, z = z + c }, metatable)
end

function api.subtract(v, w)
  local x, y, z = parts(v, 1, "subtract")
  local a, b, c = partsOrScalar(w, "subtract")
  return setmetatable({ x = x - a, y = y - b, z = z - c }, metatable)
end

function api.multiply(v, w)
  local x, y, z = parts(v, 1, "multiply")
  local a, b, c = partsOrScalar(w, "multiply")
  return setmetatable({ x = x * a, y = y * b, z = z * c }, metatable)
end

function api.divide(v, w)
  local x, y, z = parts(v, 1, "divide")
  local a, b, c = partsOrScalar(w, "divide")
  return setmetatable({ x = x / a, y = y / b, z = z / c }, metatable)
end

function api.offset(v, a, b, c)
  local x, y, z = parts(v, 1, "offset")
  a, b, c = scalar(a, 2, "offset"), scalar(b, 3, "offset"), scalar(c, 4, "offset")
  return make(x + a, y + b, z + c)
end

function api.equals(v, w)
  local x, y, z = parts(v, 1, "equals")
  local a, b, c = parts(w, 2, "equals")
  return x == a and y == b and z == c
end

-- Geometry

function api.length(v)
  local x, y, z = parts(v, 1, "length")
  return sqrt(x * x + y * y + z * z)
end

function api.normalize(v) return make(unit(parts(v, 1, "normalize"))) end

function api.distance(from, to)
  local x, y, z = parts(from, 1, "distance")
  local a, b, c = parts(to, 2, "distance")
  x, y, z = a - x, b - y, c - z
  return sqrt(x * x + y * y + z * z)
end

function api.direction(from, to)
  local x, y, z = parts(from, 1, "direction")
  local a, b, c = parts(to, 2, "direction")
  return make(unit(a - x, b - y, c - z))
end

function api.dot(v, w)
  local x, y, z = parts(v, 1, "dot")
  local a, b, c = parts(w, 2, "dot")
  return x * a + y * b + z * c
end

function api.cross(v, w)
  local x, y, z = parts(v, 1, "cross")
  return make(cross(x, y, z, parts(w, 2, "cross")))
end

function api.angle(v, w)
  local x, y, z = parts(v, 1, "angle")
  local a, b, c = parts(w, 2, "angle")
  local p, q, r = cross(x, y, z, a, b, c)
  return atan2(sqrt(p * p + q * q + r * r), x * a + y * b + z * c)
end

-- Areas

function api.sort(v, w)
  local x, y, z = parts(v, 1, "sort")
  local a, b, c = parts(w, 2, "sort")
  if a < x then
    x, a = a, x
  end
  if b < y then
    y, b = b, y
  end
  if c < z then
    z, c = c, z
  end
  return make(x, y, z), make(a, b, c)
end

function api.in_area(pos, min, max)
  local x, y, z = parts(pos, 1, "in_area")
  local x0, y0, z0 = parts(min, 2, "in_area")
  local x1, y1, z1 = parts(max, 3, "in_area")
  return x0 <= x and x <= x1 and y0 <= y and y <= y1 and z0 <= z and z <= z1
end

local function between(low, high, axis)
  low, high = ceil(low), floor(high)
  if not (low <= high) then
    error("the area has no whole " .. axis .. " from its min to its max; try vector.sort", 3)
  end
  return (random(low, high))
end

function api.random_in_area(min, max)
  local x0, y0, z0 = parts(min, 1, "random_in_area")
  local x1, y1, z1 = parts(max, 2, "random_in_area")
  return make(between(x0, x1, "x"), between(y0, y1, "y"), between(z0, z1, "z"))
end

-- Rotations are right-handed in left-handed coordinates, so their signs are not the textbook's.

local function sineAndCosine(angle)
  local s, c = sin(angle), cos(angle)
  if angle % QUARTER_TURN == 0 then
    -- So that a quarter turn takes a cell to a cell.
    return round(s), round(c)
  end
  return s, c
end

-- Turns a point in a plane, from the second axis towards the first.
local function turn(p, q, angle)
  local s, c = sineAndCosine(angle)
  return p * c + q * s, q * c - p * s
end

local function rotate(x, y, z, pitch, yaw, roll)
  x, y = turn(x, y, roll)
  y, z = turn(y, z, pitch)
  z, x = turn(z, x, yaw)
  -- Adding 0 turns -0 into 0.
  return x + 0, y + 0, z + 0
end

function api.rotate(v, rotation)
  local x, y, z = parts(v, 1, "rotate")
  return make(rotate(x, y, z, parts(rotation, 2, "rotate")))
end

function api.rotate_around_axis(v, axis, angle)
  local x, y, z = parts(v, 1, "rotate_around_axis")
  local a, b, d = unit(parts(axis, 2, "rotate_around_axis"))
  local s, c = sineAndCosine(scalar(angle, 3, "rotate_around_axis"))
  local along = (x * a + y * b + z * d) * (1 - c)
  local p, q, r = cross(x, y, z, a, b, d)
  return make(x * c + p * s + a * along, y * c + q * s + b * along, z * c + r * s + d * along)
end

function api.dir_to_rotation(direction, up)
  local x, y, z = unit(parts(direction, 1, "dir_to_rotation"))
  local pitch, yaw = atan2(y, sqrt(x * x + z * z)), 0 - atan2(x, z)
  if not up then return make(pitch, yaw, 0) end
  local a, b, c = unit(parts(up, 2, "dir_to_rotation"))
  if abs(x * a + y * b + z * c) > 1e-6 then
    error("vector.dir_to_rotation needs an up that is at a right angle to the direction", 2)
  end
  -- The roll is how far up leans to the right of where it would point with none.
  local rx, ry, rz = rotate(1, 0, 0, pitch, yaw, 0)
  local ux, uy, uz = rotate(0, 1, 0, pitch, yaw, 0)
  return make(pitch, yaw, atan2(a * rx + b * ry + c * rz, a * ux + b * uy + c * uz))
end

-- Indexing and operators

function metatable.__index(v, key)
  local axis = AXES[key]
  if axis then return v[axis] end
  return api[key]
end

function metatable.__newindex(v, key, value)
  if key == nil or key ~= key then error("a vector's index is " .. (key and "NaN" or "nil"), 2) end
  rawset(v, AXES[key] or key, value)
end

metatable.__eq = api.equals
metatable.__tostring = api.to_string

function metatable.__unm(v)
  local x, y, z = parts(v, 1, "-")
  return setmetatable({ x = -x, y = -y, z = -z }, metatable)
end

function metatable.__add(v, w)
  local x, y, z = parts(v, 1, "+")
  local a, b, c = parts(w, 2, "+")
  return setmetatable({ x = x + a, y = y + b, z = z + c }, metatable)
end

function metatable.__sub(v, w)
  local x, y, z = parts(v, 1, "-")
  local a, b, c = parts(w, 2, "-")
  return setmetatable({ x = x - a, y = y - b, z = z - c }, metatable)
end

function metatable.__mul(v, s)
  local position = 1
  if type(v) ~= "table" then
    v, s, position = s, v, 2
  end
  local x, y, z = parts(v, position, "*")
  s = scalar(s, 3 - position, "*")
  return setmetatable({ x = x * s, y = y * s, z = z * s }, metatable)
end

function metatable.__div(v, s)
  local x, y, z = parts(v, 1, "/")
  s = scalar(s, 2, "/")
  return setmetatable({ x = x / s, y = y / s, z = z / s }, metatable)
end

api.metatable = metatable
vector = api
host.register_metatable("__builtin:vector", metatable)
