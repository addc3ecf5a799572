-- LuaBitOp's `bit` for Lua 5.1, which has no integers. LuaJIT has its own.
-- A call costs more than the arithmetic here, so each function repeats a few lines: it rounds its
-- argument into 0 to 2^32 - 1, with 0 for NaN and the infinities, and gives a signed result.
local error, select, tonumber, type = error, select, tonumber, type
local format, sub = string.format, string.sub

local WRAP, SIGN = 2 ^ 32, 2 ^ 31
-- Adding this and taking it off again rounds to the nearest whole number, as LuaBitOp does.
local ROUND = 2 ^ 52 + 2 ^ 51

-- POWERS[n] is 2^n, and MASKS[2^n - 1] is 2^n.
local POWERS, MASKS = {}, {}
do
  local power = 1
  for n = 0, 31 do
    POWERS[n], MASKS[power * 2 - 1] = power, power * 2
    power = power * 2
  end
end

-- AND[a * 64 + b + 1] is a & b, for six bits. A row is an earlier one, and its own top bit.
local AND = {}
for index = 1, 64 do
  AND[index] = 0
end
for n = 0, 5 do
  local top = POWERS[n]
  local offset = top * 64
  for run = 0, offset - 1, top do
    local extra = run % (top * 2)
    for index = run + 1, run + top do
      AND[offset + index] = AND[index] + extra
    end
  end
end

local function unsigned(value, position, name, level)
  local x = tonumber(value)
  if not x then
    local message = "bad argument #%d to '%s' (number expected, got %s)"
    error(format(message, position, name, type(value)), level or 3)
  end
  x = (x + ROUND - ROUND) % WRAP
  return x == x and x or 0
end

local function powerOf(count, name) return POWERS[unsigned(count, 2, name, 4) % 32] end

-- a & b, of unsigned numbers.
local function both(a, b)
  if a < b then
    a, b = b, a
  end
  local modulus = MASKS[b]
  if modulus then return a % modulus end
  local result, scale = 0, 1
  while b >= 64 do
    local p, q = a % 64, b % 64
    result = result + AND[p * 64 + q + 1] * scale
    a, b, scale = (a - p) / 64, (b - q) / 64, scale * 64
  end
  return result + AND[a % 64 * 64 + b + 1] * scale
end

-- All three are (a + b) * ofSum + (a & b) * ofBoth.
local function operation(name, ofSum, ofBoth)
  return function(...)
    local a, b = ...
    local count = select("#", ...)
    if count == 2 and type(a) == "number" and type(b) == "number" then
      a, b = (a + ROUND - ROUND) % WRAP, (b + ROUND - ROUND) % WRAP
      if a ~= a then a = 0 end
      if b ~= b then b = 0 end
      a = (a + b) * ofSum + both(a, b) * ofBoth
    else
      local values = { ... }
      a = unsigned(a, 1, name)
      for position = 2, count do
        b = unsigned(values[position], position, name)
        a = (a + b) * ofSum + both(a, b) * ofBoth
      end
    end
    return a < SIGN and a or a - WRAP
  end
end

local api = {
  band = operation("band", 0, 1),
  bor = operation("bor", 1, -1),
  bxor = operation("bxor", 1, -2),
}

function api.tobit(x)
  x = type(x) == "number" and (x + ROUND - ROUND) % WRAP or unsigned(x, 1, "tobit")
  if x ~= x then x = 0 end
  return x < SIGN and x or x - WRAP
end

function api.bnot(x)
  x = type(x) == "number" and (x + ROUND - ROUND) % WRAP or unsigned(x, 1, "bnot")
  if x ~= x then x = 0 end
  return x < SIGN and -1 - x or WRAP - 1 - x
end

function api.lshift(x, count)
  x = type(x) == "number" and (x + ROUND - ROUND) % WRAP or unsigned(x, 1, "lshift")
  if x ~= x then x = 0 end
  x = x * (POWERS[count] or powerOf(count, "lshift")) % WRAP
  return x < SIGN and x or x - WRAP
end

function api.rshift(x, count)
  x = type(x) == "number" and (x + ROUND - ROUND) % WRAP or unsigned(x, 1, "rshift")
  if x ~= x then x = 0 end
  local power = POWERS[count] or powerOf(count, "rshift")
  x = (x - x % power) / power
  return x < SIGN and x or x - WRAP
end

function api.arshift(x, count)
  x = type(x) == "number" and (x + ROUND - ROUND) % WRAP or unsigned(x, 1, "arshift")
  if x ~= x then x = 0 end
  local power = POWERS[count] or powerOf(count, "arshift")
  return ((x < SIGN and x or x - WRAP) - x % power) / power
end

function api.rol(x, count)
  x = type(x) == "number" and (x + ROUND - ROUND) % WRAP or unsigned(x, 1, "rol")
  if x ~= x then x = 0 end
  x = x * (POWERS[count] or powerOf(count, "rol"))
  local low = x % WRAP
  x = low + (x - low) / WRAP
  return x < SIGN and x or x - WRAP
end

function api.ror(x, count)
  x = type(x) == "number" and (x + ROUND - ROUND) % WRAP or unsigned(x, 1, "ror")
  if x ~= x then x = 0 end
  local power = POWERS[count] or powerOf(count, "ror")
  local low = x % power
  x = (x - low) / power + low * WRAP / power
  return x < SIGN and x or x - WRAP
end

function api.bswap(x)
  x = unsigned(x, 1, "bswap")
  local one, two, three = x % 2 ^ 8, x % 2 ^ 16, x % 2 ^ 24
  x = one * 2 ^ 24 + (two - one) * 2 ^ 8 + (three - two) / 2 ^ 8 + (x - three) / 2 ^ 24
  return x < SIGN and x or x - WRAP
end

function api.tohex(x, digits)
  x = unsigned(x, 1, "tohex")
  digits = digits == nil and 8 or unsigned(digits, 2, "tohex")
  local style = "%04x%04x"
  if digits >= SIGN then
    style, digits = "%04X%04X", WRAP - digits
  end
  -- In halves, because %x goes through a C long, which may have 32 bits.
  local low = x % 2 ^ 16
  return sub(format(style, (x - low) / 2 ^ 16, low), digits < 8 and 9 - digits or 1)
end

bit = api
