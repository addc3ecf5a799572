local v, random, pi = vector.new, math.random, math.pi

local function near(actual, expected)
  if not (vector.distance(actual, expected) < 1e-9) then
    error("expected " .. tostring(expected) .. ", and got " .. tostring(actual), 2)
  end
end

test("plain tables go in and real vectors come out", function()
  local plain = { x = 1, y = 2, z = 3 }
  same(vector.check(plain), false)
  same(vector.check(vector.copy(plain)), true)
  same(v(plain), v(1, 2, 3))
  same(v(), vector.zero())
  same(vector.equals(plain, v(1, 2, 3)), true)
  same(REGISTERED["__builtin:vector"], vector.metatable)
end)

test("numbers index the axes", function()
  local a = v(1, 2, 3)
  a[2], a.name = 7, "a"
  same(a[1] + a.y + a[3], 11)
  same(rawget(a, 2), nil)
  same(a[4], nil)
  same(a.name, "a")
end)

test("operators and methods do arithmetic", function()
  local a, b = v(1, 2, 3), v(4, 6, 8)
  same(a + b, v(5, 8, 11))
  same(b - a, v(3, 4, 5))
  same(-a, v(-1, -2, -3))
  same(2 * a, a * 2)
  same(b / 2, v(2, 3, 4))
  same(a:add(1):subtract(a), v(1, 1, 1))
  same(a:multiply(b):divide(2), v(2, 6, 12))
  same(a:offset(1, 0, -1), v(2, 2, 2))
  same(a ~= b, true)
end)

test("functions apply to each component", function()
  local a = v(-2.5, 0.49999999999999994, 2.5)
  same(a:round(), v(-3, 0, 3))
  same(a:floor(), v(-3, 0, 2))
  same(a:ceil(), v(-2, 1, 3))
  same(a:sign(1), v(-1, 0, 1))
  same(a:abs().x, 2.5)
  same(v(1, 2, 3):apply(math.max, 2), v(2, 2, 3))
  same(v(1, 5, 3):combine(v(2, 2, 2), math.min), v(1, 2, 2))
end)

test("geometry gives lengths and angles", function()
  same(v(2, 3, 6):length(), 7)
  same(v(1, 1, 1):distance(v(3, 4, 7)), 7)
  same(v(1, 1, 1):direction(v(1, 9, 1)), v(0, 1, 0))
  same(v(0, 0, 0):normalize(), v(0, 0, 0))
  same(v(1, 2, 3):dot(v(4, 5, 6)), 32)
  same(v(1, 0, 0):cross(v(0, 1, 0)), v(0, 0, 1))
  same(v(1, 0, 0):angle(v(0, 3, 0)), pi / 2)
end)

test("text is written and read", function()
  same(tostring(v(1, -2.5, 3)), "(1, -2.5, 3)")
  for _, text in ipairs({ "(1, 2, 3)", "(1,2,3,)", "( 1 2  3 )", "(1 , 2e0 ,3 , )" }) do
    local found, after = vector.from_string(text .. " rest")
    same(found, v(1, 2, 3))
    same(after, #text + 1)
  end
  same(vector.from_string("at (1, 2, 3)", 4), v(1, 2, 3))
  for _, text in ipairs({
    "",
    "1, 2, 3",
    "(1, 2)",
    "(1,,2,3)",
    "(1, 2, 3, 4)",
    "(a, 2, 3)",
    "(1 2 3",
  }) do
    same(vector.from_string(text), nil)
  end
end)

test("areas include their ends", function()
  local min, max = vector.sort(v(1, 0, 5), v(0, 2, 5))
  same(min, v(0, 0, 5))
  same(max, v(1, 2, 5))
  same(max:in_area(min, max), true)
  same(min:in_area(max, min), false)
  for _ = 1, 100 do
    local pos = vector.random_in_area(min, max)
    same(pos:in_area(min, max) and pos:floor(), pos)
    same(math.abs(vector.random_direction():length() - 1) < 1e-12, true)
  end
end)

test("quarter turns are exact and turn as in Luanti", function()
  same(tostring(v(0, 0, 1):rotate(v(0, pi / 2, 0))), "(-1, 0, 0)")
  same(v(0, 0, 1):rotate(v(pi / 2, 0, 0)), v(0, 1, 0))
  same(v(1, 0, 0):rotate(v(0, 0, pi / 2)), v(0, -1, 0))
  same(v(1, 0, 0):rotate_around_axis(v(0, 5, 0), pi), v(-1, 0, 0))
end)

test("a rotation is roll then pitch then yaw and can be found again", function()
  for _ = 1, 200 do
    local r, a =
      v(random() * 3 - 1.5, random() * 6 - 3, random() * 6 - 3), vector.random_direction()
    local rolled = a:rotate_around_axis(v(0, 0, 1), r.z)
    near(
      a:rotate(r),
      rolled:rotate_around_axis(v(1, 0, 0), r.x):rotate_around_axis(v(0, 1, 0), r.y)
    )
    near(vector.dir_to_rotation(v(0, 0, 2):rotate(r), v(0, 3, 0):rotate(r)), r)
    near(vector.dir_to_rotation(v(0, 0, 1):rotate(r)), v(r.x, r.y, 0))
  end
end)

test("mistakes blame the caller's line", function()
  local a = v(1, 2, 3)
  fails("three numbers", function() v(1, 2) end)
  fails("#2 to 'distance' (vector expected, got nil)", function() a:distance(nil) end)
  fails("a table with no z", function() vector.copy({ x = 1, y = 2 }) end)
  fails("#2 to '+' (vector expected, got number)", function() return a + 1 end)
  fails("#2 to '*' (number expected, got table)", function() return a * a end)
  fails("vector or number expected", function() a:add(true) end)
  fails("no whole x", function() vector.random_in_area(a, -a) end)
  fails("right angle", function() vector.dir_to_rotation(a, a) end)
end)
