-- Jobs as Luanti's mods write them. Both this script and the workers load the helper file.
dofile("luanti_trail.lua")
core.register_async_dofile("luanti_trail.lua")

-- The script and all the workers share what is set here.
core.ipc_set("trail:speed", 4)

-- A job takes any number of arguments, and gives any number of results.
local function walk(trail, home)
  trail:add(home)
  return trail, trail:length() / core.ipc_get("trail:speed")
end

local function arrived(trail, seconds)
  print(("%g nodes to %s in %g seconds"):format(trail:length(), tostring(trail:last()), seconds))
end

local trail = Trail.new(vector.new(0, 0, 0), vector.new(3, 0, 4))
core.handle_async(walk, arrived, trail, vector.new(3, 7, 4))

-- A cancelled job never calls back.
local detour = core.handle_async(walk, arrived, trail, vector.new(900, 0, 0))
print("cancelled the detour:", detour:cancel())
