-- Strings: it writes lines of chat, parses them with patterns, and ranks their words.
local function rank(count)
  local syllables, state = { "ka", "lo", "mir", "tu", "sen", "a", "or", "vi", "dun", "el" }, 1
  local function word()
    state = state * 16807 % 2147483647
    return syllables[state % 10 + 1] .. syllables[state % 97 % 10 + 1] .. syllables[state % 7 + 1]
  end
  local lines = {}
  for i = 1, count do
    local words = {}
    for j = 1, 8 do
      words[j] = word()
    end
    lines[i] = string.format("[%d] <%s> %s.", i, word():upper(), table.concat(words, " "))
  end
  local seen, all, letters = {}, {}, 0
  for _, line in ipairs(lines) do
    local _, name, text = line:match("^%[(%d+)%] <(%u+)> (.*)$")
    letters = letters + #name:lower():gsub("[aeiou]", "")
    for said in text:gmatch("%a+") do
      if not seen[said] then all[#all + 1] = said end
      seen[said] = (seen[said] or 0) + 1
    end
  end
  table.sort(all, function(a, b) return seen[a] > seen[b] or seen[a] == seen[b] and a < b end)
  return string.format("%s %d %d", all[1], #all, letters)
end

orrery.on_message("go", function() do_async(rank, 20000, print, 1) end)
