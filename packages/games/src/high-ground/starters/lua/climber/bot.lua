local STEPS = { { "stay", 0, 0 }, { "north", 0, -1 }, { "east", 1, 0 }, { "south", 0, 1 }, { "west", -1, 0 } }

-- Goes to the highest cell within a step. It gets stuck on flat ground and small hills, and minds nobody.
function take_turn(view)
  local best, highest = "stay", 0
  for _, step in ipairs(STEPS) do
    -- x and y count from 0, and Lua's lists from 1.
    local row = view.heights[view.me.y + step[3] + 1] or {}
    local height = row[view.me.x + step[2] + 1] or 0
    if height > highest then best, highest = step[1], height end
  end
  return best
end
