-- A job runs on a worker, with a copy of its parameters. It sees nothing else of this file.
local function count_primes(limit)
  assert(limit >= 2, "there are no primes below 2")
  local composite, count = {}, 0
  for n = 2, limit do
    if not composite[n] then
      count = count + 1
      for multiple = n * n, limit, n do
        composite[multiple] = true
      end
    end
  end
  return count
end

for _, limit in ipairs { 100000, -1 } do
  -- The callback runs back here, in a later tick, once the job has ended.
  do_async(
    count_primes,
    limit,
    function(count, problem)
      print(count and count .. " primes up to " .. limit or "failed: " .. problem)
    end
  )
end
print("the jobs have started")
