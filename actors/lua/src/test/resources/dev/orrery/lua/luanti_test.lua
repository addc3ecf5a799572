-- The cases of LuantiHelpersTest. What they call Luanti's values is what its unit tests expect.
-- luacheck: read globals PcgRandom PerlinNoise PerlinNoiseMap ValueNoise ValueNoiseMap VoxelArea
-- luacheck: read globals dump2
local cases = {}

local function test(name, body) cases[name] = body end

function run_case(name)
  cases[name]()
  return "passed"
end

local function same(actual, expected)
  if dump(actual) ~= dump(expected) then
    error("expected " .. dump(expected, "") .. ", and got " .. dump(actual, ""), 2)
  end
end

local function near(actual, expected, tolerance)
  if not (math.abs(actual - expected) <= tolerance) then
    error("expected about " .. expected .. ", and got " .. actual, 2)
  end
end

local function fails(words, f, ...)
  local ok, message = pcall(f, ...)
  if ok or not message:find(words, 1, true) or not message:find("^luanti_test.lua:%d+: ") then
    error("expected an error with " .. words .. ", and got " .. tostring(message), 2)
  end
end

local at = vector.new

local function hills(changes)
  local noise = { offset = 20, scale = 40, spread = at(50, 50, 50), seed = 1346, octaves = 5 }
  for key, value in pairs(changes or {}) do
    noise[key] = value
  end
  return noise
end

