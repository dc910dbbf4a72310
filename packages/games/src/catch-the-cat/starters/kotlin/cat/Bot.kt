// Reads "cat 11", then a line of 121 cells for each move, and answers with a step to an empty cell.
// A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
val STEPS = listOf(-1 to 1, 0 to 1, -1 to 0, 1 to 0, 0 to -1, 1 to -1)

fun main() {
    val size = readLine()!!.split(" ")[1].toInt()
    var turn = 0
    while (true) {
        val cells = readLine() ?: return
        val cat = cells.indexOf('C')
        turn++
        for (k in turn until turn + 6) {
            val (di, dj) = STEPS[k % 6]
            val i = (cat / size + di + size) % size
            val j = (cat % size + dj + size) % size
            if (cells[size * i + j] != '.') continue
            println("$di $dj")
            break
        }
    }
}
