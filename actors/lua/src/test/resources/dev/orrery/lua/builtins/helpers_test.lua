local function flat(value) return dump(value, "") end

test("dump sorts keys and shows no address", function()
  same(
    flat({ 1, "a\n\0", b = print, B = 0.1, ["end"] = {}, [true] = 0 / 0, [false] = 1 / 3, [9] = 9 }),
    '{1, "a\\n\\000", [9] = 9, B = 0.1, b = <function>, ["end"] = {}, '
      .. "[false] = 0.33333333333333331, [true] = nan}"
  )
  same(dump({ a = { 1 } }), "{\n\ta = {\n\t\t1,\n\t},\n}")
  same(dump(nil), "nil")
end)

test("dump writes each table once", function()
  local shared = {}
  local root = { shared, shared }
  root.me = root
  same(flat(root), "setref(2){setref(1){}, getref(1), me = getref(2)}")
end)

test("split takes separators limits and patterns", function()
  same(flat(string.split(",a,,b,")), '{"a", "b"}')
  same(flat(string.split(",a,,b,", ",", true)), '{"", "a", "", "b", ""}')
  same(flat(string.split("a.b.c", ".", false, 1)), '{"a", "b.c"}')
  same(flat(string.split("a,b", ",", false, 0)), '{"a,b"}')
  same(flat(string.split("a  b\tc", "%s+", false, -1, true)), '{"a", "b", "c"}')
  same(flat(string.split("")), "{}")
end)

test("trim takes white space off both ends", function()
  same(string.trim("\n \ta b\t "), "a b")
  same(string.trim("  "), "")
  same(string.trim(""), "")
end)

test("copies keep cycles at any depth", function()
  local root = { pos = vector.new(1, 2, 3) }
  local last = root
  for _ = 1, 30000 do
    last.next = { root = root }
    last = last.next
  end
  local copy = table.copy(root)
  same(copy ~= root and copy.next.root, copy)
  same(vector.check(copy.pos), false)
  same(table.copy_with_metatables(root).pos, root.pos)
  same(table.copy_with_metatables(5), 5)
end)

test("tables are searched joined and swapped", function()
  same(table.indexof({ "a", false, false }, false), 2)
  same(table.indexof({ x = "a" }, "a"), -1)
  same(table.keyof({ x = "a" }, "a"), "x")
  same(table.keyof({}, "a"), nil)
  local list = { 1, 2 }
  same(flat(table.insert_all(list, list)), "{1, 2, 1, 2}")
  same(flat(table.key_value_swap({ "a", b = "c" })), '{a = 1, c = "b"}')
end)

test("shuffle reaches every order of its range and leaves the rest", function()
  local seen, count = {}, 0
  for _ = 1, 200 do
    local list = { 1, 2, 3, 4, 5 }
    table.shuffle(list, 2, 4)
    same(list[1] .. list[5], "15")
    count, seen[flat(list)] = count + (seen[flat(list)] and 0 or 1), true
  end
  same(count, 6)
end)

test("numbers round away from zero and keep their range", function()
  same(
    flat({ math.round(2.5), math.round(-2.5), math.round(-0.4), math.round(0.49999999999999994) }),
    "{3, -3, 0, 0}"
  )
  same(math.round(2 ^ 52 + 1), 2 ^ 52 + 1)
  same(
    flat({ math.sign(-3), math.sign(0.5, 0.5), math.sign(0 / 0), math.sign(2) }),
    "{-1, 0, 0, 1}"
  )
  same(math.hypot(-3, 4), 5)
  same(math.hypot(3 * 2 ^ 900, 4 * 2 ^ 900), 5 * 2 ^ 900)
  same(math.hypot(3 * 2 ^ -900, 4 * 2 ^ -900), 5 * 2 ^ -900)
  same(math.factorial(0) + math.factorial(5), 121)
  same(math.factorial(1e15), math.huge)
  same(math.isfinite(1e308) and not math.isfinite(1 / 0) and not math.isfinite(0 / 0), true)
end)

test("positions are written and read", function()
  same(core.pos_to_string({ x = 1, y = -2.5, z = 3 }), "(1,-2.5,3)")
  same(core.pos_to_string(vector.new(1, 2.26, 3), 1), "(1.0,2.3,3.0)")
  same(core.string_to_pos("(1,-2.5,3)"), vector.new(1, -2.5, 3))
  same(core.string_to_pos(" 1 2, 3 "), vector.new(1, 2, 3))
  same(core.string_to_pos("(1,2,3) more"), nil)
  same(core.string_to_pos("here"), nil)
  same(core.string_to_pos(nil), nil)
end)

test("mistakes blame the caller's line", function()
  fails("#1 to 'split' (string expected, got nil)", function() string.split(nil) end)
  fails("not empty", function() string.split("a", "") end)
  fails("empty string", function() string.split("a", "x*", false, -1, true) end)
  fails("#1 to 'copy' (table expected, got number)", function() table.copy(1) end)
  fails("#1 to 'round' (number expected, got nil)", function() math.round() end)
  fails("whole number", function() math.factorial(1.5) end)
  fails("vector expected", function() core.pos_to_string({}) end)
end)
