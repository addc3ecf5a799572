-- The JVM gives the C library the user's locale, and Lua goes by that: 1.5 would print as 1,5, and
-- strings would sort differently from one machine to the next. Java itself uses neither category.
os.setlocale("C", "numeric")
os.setlocale("C", "collate")

-- Input methods and system messages do use this one, so it stays unless Lua would notice it.
local high = ""
for byte = 128, 255 do
  high = high .. string.char(byte)
end
if ("i"):upper() ~= "I" or ("I"):lower() ~= "i" or high:find("[%w%s%p%c]") then
  os.setlocale("C", "ctype")
end
