#!/bin/sh
# `riskbot serve`, for a supervisor that starts it again whatever its exit status. Status 78 means
# that only a person can mend the fault, so then this waits, unhealthy, until it is stopped.
trap 'kill $!; wait $!; exit $?' TERM INT

riskbot serve &
wait $!
status=$?
[ $status = 78 ] || exit $status

echo "Not starting again. Mend that, and run: docker compose up -d --force-recreate" >&2
sleep 2147483647 &
wait $!
