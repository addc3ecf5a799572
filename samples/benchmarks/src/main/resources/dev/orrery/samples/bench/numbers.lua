-- Arithmetic on the fields of tables: 40 bodies under gravity.
local function orbit(steps)
  local sqrt, bodies = math.sqrt, {}
  for i = 1, 40 do
    bodies[i] = { x = i % 7 * 3, y = i % 11 * 2, vx = i % 3 - 1, vy = i % 5 / 4, mass = 1 + i % 4 }
  end
  for _ = 1, steps do
    for _, a in ipairs(bodies) do
      local ax, ay = 0, 0
      for j = 1, #bodies do
        local b = bodies[j]
        local dx, dy = b.x - a.x, b.y - a.y
        local squared = dx * dx + dy * dy + 0.5
        local pull = b.mass / (squared * sqrt(squared))
        ax, ay = ax + dx * pull, ay + dy * pull
      end
      a.vx, a.vy = a.vx + ax * 0.01, a.vy + ay * 0.01
    end
    for _, a in ipairs(bodies) do
      a.x, a.y = a.x + a.vx * 0.01, a.y + a.vy * 0.01
    end
  end
  return string.format("%.3f", bodies[1].x)
end

orrery.on_message("go", function() do_async(orbit, 1000, print, 1) end)
