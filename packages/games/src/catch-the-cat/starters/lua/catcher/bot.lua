-- A catcher that blocks the cat's neighbour with the most empty cells around it.

local function room_around(field, i, j)
  local room = 0
  for _, step in ipairs(field.STEPS) do
    if field:read(i + step[1], j + step[2]) == field.EMPTY then room = room + 1 end
  end
  return room
end

-- Called once a move. Returns an empty cell {i, j}, which may wrap. What you print goes to your log.
function take_turn(field)
  local cat = field:find_cat()
  local best, most = nil, -1
  for _, step in ipairs(field.STEPS) do
    local cell = { cat[1] + step[1], cat[2] + step[2] }
    local room = room_around(field, cell[1], cell[2])
    if field:is_valid_position(cell) and room > most then best, most = cell, room end
  end
  return best
end
