-- The worst case for the guards on lists: nothing but table.insert and table.remove.
local function stack(count)
  local list, sum = {}, 0
  for _ = 1, count do
    for i = 1, 1000 do
      table.insert(list, i)
    end
    for _ = 1, 1000 do
      sum = sum + table.remove(list)
    end
  end
  return string.format("%.0f", sum)
end

orrery.on_message("go", function() do_async(stack, 1000, print, 1) end)