test("noise has Luanti's values", function()
  local noise, map = PerlinNoise(hills()), PerlinNoiseMap(hills(), at(10, 10, 10))
  local area = VoxelArea(at(0, 0, 0), at(9, 9, 9))
  local flat, solid = map:get2dMap_flat(at(0, 0, 0)), map:get3dMap_flat(at(0, 0, 0))
  same({ #flat, #solid }, { 100, 1000 })
  for i, value in pairs { 19.11726, 18.49626, [11] = 18.49649, [50] = 17.66203, [100] = 7.78363 } do
    near(flat[i], value, 1e-5)
    near(noise:get2d(area:position(i)), value, 1e-5)
  end
  for i, value in pairs { 19.11726, 18.01059, [11] = 17.85386, [101] = 18.78506, [1000] = 28.37003 } do
    near(solid[i], value, 1e-5)
    near(noise:get3d(area:position(i)), value, 1e-5)
  end
  near(ValueNoise(7027, 1, 0.5, 1):get_2d(at(-3947, -2333, 0)), -0.294907, 1e-5)
  near(ValueNoise(2 ^ 31 - 1, 1, 0.5, 1):get_3d(at(4096, 4096, 4096)), -0.775243, 1e-5)
end)

test("a map agrees with single values, with any flags", function()
  local texts, area = {}, VoxelArea(at(-7, -3, -4), at(5, 3, 4))
  for _, flags in ipairs { "defaults", "eased", "noeased", { defaults = true, absvalue = true } } do
    local given = hills { flags = flags, spread = at(16, 20, 31), persist = 0.4 }
    local noise, map = ValueNoise(given), ValueNoiseMap(given, area:getExtent())
    local flat, solid = map:get_2d_map_flat(area.MinEdge), map:get_3d_map_flat(area.MinEdge)
    local rows, planes = map:get_2d_map(area.MinEdge), map:get_3d_map(area.MinEdge)
    for i = 1, area:getVolume() do
      local pos = area:position(i)
      near(solid[i], noise:get_3d(pos), 1e-3)
      same(planes[pos.z + 5][pos.y + 4][pos.x + 8], solid[i])
      if pos.z == -4 then
        near(flat[i], noise:get_2d(pos), 1e-3)
        same(rows[pos.y + 4][pos.x + 8], flat[i])
      end
    end
    assert(not texts[flat[2] .. " " .. solid[2]], "two sets of flags give one noise")
    texts[flat[2] .. " " .. solid[2]] = true
  end
end)

test("a slice is a part of the last map", function()
  local map, area = ValueNoiseMap(hills(), at(6, 5, 4)), VoxelArea(at(1, 1, 1), at(6, 5, 4))
  fails("needs calc_2d_map", map.get_map_slice, map, {}, {})
  local buffer, expected = {}, {}
  assert(map:get_3d_map_flat(at(100, -9, 3), buffer) == buffer)
  for i in area:iter(1, 2, 4, 6, 3, 4) do
    expected[#expected + 1] = buffer[i]
  end
  same(map:get_map_slice({ y = 2, z = 4 }, { y = 2, z = 9 }), expected)
  same(map:get_map_slice({ x = 70 }, { x = 1 }), {})
  local whole = map:get_2d_map_flat(at(1, 1, 1))
  map:calc_3d_map(at(0, 0, 0))
  map:calc_2d_map(at(1, 1, 1))
  same(map:get_map_slice({}, {}), whole)
  same(ValueNoiseMap(hills(), { x = 2, y = 2 }):get_3d_map(at(0, 0, 0)), nil)
end)

test("bad noise is refused", function()
  fails("spread must be a table, not nil", ValueNoise, {})
  fails("spread.x must be above 0", ValueNoise, hills { spread = at(0, 1, 1) })
  fails("1 to 256 octaves", ValueNoise, hills { octaves = 1e9 })
  fails('not "easd"', ValueNoise, hills { flags = "defaults, easd" })
  fails("too many octaves", ValueNoiseMap, hills { octaves = 7 }, at(2, 2, 2))
  fails("not -1", ValueNoiseMap, hills(), at(-1, 2, 2))
  local noise = ValueNoise(hills())
  fails("pos.z must be a number", noise.get_3d, noise, { x = 1, y = 1 })
  fails("pos.x must be finite", noise.get_2d, noise, at(0 / 0, 0, 0))
  fails("with a colon", noise.get_2d, at(0, 0, 0))
end)

test("PcgRandom has Luanti's sequence", function()
  local random = PcgRandom(814538, 998877)
  for _, output in ipairs { 0x48c593f8, 0x054f59f5, 0x0d062dc1 } do
    same(random:next(), output - 2 ^ 31)
  end
  same(random:next(5, 5), 5)
  same(random:next(-10, 89), 0x23852a23 % 100 - 10)
  -- Of 3 * 2^30 numbers, the outputs below 2^30 are skipped.
  same(random:next(-2 ^ 31, 2 ^ 30 - 1), 0x7fbbc97b - 2 ^ 31)
  same(random:next(-2 ^ 31, 2 ^ 30 - 1), 0x995bba58 - 2 ^ 31)
  same(random:rand_normal_dist(0, 99, 2), math.round((0xc9307dc0 % 100 + 0x73fb34c4 % 100) / 2))
  local other = PcgRandom(-1)
  same(other:get_state():sub(17), "b47c73972972b7b7")
  other:set_state(random:get_state())
  same({ other:next(), random:next() }, { 0xcd8de88d - 2 ^ 31, 0xcd8de88d - 2 ^ 31 })
  fails("no number from 5 to 1", random.next, random, 5, 1)
  fails("max must be from", random.next, random, 0, 2 ^ 32)
  fails("32 hexadecimal digits", random.set_state, random, ("g"):rep(32))
  fails("the seed must be a number", PcgRandom)
end)

test("VoxelArea counts with x fastest", function()
  local area, count = VoxelArea:new { MinEdge = at(-1, 2, -3), MaxEdge = at(2, 4, -2) }, 0
  same(
    { area.ystride, area.zstride, area:getVolume(), area:getExtent() },
    { 4, 12, 24, at(4, 3, 2) }
  )
  local all = area:iterp(at(-9, -9, -9), at(9, 9, 9))
  for z = -3, -2 do
    for y = 2, 4 do
      for x = -1, 2 do
        count = count + 1
        same({ all(), area:index(x, y, z), area:indexp(at(x, y, z)) }, { count, count, count })
        assert(area:position(count) == at(x, y, z) and area:containsp(at(x, y, z)))
      end
    end
  end
  same(
    { all(), all(), area:iter(1, 2, -3, 0, 4, -2)(), VoxelArea:new():iter(0, 0, 0, 1, 1, 1)() },
    {}
  )
  local part = {}
  for i in area:iter(0, 3, -3, 1, 3, -2) do
    part[#part + 1] = i
  end
  same(part, { 6, 7, 18, 19 })
  same({ area:contains(3, 2, -3), area:containsi(24), area:containsi(25) }, { false, true, false })
  fails("MaxEdge.z must be a number", VoxelArea, at(0, 0, 0), { x = 1, y = 1 })
end)

test("serialize writes one text, and deserialize reads it", function()
  local value = { 1, "two\n\0\255é", b = { true }, a = 0.1, ["end"] = -1 / 0, [2.5] = at(1, 2, 3) }
  same(
    core.serialize(value),
    'return {1,"two\\n\\000\\255é",[2.5]={x=1,y=2,z=3},a=0.1,b={true},["end"]=-1/0}'
  )
  local deep, wide, many, ring = {}, {}, {}, { name = "a..b" }
  for _ = 1, 40 do
    deep = { deep = { deep } }
  end
  for _ = 1, 9 do
    wide = { ("x"):rep(45):byte(1, -1) }
    wide[46], many[#many + 1] = many[#many], wide
  end
  ring.me, ring[1] = ring, { ring, value, value }
  for _, original in ipairs { value, deep, wide, ring, false, "", { 0, tonumber("-0"), 0 / 0 } } do
    same(core.deserialize(core.serialize(original)), original)
  end
  same({ core.serialize(nil), core.deserialize("return nil") }, { "return nil" })
  fails("the value.a[1] is a function", core.serialize, { a = { function() end } })
  fails("has a table as a key", core.serialize, { [{}] = 1 })
end)

test("deserialize reads Luanti's texts, and gives them no globals", function()
  local ring = core.deserialize('local _={};_[1]={};_[1].me=_[1];return {_[1],inf,["a"]="\\\n"}')
  assert(ring[1].me == ring[1] and ring[2] == math.huge and ring.a == "\n")
  same(core.deserialize("return loadstring('return core or 7')")(), 7)
  same(core.deserialize("return {loadstring('return 7')}", true), {})
  for _, text in ipairs { "print('x')", "return {", "\27Lua", "return loadstring('\\27Lua')" } do
    local value, problem = core.deserialize(text)
    same({ value, type(problem) }, { nil, "string" })
  end
  same(core.deserialize(nil), nil)
end)

test("compress gives the same bytes everywhere", function()
  local text = core.serialize(ValueNoiseMap(hills(), at(20, 20, 20)):get_3d_map(at(-5, -5, -5)))
  same(core.sha1(text), "22e8cb127a6c2825f52b1829608c22ba4354e85e")
  same(core.sha1(core.compress(text, "deflate")), "5d831a953171e19904625b57080a6bd84c25d053")
  for _, data in ipairs { "", "\0\255", text } do
    assert(core.decompress(core.compress(data, "deflate", 9), "deflate") == data)
  end
  -- From zlib itself.
  same(core.decompress(core.decode_base64("eJzLSM3JyQcABiwCFQ")), "hello")
  fails("damaged", core.decompress, core.compress(text):sub(1, -2))
  fails("damaged", core.decompress, "")
  fails("only method", core.compress, "", "zstd")
  fails("from 0 to 9", core.compress, "", "deflate", 10)
end)

test("base64 and the digests have the values of their standards", function()
  same({ core.encode_base64("fooba"), core.encode_base64("\255\0") }, { "Zm9vYmE", "/wA" })
  same({ core.decode_base64("Zm9vYmE="), core.decode_base64("/wA") }, { "fooba", "\255\0" })
  for _, text in ipairs { "Z", "Zm9vYmF", "Zg=", "Zm 9v", "Zg==Zg==", "\255\255" } do
    same(core.decode_base64(text), nil)
  end
  same(core.sha1("abc"), "a9993e364706816aba3e25717850c26c9cd0d89d")
  same(core.sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
  same({ #core.sha1("", true), core.sha256("abc", true):sub(1, 2) }, { 20, "\186\120" })
  same(core.sha1(12), core.sha1("12"))
  fails("must be a string, not nil", core.sha256)
end)

test("a position has one hash", function()
  same(core.hash_node_position(at(1, 2, 3)), 0x8003 * 2 ^ 32 + 0x80028001)
  for _, pos in ipairs { at(-32768, 32767, 0), at(32767, -1, 32767), at(5, -32768, -32768) } do
    assert(core.get_position_from_hash(core.hash_node_position(pos)) == pos)
  end
  fails("not 32768", core.hash_node_position, at(32768, 0, 0))
  fails("not 0.5", core.hash_node_position, at(0, 0.5, 0))
  fails("not the hash", core.get_position_from_hash, -1)
end)

test("pack and unpack follow Lua 5.4", function()
  same(string.pack(">I2<i3b", 258, -2, -128), "\1\2\254\255\255\128")
  same(string.pack(">fs1zc3x", 1, "ab", "c", "d"), "\63\128\0\0\2abc\0d\0\0\0")
  same(string.pack("!4 b i4 b Xh", 1, 2, 3), "\1\0\0\0\2\0\0\0\3\0")
  same({ string.packsize("!bdi16"), string.packsize("bjnT") }, { 32, 25 })
  local format, values = "!>bdi16Js2zc2", { -1, 0.1, -2 ^ 70, 2 ^ 63, "\0é", "z", "ab" }
  local data = string.pack(format, unpack(values))
  values[8] = #data + 1
  same({ format:unpack(data) }, values)
  same({ string.unpack("B", "abc", -1) }, { 99, 4 })
  fails("no signed integer of 8 bits", string.pack, "b", 128)
  fails("no unsigned integer", string.pack, "I", 0.5)
  fails("no option 'y'", string.pack, "y")
  fails("no fixed size", string.packsize, "z")
  fails("too short", string.unpack, "s4", "\255\255\255\255a")
  fails("too short", string.unpack, "z", "abc")
  fails("cannot hold", string.unpack, "J", ("\255"):rep(8))
  fails("too many values", string.unpack, ("B"):rep(1e5), ("x"):rep(1e5))
end)

test("the helpers for text", function()
  same(core.wrap_text("one two  three enormously x", 9), "one two\nthree\nenormously\nx")
  same(core.wrap_text("a  b", 9, true), { "a  b" })
  same(
    { core.string_to_area("(1,2,3) (~5, ~-5,~)", at(10, 10, 10)) },
    { at(1, 2, 3), at(15, 5, 10) }
  )
  for _, text in ipairs { "(1,2,3) (~,1,1)", "(1,2) (1,2,3)", "(1,2,3,4) (1,2,3)", "(1,2,3)" } do
    same(core.string_to_area(text), nil)
  end
  same({ core.is_yes(" YES"), core.is_yes(true), core.is_yes(-2) }, { true, true, true })
  same({ core.is_yes("0"), core.is_yes("no"), core.is_yes(nil) }, { false, false, false })
  same({ core.is_nan(0 / 0), core.is_nan(1) }, { true, false })
  same(core.formspec_escape("a[b];\\,"), "a\\[b\\]\\;\\\\\\,")
  local ring = { "x", [false] = 1 }
  ring.me = ring
  same(dump2(ring, "t"), 't = {}\nt[1] = "x"\nt["me"] = t\nt[false] = 1\n')
end)
