-- Goes uphill until both neighbours are lower. height is a Java function.
function climb(job)
  local x = job.from
  local step = height(x + 1) > height(x) and 1 or -1
  while height(x + step) > height(x) do
    x = x + step
  end
  return { x = x, height = height(x) }
end
