#!/bin/sh
# A GTP engine that knows the rules and plays badly: it always flips the most discs.
# Its argument is the plyscript binary.
game='game reversi 8'
while read -r command colour move; do
  reply='='
  case $command in
    clear_board) game='game reversi 8' ;;
    play)
      if "$1" check -e "$game; $colour $move" >/dev/null 2>&1; then
        game="$game; $colour $move"
      else
        reply='? illegal move'
      fi
      ;;
    genmove)
      moves=$("$1" convert -e "$game; auto greedy greedy for 1" --to transcript 2>/dev/null)
      # With an old id, as Edax may write one.
      reply="=7 $(echo "$moves" | grep -oE '(pass|[a-h][1-8])$')"
      ;;
    quit) exit ;;
  esac
  printf '%s\r\n\r\n' "$reply"
done
