-- Luanti's PcgRandom. An object lists the high and low halves of its state, and of its increment.
local host = ...
local draw, expect, fail, seed = host.pcg_draw, host.expect, host.fail, host.pcg_seed
local find, format, sub, tonumber = string.find, string.format, string.sub, tonumber

local SELF = "self (call a method with a colon)"
local PcgRandom, as_random = host.class("orrery:PcgRandom")

local function mean(self, min, max, trials)
  expect("table", self, SELF)
  local value
  self[1], self[2], value = draw(self[1], self[2], self[3], self[4], min, max, trials)
  return value
end

function PcgRandom:next(min, max) return mean(self, min, max, 1) end

function PcgRandom:rand_normal_dist(min, max, trials) return mean(self, min, max, trials or 6) end

function PcgRandom:get_state()
  expect("table", self, SELF)
  return format("%08x%08x%08x%08x", self[1], self[2], self[3], self[4])
end

function PcgRandom:set_state(state)
  expect("table", self, SELF)
  if #expect("string", state, "the state") ~= 32 or find(state, "%X") then
    fail("the state must be 32 hexadecimal digits, as get_state gives")
  end
  for i = 1, 4 do
    self[i] = tonumber(sub(state, 8 * i - 7, 8 * i), 16)
  end
end

host.offer(host.globals, "PcgRandom", function(...) return as_random { seed(...) } end)
