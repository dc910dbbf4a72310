# Reads "cat 11", then a line of 121 cells for each move, and answers with a step to an empty cell.
# A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
STEPS = [[-1, 1], [0, 1], [-1, 0], [1, 0], [0, -1], [1, -1]].freeze

size = gets.split.last.to_i
$stdin.each_line.with_index(1) do |cells, turn|
  row, column = cells.index("C").divmod(size)
  STEPS.rotate(turn).each do |di, dj|
    i = (row + di) % size
    j = (column + dj) % size
    break puts "#{di} #{dj}" if cells[size * i + j] == "."
  end
end
