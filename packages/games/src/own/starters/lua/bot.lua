-- Called once a turn. The game's rules say what the view holds, and which moves there are.
function take_turn(view)
  for key, value in pairs(view) do print(key, value) end
  return 0
end
