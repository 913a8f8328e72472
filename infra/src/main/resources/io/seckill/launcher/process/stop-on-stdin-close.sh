# shellcheck shell=sh
# Usage: stop-on-stdin-close SIGNAL COMMAND...
# Executes COMMAND, with a background watcher that sends it SIGNAL once standard input closes.
signal=$1
shift
# Ctrl-C reaches the whole process group, but the launcher stops its children in order.
trap '' INT HUP
exec 3<&0 </dev/null
# Forked twice, because Postgres treats an unknown child process as a crashed backend.
( (
  trap '' TERM
  read -r _ <&3
  kill -s "$signal" $$
  for _ in 1 2 3 4 5 6 7 8 9 10; do
    kill -0 $$ || exit 0
    sleep 1
  done
  kill -s KILL $$
) >/dev/null 2>&1 &)
exec "$@" 3<&-
