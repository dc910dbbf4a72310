// Called once a turn. The game's rules say what the view holds, and which moves there are.
export function takeTurn(view) {
  console.log(view);
  return 0;
}
