-- Reads "cat 11", then a line of 121 cells for each move, and answers with a step to an empty cell.
-- A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
import System.IO

steps :: [(Int, Int)]
steps = [(-1, 1), (0, 1), (-1, 0), (1, 0), (0, -1), (1, -1)]

answer :: Int -> Int -> String -> String
answer size turn cells =
  head
    [ unwords (map show [di, dj])
    | (di, dj) <- drop turn (cycle steps)
    , let (i, j) = ((row + di) `mod` size, (column + dj) `mod` size)
    , cells !! (size * i + j) == '.'
    ]
  where
    (row, column) = length (takeWhile (/= 'C') cells) `divMod` size

main :: IO ()
main = do
  hSetBuffering stdout LineBuffering
  size <- read . last . words <$> getLine
  interact (unlines . zipWith (answer size) [1 ..] . lines)
