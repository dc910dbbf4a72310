-- Catch the Cat for Lua bots. A pair is a cell {i, j} or a step {di, dj}. Coordinates start at 0.
local error, ipairs, setmetatable, type, move = error, ipairs, setmetatable, type, table.move

local SIZE = 11
local EMPTY, CAT, BUCKET = 0, -1, 1
local STEPS = { { -1, 1 }, { 0, 1 }, { -1, 0 }, { 1, 0 }, { 0, -1 }, { 1, -1 } }
local CONTENTS = { [("."):byte()] = EMPTY, [("C"):byte()] = CAT, [("#"):byte()] = BUCKET }

--- A bot's own copy of the board. It wraps on both axes, and the bot may change it.
local Field = { SIZE = SIZE, EMPTY = EMPTY, CAT = CAT, BUCKET = BUCKET }

-- field[i] is short for field.field[i].
local metatable = {
  __index = function(self, key)
    return Field[key] or type(key) == "number" and self.field[key] or nil
  end,
}

local function new_field(cells, steps)
  return setmetatable({ field = cells, STEPS = steps }, metatable)
end

local function is_whole(value)
  return type(value) == "number" and value % 1 == 0
end

local function is_pair(value)
  return type(value) == "table" and #value == 2 and is_whole(value[1]) and is_whole(value[2])
end

--- What is on a cell: EMPTY, CAT or BUCKET. Any integers wrap.
function Field:read(i, j)
  return self.field[i % SIZE][j % SIZE]
end

--- The cat's cell, with both coordinates in 0..10.
function Field:find_cat()
  for i = 0, SIZE - 1 do
    local column = self.field[i]
    for j = 0, SIZE - 1 do
      if column[j] == CAT then return { i, j } end
    end
  end
  error("There is no cat on this field.", 2)
end

--- Whether the cat may answer this step.
function Field:is_valid_move(step)
  if not is_pair(step) then return false end
  for _, known in ipairs(STEPS) do
    if known[1] == step[1] and known[2] == step[2] then
      local cat = self:find_cat()
      return self:read(cat[1] + step[1], cat[2] + step[2]) == EMPTY
    end
  end
  return false
end

--- Whether the catcher may answer this cell.
function Field:is_valid_position(cell)
  return is_pair(cell) and self:read(cell[1], cell[2]) == EMPTY
end

--- Puts a bucket on this copy, unchecked.
function Field:place_bucket(cell)
  self.field[cell[1] % SIZE][cell[2] % SIZE] = BUCKET
end

--- Moves the cat on this copy, unchecked.
function Field:execute_move(step)
  local cat = self:find_cat()
  self.field[cat[1]][cat[2]] = EMPTY
  self.field[(cat[1] + step[1]) % SIZE][(cat[2] + step[2]) % SIZE] = CAT
end

--- Whether all six of the cat's neighbours are buckets.
function Field:is_finished()
  local cat = self:find_cat()
  for _, step in ipairs(STEPS) do
    if self:read(cat[1] + step[1], cat[2] + step[2]) ~= BUCKET then return false end
  end
  return true
end

function Field:clone()
  local cells = {}
  for i = 0, SIZE - 1 do
    cells[i] = move(self.field[i], 0, SIZE - 1, 0, {})
  end
  return new_field(cells, self.STEPS)
end

local function wrap_view(view)
  local cells, steps = {}, {}
  for i = 0, SIZE - 1 do
    local column, bytes = {}, { view:byte(SIZE * i + 1, SIZE * i + SIZE) }
    for j = 0, SIZE - 1 do
      column[j] = CONTENTS[bytes[j + 1]]
    end
    cells[i] = column
  end
  for index, step in ipairs(STEPS) do
    steps[index] = { step[1], step[2] }
  end
  return new_field(cells, steps)
end

return { wrap_view = wrap_view }
