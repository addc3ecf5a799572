test("every pair of bytes has the right and", function()
  for a = 0, 255 do
    for b = 0, 255 do
      local expected = 0
      for n = 0, 7 do
        local power = 2 ^ n
        expected = expected + (a / power % 2 >= 1 and b / power % 2 >= 1 and power or 0)
      end
      same(bit.band(a, b), expected)
    end
  end
end)

test("strings count as numbers and NaN as zero", function()
  same(bit.bor("0x10", "1"), 17)
  same(bit.lshift("1", "4"), 16)
  same(bit.bxor(0 / 0, 5), 5)
  same(bit.rol(1, 1 / 0), 1)
end)

test("tohex has at most eight digits", function()
  same(bit.tohex(-1), "ffffffff")
  same(bit.tohex(0xabc, -20), "00000ABC")
end)

test("mistakes blame the caller's line", function()
  fails("#1 to 'band' (number expected, got nil)", function() bit.band() end)
  fails("#3 to 'bor' (number expected, got nil)", function() bit.bor(1, 2, nil) end)
  fails("#1 to 'bnot' (number expected, got table)", function() bit.bnot({}) end)
  fails("#2 to 'rshift' (number expected, got nil)", function() bit.rshift(1) end)
end)
