-- What the bundled files expect to find, and what their tests use.
core, REGISTERED = {}, {}
HOST = { register_metatable = function(name, metatable) REGISTERED[name] = metatable end }

-- The bundled files must do without string methods.
getmetatable("").__index = nil
math.randomseed(1)

local cases = {}

function test(name, body) cases[name] = body end

function run(name)
  -- They must also have captured what they use.
  math.floor, math.random, math.sqrt, string.format, string.sub, table.sort = nil
  cases[name]()
end

function same(actual, expected)
  if actual ~= expected then
    error("expected " .. tostring(expected) .. ", and got " .. tostring(actual), 2)
  end
end

-- Checks that an error has those words, and blames the test's own line.
function fails(words, body)
  local ok, message = pcall(body)
  local line = "_test.lua:" .. debug.getinfo(body, "S").linedefined .. ":"
  if ok or not string.find(message, line, 1, true) or not string.find(message, words, 1, true) then
    error("expected " .. line .. " " .. words .. ", and got " .. tostring(message), 2)
  end
end
