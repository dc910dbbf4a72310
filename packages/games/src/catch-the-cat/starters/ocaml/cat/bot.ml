(* Reads "cat 11", then a line of 121 cells for each move, and answers with a step to an empty cell.
   A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log. *)
let steps = [| (-1, 1); (0, 1); (-1, 0); (1, 0); (0, -1); (1, -1) |]

let rec answer size cells k =
  let cat = String.index cells 'C' and di, dj = steps.(k mod 6) in
  let i = (cat / size + di + size) mod size and j = (cat mod size + dj + size) mod size in
  if cells.[size * i + j] = '.' then Printf.printf "%d %d\n%!" di dj else answer size cells (k + 1)

let () =
  let size = Scanf.sscanf (read_line ()) "%s %d" (fun _role size -> size) in
  for turn = 1 to max_int do
    answer size (read_line ()) turn
  done
