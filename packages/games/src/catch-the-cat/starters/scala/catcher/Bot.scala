// Reads "catcher 11", then a line of 121 cells for each move, and answers with an empty cell for a bucket.
// A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
object Bot {
  val Steps = Vector((-1, 1), (0, 1), (-1, 0), (1, 0), (0, -1), (1, -1))

  def main(arguments: Array[String]): Unit = {
    val lines = scala.io.Source.stdin.getLines()
    val size = lines.next().split(" ")(1).toInt
    for ((cells, played) <- lines.zipWithIndex) {
      val cat = cells.indexOf('C')
      val answers = for {
        k <- played + 1 to played + 6
        (di, dj) = Steps(k % 6)
        (i, j) = ((cat / size + di + size) % size, (cat % size + dj + size) % size)
        if cells(size * i + j) == '.'
      } yield s"$i $j"
      println(answers.head)
    }
  }
}
